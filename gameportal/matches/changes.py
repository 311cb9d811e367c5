"""Lock, change, save, and tell whoever listens."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Model, QuerySet
from django.utils import timezone

from gameportal import events
from gameportal.matches import clocks, prepared, publicity, ratings
from gameportal.matches.table import Table, find
from gameportal.models import Match, Status

_MARGIN = timedelta(seconds=1)


@contextmanager
def changing(code: str, kept: Table | None = None) -> Iterator[Table]:
    """Saves whatever the block changed in the table. An exception undoes it all.

    A table that the caller has `kept` spares the reading, unless the match has moved on.
    """
    with transaction.atomic():
        if not (
            kept
            and _can_stand_in(kept)
            and prepared.lock_if(Match, kept.match.pk, kept.match.version)
        ):
            kept = None
        # The child is read by a second query: joined to a locking one, it could be stale.
        table = kept.copy() if kept else Table.of(find(code, lock=True))
        before = [_fields(row) for row in (table.match, *table.seats)]
        state_before = table.state
        yield table
        moved = table.state is not state_before
        if moved or [_fields(row) for row in (table.match, *table.seats)] != before:
            _store(table, before, moved=moved)
            if kept and table.match.status != kept.match.status:
                for seat in table.seats:
                    seat.refresh_from_db(fields=["present_until", "looking_until"])
            events.match_changed.send(Table, table=table, before=before[0])


def _can_stand_in(kept: Table) -> bool:
    """Who is present, and the computer's lease, change with no new version.

    The first matters once time has run out, and to those who hear of the end.
    """
    match = kept.match
    is_in_time = match.due_at is None or match.due_at > timezone.now() + _MARGIN
    return match.status == Status.PLAYING and is_in_time and match.think_at is None


def unheld(matches: QuerySet[Match], most: int) -> list[str]:
    """The codes of those that nobody has locked, so that a sweep waits for no stalled client."""
    with transaction.atomic():
        free = matches.select_for_update(skip_locked=True, no_key=True)
        return list(free.values_list("code", flat=True)[:most])


def _store(table: Table, before: list[dict[str, Any]], *, moved: bool) -> None:
    match, was = table.match, before[0]["status"]
    match.version += 1
    if moved:
        match.position_version = match.version
        table.stored_state = table.game.rules.dump(table.state)
        prepared.update(table.game.match_model, match.pk, state=table.stored_state)
    match.is_public = publicity.is_public(match, table.seats)
    schedule(table)
    _save(match, before[0])
    if match.rated and was != Status.OVER and match.status == Status.OVER:
        ratings.rate(table)
    for seat, old in zip(table.seats, before[1:], strict=True):
        if seat.name != old["name"]:
            seat.fold_name()
        _save(seat, old)


def schedule(table: Table) -> None:
    """Writes on the match what the worker must do next, and when."""
    match = table.match
    match.due_at = clocks.deadline(table)
    match.think_at, match.think_attempts = _thinking_time(table), 0


def _thinking_time(table: Table) -> datetime | None:
    if table.match.status != Status.PLAYING:
        return None
    if table.computer_is_to_move:
        game, level = table.game, table.seats[table.match.to_move or 0].level or 0
        # A slow level's thinking is pause enough.
        pause = 0 if game.is_slow(level) else game.pause(game.rules.view(table.state, None))
        return timezone.now() + timedelta(seconds=pause)
    return timezone.now() if table.match.wants_hint else None


def _fields(row: Model) -> dict[str, Any]:
    loaded = vars(row)
    values = ((field.attname, loaded[field.attname]) for field in row._meta.concrete_fields)
    return {name: value[:] if isinstance(value, list) else value for name, value in values}


def _save(row: Model, before: dict[str, Any]) -> None:
    now = vars(row)
    if changed := {name: now[name] for name, value in before.items() if now[name] != value}:
        prepared.update(type(row), row.pk, **changed)
