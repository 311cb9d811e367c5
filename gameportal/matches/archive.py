"""Between stored matches and records."""

from typing import Any, cast

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from accounts.names import tidy
from gameportal.core.records import MAX_NAME_LENGTH, Record, RecordError
from gameportal.core.rules import SEATS, states
from gameportal.core.text import Text
from gameportal.games import GAMES, Game
from gameportal.matches.table import Table
from gameportal.models import Match, Seat, Status
from gameportal.refusals import ForbiddenError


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


@transaction.atomic
def store(game: Game[Any], record: Record, importer: Player) -> Match:
    history = list(states(game.rules, record.setup, record.actions))
    now, result = timezone.now(), record.result
    match: Match = cast(Any, game.match_model).objects.create(
        setup=record.setup,
        state=game.rules.dump(history[-1]),
        game=game.slug,
        seal=game.seal(record.setup),
        creator=importer,
        imported=True,
        status=Status.OVER,
        ply=len(record.actions),
        winner=result and result.winner,
        ending=result.reason if result else "unfinished",
        started_at=now,
        ended_at=now,
        played_on=record.date,
    )
    Seat.objects.bulk_create(
        Seat(match=match, number=number, name=tidy(record.players[number])[:MAX_NAME_LENGTH])
        for number in SEATS
    )
    move = cast(Any, game.move_model)
    move.objects.bulk_create(
        move(match=match, number=index + 1, seat=game.rules.to_move(history[index]), action=action)
        for index, action in enumerate(record.actions)
    )
    return match


def is_exportable(match: Match) -> bool:
    return match.status == Status.OVER or not match.kind.has_secrets


def record_of(table: Table) -> Record:
    match = table.match
    if not is_exportable(match):
        raise ForbiddenError(
            "not_over", Text("The record shows every card, so it waits for the end of the match.")
        )
    first, second = (f"Computer {seat.level}" if seat.level else seat.name for seat in table.seats)
    return Record(
        table.setup,
        tuple(table.moves.values_list("action", flat=True)),
        (first, second),
        match.played_on if match.imported else match.created_at.date(),
        match.outcome,
    )
