"""Who is here. Rows are written when someone comes or goes, and never for a socket that stays.

Columns of `Seat` and `Player` sum them up for everyone else. A process renews
only its own row, and the others see off the visitors of one that has died.
"""

from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from gameportal.live import topics
from gameportal.live.models import Presence, Process
from gameportal.models import Seat

SEAT, LOOKING, PLAYER = "seat", "looking", "player"
# A kind, and the id of such a row.
Key = tuple[str, int]

FOR_NOW = datetime(9000, 1, 1, tzinfo=UTC)
_COLUMNS: dict[str, tuple[Any, str]] = {
    SEAT: (Seat, "present_until"),
    LOOKING: (Seat, "looking_until"),
    PLAYER: (Player, "online_until"),
}
_LIFE, _RENEWAL = timedelta(seconds=10), timedelta(seconds=3)
_BATCH = 200


class Register:
    """This process's entries. Call it from one thread at a time."""

    def __init__(self) -> None:
        self._process: Process | None = None
        self._entered: set[Key] = set()

    def update(self, here: set[Key]) -> None:
        process = self._renewed()
        self._entered |= _change(process, here - self._entered, are_here=True)
        self._entered -= _change(process, self._entered - here, are_here=False)

    def _renewed(self) -> Process:
        now, process = timezone.now(), self._process
        if process and abs(process.alive_until - _LIFE - now) < _RENEWAL:
            return process
        # A process that was taken for dead starts again under a new id.
        alive = Process.objects.filter(pk=process.pk if process else 0, alive_until__gt=now)
        if process and alive.update(alive_until=now + _LIFE):
            process.alive_until = now + _LIFE
        else:
            process = Process.objects.create(alive_until=now + _LIFE)
            self._process, self._entered = process, set()
        for dead in Process.objects.filter(alive_until__lt=now - _RENEWAL):
            left = set(dead.presences.values_list("kind", "number"))
            if _change(dead, left, are_here=False) == left:
                dead.delete()
        return process


def _change(process: Process, keys: set[Key], *, are_here: bool) -> set[Key]:
    """Returns those that it has dealt with."""
    done: set[Key] = set()
    for kind in _COLUMNS:
        numbers = [number for of_kind, number in keys if of_kind == kind]
        for start in range(0, len(numbers), _BATCH):
            batch = set(numbers[start : start + _BATCH])
            done |= {(kind, n) for n in _change_batch(process, kind, batch, are_here=are_here)}
    return done


@transaction.atomic
def _change_batch(process: Process, kind: str, numbers: set[int], *, are_here: bool) -> set[int]:
    model, column = _COLUMNS[kind]
    rows = model.objects.filter(pk__in=numbers)
    # A row that a move has locked is left for the next time, which rules out a deadlock.
    free = set(rows.select_for_update(skip_locked=True, no_key=True).values_list("pk", flat=True))
    done = numbers - set(rows.exclude(pk__in=free).values_list("pk", flat=True))
    entries = Presence.objects.filter(kind=kind, number__in=done)
    if are_here:
        Presence.objects.bulk_create(Presence(process=process, kind=kind, number=n) for n in free)
    else:
        entries.filter(process=process).delete()
        free -= set(entries.values_list("number", flat=True))
    changed = model.objects.filter(pk__in=free)
    if changed.update(**{column: FOR_NOW if are_here else timezone.now()}) and kind != LOOKING:
        matches = changed.values_list("match", flat=True) if kind == SEAT else ()
        topics.announce(*([topics.ONLINE] if kind == PLAYER else map(topics.of_presence, matches)))
    return done
