from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from blokus.events import review_done
from blokus.models import Review
from blokus.puzzles.jobs import set_missed_wins
from gameportal import events
from gameportal.web.downloads import File, json_file


@receiver(review_done)
def look_for_missed_wins(review: Review, **kwargs: Any) -> None:
    set_missed_wins.add(review.match_id, player_id=review.requested_by_id, key=str(review.match_id))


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


@receiver(events.collecting_data)
def give_progress(player: Player, **kwargs: Any) -> list[File]:
    data = {
        "attempts": list(
            player.puzzle_attempts.values("puzzle", "slipped", "is_solved", "shown_on")
        ),
        "days": list(player.solving_days.values_list("day", flat=True)),
        "missed_wins": list(player.missed_wins.values("code", "match__code", "ply")),
    }
    return [json_file("puzzles.json", data)] if any(data.values()) else []
