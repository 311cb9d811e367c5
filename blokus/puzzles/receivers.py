from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from gameportal import events


@receiver(events.guest_adopted)
def keep_progress(guest: Player, account: Player, **kwargs: Any) -> None:
    guest.missed_wins.update(player=account)
    solved = guest.puzzle_attempts.filter(is_solved=True).values("puzzle")
    account.puzzle_attempts.filter(puzzle__in=solved).update(is_solved=True)
    for key, day in guest.puzzle_attempts.exclude(shown_on=None).values_list("puzzle", "shown_on"):
        account.puzzle_attempts.filter(puzzle=key).update(shown_on=day)
    tried, days = account.puzzle_attempts.values("puzzle"), account.solving_days.values("day")
    guest.puzzle_attempts.exclude(puzzle__in=tried).update(player=account)
    guest.solving_days.exclude(day__in=days).update(player=account)
