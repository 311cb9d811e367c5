"""Between stored matches and records."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any, cast

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.names import BOT_SUFFIX, tidy
from gameportal.core.records import (
    CALLED_OFF,
    MAX_EVENT_LENGTH,
    MAX_NAME_LENGTH,
    Record,
    RecordError,
)
from gameportal.core.refusals import ForbiddenError
from gameportal.core.rules import SEATS, Json, states
from gameportal.core.text import Text
from gameportal.games import GAMES, Game
from gameportal.matches import policies
from gameportal.matches.table import Table
from gameportal.models import Match, Seat, Status


def read(text: str) -> tuple[Game[Any], list[Record]]:
    """The games in a file, whose content tells which game they are of."""
    for game in GAMES.values():
        if game.records.claims(text):
            return game, game.records.read(text)
    titles = ", ".join(game.title for game in GAMES.values())
    raise RecordError(
        "unknown_format",
        Text("This is not a record of a game played here (%(games)s).", games=titles),
    )


def store_once(game: Game[Any], record: Record, importer: Player) -> tuple[Match, bool]:
    """The player's copy of the record, and whether it is new."""
    history = list(states(game.rules, record.setup, record.actions))
    digest = _digest(game, history[-1])
    if copy := _copy_of(record, importer, digest):
        return copy, False
    return _store(game, record, importer, history, digest), True


def is_stored(game: Game[Any], record: Record, importer: Player) -> bool:
    *_, final = states(game.rules, record.setup, record.actions)
    return _copy_of(record, importer, _digest(game, final)) is not None


def _digest(game: Game[Any], final: Any) -> str:
    return sha256(json.dumps(game.rules.dump(final), sort_keys=True).encode()).hexdigest()[:16]


def _copy_of(record: Record, importer: Player, digest: str) -> Match | None:
    first, second = stored_names(record)
    alike = importer.created.filter(imported=True, digest=digest, played_on=record.date)
    named = alike.filter(seats__number=0, seats__name=first).filter(
        seats__number=1, seats__name=second
    )
    wanted = replace(record, players=(first, second))
    return next((match for match, stored in records_of(list(named)) if stored == wanted), None)


@transaction.atomic
def _store(
    game: Game[Any], record: Record, importer: Player, history: list[Any], digest: str
) -> Match:
    now, result = timezone.now(), record.result
    match: Match = cast(Any, game.match_model).objects.create(
        setup=record.setup,
        state=game.rules.dump(history[-1]),
        game=game.slug,
        seal=game.seal(record.setup),
        creator=importer,
        imported=True,
        digest=digest,
        status=Status.OVER,
        ply=len(record.actions),
        winner=result and result.winner,
        ending=result.reason if result else record.called_off or "unfinished",
        started_at=now,
        ended_at=now,
        played_on=record.date,
        event=tidy(record.event)[:MAX_EVENT_LENGTH],
        round=tidy(record.round)[:MAX_NAME_LENGTH],
    )
    Seat.objects.bulk_create(
        Seat(match=match, number=number, name=stored_names(record)[number]) for number in SEATS
    )
    move = cast(Any, game.move_model)
    move.objects.bulk_create(
        move(match=match, number=index + 1, seat=game.rules.to_move(history[index]), action=action)
        for index, action in enumerate(record.actions)
    )
    return match


def stored_names(record: Record) -> tuple[str, str]:
    first, second = (tidy(name)[:MAX_NAME_LENGTH] for name in record.players)
    return first, second


def exportable(matches: QuerySet[Match]) -> QuerySet[Match]:
    secretive = [slug for slug, game in GAMES.items() if game.has_secrets]
    return matches.exclude(started_at=None).exclude(status=Status.PLAYING, game__in=secretive)


def is_exportable(match: Match) -> bool:
    return match.status == Status.OVER or not match.kind.has_secrets


def record_of(table: Table) -> Record:
    match = table.match
    if not is_exportable(match):
        raise ForbiddenError(
            "not_over", Text("The record shows every card, so it waits for the end of the match.")
        )
    return _record(match, table.seats, table.setup, table.moves.values_list("action", flat=True))


def records_of(matches: Sequence[Match]) -> Iterator[tuple[Match, Record]]:
    """Those that can be exported, in a fixed number of queries."""
    chosen = [match for match in matches if match.started_at and is_exportable(match)]
    ids, setups = [match.pk for match in chosen], {}
    seats, actions = defaultdict(list), defaultdict(list)
    for seat in Seat.objects.filter(match__in=ids).order_by("number"):
        seats[seat.match_id].append(seat)
    for game in {match.kind for match in chosen}:
        positions: Any = game.match_model._default_manager
        setups.update(positions.filter(pk__in=ids).values_list("pk", "setup"))
        moves: Any = game.move_model._default_manager
        for pk, action in (
            moves.filter(match__in=ids).order_by("number").values_list("match", "action")
        ):
            actions[pk].append(action)
    for match in chosen:
        # An import may have been deleted since the matches were listed.
        if match.pk in setups:
            played = actions[match.pk][: match.ply]
            yield match, _record(match, seats[match.pk], setups[match.pk], played)


def names(match: Match, seats: Iterable[Seat]) -> tuple[str, str]:
    """As a record has them."""
    first, second = (_name(seat, match) for seat in seats)
    return first, second


def _name(seat: Seat, match: Match) -> str:
    if policies.of(match).shares_device:
        return f"Player {seat.number + 1}"
    if seat.level:
        return f"Computer {seat.level:g}"
    if seat.is_bot and seat.name:
        return seat.name + BOT_SUFFIX
    return seat.name or (f"Guest {seat.player_id}" if seat.player_id else "")


def _record(match: Match, seats: Sequence[Seat], setup: Json, actions: Iterable[str]) -> Record:
    date = match.played_on if match.imported else timezone.localdate(match.dated_at)
    called_off = match.ending if match.ending in CALLED_OFF else ""
    record = Record(setup, tuple(actions), names(match, seats), date, match.outcome, (), called_off)
    return replace(record, event=match.event, round=match.round)
