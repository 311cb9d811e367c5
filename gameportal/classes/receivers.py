from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from gameportal import events
from gameportal.classes import cards, membership


@receiver(events.player_leaving)
def take_classes_along(player: Player, **kwargs: Any) -> None:
    for school_class in player.led_clubs.filter(is_class=True):
        membership.dissolve(school_class)
    for club in player.led_clubs.all():
        membership.remove_member(club, player)


@receiver(events.player_banned)
def close_classes(player: Player, **kwargs: Any) -> None:
    """Their cards work again if the ban is lifted."""
    cards.end_sessions(Player.objects.filter(school_class__leader=player))
    for club in player.led_clubs.filter(is_class=False):
        membership.remove_member(club, player)
