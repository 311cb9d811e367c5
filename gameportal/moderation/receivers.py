from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Q
from django.dispatch import receiver

from accounts.models import Player, User
from gameportal import events
from gameportal.matches import ratings
from gameportal.moderation import measures
from gameportal.moderation.models import Block, Report


@receiver(events.guest_adopted)
def carry_over(guest: Player, account: Player, **kwargs: Any) -> None:
    """Signing in is no way out of a block or a report."""
    for block in Block.objects.filter(Q(blocker=guest) | Q(blocked=guest)):
        blocker, blocked = (
            account.pk if pk == guest.pk else pk for pk in (block.blocker_id, block.blocked_id)
        )
        if blocker != blocked:
            Block.objects.get_or_create(blocker_id=blocker, blocked_id=blocked)
    guest.reports.update(reporter=account)
    Report.objects.filter(player=guest).update(player=account)
    _name_in_the_log(guest, "")


@receiver(events.player_banned)
def refund_victims(player: Player, **kwargs: Any) -> None:
    measures.give_points_back(ratings.losses_to(player.pk))


@receiver(events.player_leaving)
def keep_what_a_refund_needs(player: Player, **kwargs: Any) -> None:
    seats = list(ratings.losses_to(player.pk).values_list("pk", flat=True))
    Report.objects.filter(player=player, closed_at=None).update(losing_seats=seats)


@receiver([events.player_renamed, events.player_leaving])
def follow_in_the_log(signal: Any, player: Player, **kwargs: Any) -> None:
    _name_in_the_log(player, player.name if signal is events.player_renamed else "")


def _name_in_the_log(player: Player, name: str) -> None:
    """The admin's log has a copy of the name of whatever was changed."""
    for model, pk in ((Player, player.pk), (User, player.user_id)):
        entries = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(model))
        entries.filter(object_id=str(pk)).update(object_repr=name or f"#{pk}")
