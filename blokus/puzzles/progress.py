"""Which puzzle comes next, and how a player is doing."""

from datetime import date, timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from blokus.puzzles.models import Attempt, MissedWin, SolvingDay
from blokus.puzzles.puzzle import shipped

# A player's level climbs by one step for a clean solution and falls by two for a slip, and so
# settles where they solve two in three.
_FIRST_LEVEL, _STEP, _LOWEST, _HIGHEST = 3.0, 0.4, 2.0, 8.0
_DAILY_LEVELS = range(4, 7)


def daily(day: date) -> int:
    numbers = [n for n, puzzle in enumerate(shipped(), 1) if puzzle.level in _DAILY_LEVELS]
    return numbers[day.toordinal() % len(numbers)]


@transaction.atomic
def record(player_id: int, key: str, *, solved: bool) -> None:
    attempt, _ = Attempt.objects.get_or_create(player_id=player_id, puzzle=key)
    unsolved = Attempt.objects.filter(pk=attempt.pk, is_solved=False)
    if not solved:
        unsolved.update(slipped=True)
    elif not was_shown_today(player_id, key):
        unsolved.update(is_solved=True)
        SolvingDay.objects.get_or_create(player_id=player_id, day=timezone.localdate())


@transaction.atomic
def record_look(player_id: int, key: str) -> None:
    record(player_id, key, solved=False)
    Attempt.objects.filter(player=player_id, puzzle=key).update(shown_on=timezone.localdate())


def was_shown_today(player_id: int, key: str) -> bool:
    today = timezone.localdate()
    return Attempt.objects.filter(player=player_id, puzzle=key, shown_on__gte=today).exists()


def next_for(player_id: int, leaving: str = "") -> str:
    """A win that they missed, or else a puzzle at their level that they have not tried."""
    attempts = list(Attempt.objects.filter(player=player_id).order_by("pk"))
    seen = {leaving, *(attempt.puzzle for attempt in attempts)}
    own = MissedWin.objects.filter(player=player_id).order_by("-pk").values_list("code", flat=True)
    # Skipping one's own leads to a shipped one, or two of them would lead to each other.
    may_be_own = not leaving or leaving.isdecimal()
    if may_be_own and (code := next((code for code in own if code not in seen), None)):
        return code
    level = _FIRST_LEVEL
    for attempt in attempts:
        level = min(max(level + (-2 * _STEP if attempt.slipped else _STEP), _LOWEST), _HIGHEST)
    puzzles = list(enumerate(shipped(), 1))
    Random().shuffle(puzzles)
    number, _ = min(puzzles, key=lambda p: (str(p[0]) in seen, abs(p[1].level - level)))
    return str(number)


def streak(player_id: int) -> int:
    """Days in a row with a puzzle solved. Today does not break it until it is over."""
    days = set(SolvingDay.objects.filter(player=player_id).values_list("day", flat=True))
    today, length = timezone.localdate(), 0
    last = today if today in days else today - timedelta(1)
    while last - timedelta(length) in days:
        length += 1
    return length


def summary(player_id: int) -> dict[str, int]:
    solved = Attempt.objects.filter(player=player_id, is_solved=True)
    return {"streak": streak(player_id), "solved": solved.count()}
