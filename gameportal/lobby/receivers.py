from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from gameportal import events
from gameportal.live.topics import announce
from gameportal.lobby import jobs, pairing
from gameportal.lobby.fragments import LOBBY, OFFERS, matches_topic
from gameportal.matches.table import Table
from gameportal.models import Match, Status


@receiver(events.match_changed)
def refresh_lists(table: Table, before: dict[str, Any], **kwargs: Any) -> None:
    match = table.match
    if before.get("status") != match.status:
        players = {match.invited_id, *(seat.player_id for seat in table.seats)}
        offers = [OFFERS] * (match.listed and before.get("status") != Status.PLAYING)
        announce(LOBBY, *offers, *(matches_topic(player) for player in players if player))
    if not before and match.listed:
        # A new seek looks for others. A match that is only listed needs a seeker to look.
        seeks = Match.objects.waiting().filter(
            origin=pairing.SEEK, game=match.game, clock=match.clock
        )
        for seek in [match] if match.origin == pairing.SEEK else seeks:
            jobs.keep_pairing.add(seek.pk, player_id=seek.creator_id)


@receiver(events.match_changed)
def stop_seeking(table: Table, before: dict[str, Any], **kwargs: Any) -> None:
    """Someone who has found a person to play now is no longer free."""
    first, second = (seat.player_id for seat in table.seats)
    has_begun = table.match.started_at and not before.get("started_at")
    if has_begun and first and second and not table.match.is_by_days:
        for player in {first, second}:
            for code in pairing.seeks_for_now(player).values_list("code", flat=True):
                jobs.withdraw_seek.add(code, player_id=player)


@receiver(events.guest_adopted)
def show_account(account: Player, **kwargs: Any) -> None:
    pairing.seek_as_member(account)
    announce(LOBBY, OFFERS, matches_topic(account.pk))


@receiver([events.player_renamed, events.player_banned])
def show_new_name(**kwargs: Any) -> None:
    announce(LOBBY, OFFERS)
