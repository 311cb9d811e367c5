from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from gameportal import events
from gameportal.learning import ladder
from gameportal.matches.table import Table
from gameportal.models import Status


@receiver(events.match_changed)
def count_a_ladder_game(table: Table, before: dict[str, Any], **kwargs: Any) -> None:
    has_ended = table.match.status == Status.OVER and before.get("status") == Status.PLAYING
    if has_ended and table.match.origin == ladder.ORIGIN:
        ladder.count(table)


@receiver(events.guest_adopted)
def keep_progress(guest: Player, account: Player, **kwargs: Any) -> None:
    guest.ladder_results.update(player=account)
    guest.solving_days.exclude(day__in=account.solving_days.values("day")).update(player=account)
    own = {(each.game, each.kind, each.key): each for each in account.attempts.all()}
    new = []
    for attempt in guest.attempts.all():
        if same := own.get((attempt.game, attempt.kind, attempt.key)):
            same.is_solved |= attempt.is_solved
            same.shown_on = attempt.shown_on or same.shown_on
            same.save(update_fields=["is_solved", "shown_on"])
        else:
            new.append(attempt.pk)
    guest.attempts.filter(pk__in=new).update(player=account)
