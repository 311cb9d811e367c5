"""A match in memory, with its seats and position."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property, lru_cache
from typing import Any

from django.db.models import DateTimeField, F, Model, QuerySet

from accounts.players import Viewer
from gameportal.core.refusals import ForbiddenError, NotFoundError
from gameportal.core.rules import SEATS, Json, states
from gameportal.core.text import Text
from gameportal.games import Game
from gameportal.matches.prepared import Prepared
from gameportal.models import Match, Seat, Status

_match = Prepared(lambda: Match.objects.filter(code="code"))
_locked_match = Prepared(lambda: Match.objects.filter(code="code").select_for_update())


def find(code: str, *, lock: bool = False) -> Match:
    if found := (_locked_match if lock else _match)(code):
        return found[0]
    raise _no_match()


def require_open(code: str, viewer: Viewer) -> None:
    """A match that is not for them is refused as if it did not exist."""
    for match in _match(code):
        is_walled = match.school_class_id or viewer.school_class
        if is_walled and not Match.objects.filter(pk=match.pk).open_to(viewer).exists():
            raise _no_match()


def _no_match() -> NotFoundError:
    return NotFoundError("no_match", Text("There is no such match."))


@cache
def _seats_with_state(game: Game[Any]) -> Prepared[Any]:
    state = F(f"match__{game.match_model._meta.model_name}__state")
    return Prepared(lambda: Seat.objects.filter(match=0).annotate(state=state).order_by("number"))


@dataclass(eq=False)
class Table:
    match: Match
    seats: Sequence[Seat]
    stored_state: Json

    @classmethod
    def of(cls, match: Match) -> "Table":
        """Consistent only if the match is locked or over. Otherwise use `read`."""
        seats = _seats_with_state(match.kind)(match.pk)
        return cls(match, seats, seats[0].state)

    @classmethod
    def read(cls, code: str) -> "Table":
        """Without a lock. It reads again if the match changed between the queries."""
        while True:
            table = cls.of(find(code))
            if find(code).version == table.match.version:
                return table

    @property
    def game(self) -> Game[Any]:
        return self.match.kind

    @cached_property
    def state(self) -> Any:
        return self.game.rules.load(self.stored_state)

    @cached_property
    def setup(self) -> Json:
        setup: Json = self.position_row.values_list("setup", flat=True)[0]
        return setup

    @property
    def position_row(self) -> QuerySet[Any]:
        return self.game.match_model._default_manager.filter(pk=self.match.pk)

    @property
    def moves(self) -> QuerySet[Any]:
        moves: QuerySet[Any] = self.game.move_model._default_manager.all()
        return moves.filter(match_id=self.match.pk, number__lte=self.match.ply).order_by("number")

    def view_for(self, seat: int | None) -> Any:
        """A host sees no hand before the start, or could cancel until the deal was good."""
        is_waiting = self.match.status == Status.WAITING
        return self.game.rules.view(self.state, None if is_waiting else seat)

    def history(self) -> list[Any]:
        """The state at the start and after each action."""
        return list(
            states(self.game.rules, self.setup, self.moves.values_list("action", flat=True))
        )

    @property
    def computer_is_to_move(self) -> bool:
        return self.match.to_move is not None and bool(self.seats[self.match.to_move].level)

    def check_holder(self, number: int, player_id: int | None) -> None:
        """The URL picks the seat, and the session must hold it."""
        if number not in SEATS or player_id is None or self.seats[number].player_id != player_id:
            text = Text("That seat is not yours.")
            if number in SEATS and self.seats[number].has_account:
                text = Text(
                    "Sign in as %(name)s to return to this match.", name=self.seats[number].name
                )
            raise ForbiddenError("not_your_seat", text)

    def copy(self) -> "Table":
        """A game's states never change, so the two share theirs."""
        twin = Table(
            _copied(Match, self.match), [_copied(Seat, s) for s in self.seats], self.stored_state
        )
        twin.state = self.state
        return twin

    def pack(self) -> str:
        """As a message between server processes. It holds secrets: never send it to a browser."""
        rows = [_values(Match, self.match), *(_values(Seat, seat) for seat in self.seats)]
        return json.dumps([self.stored_state, *rows], default=lambda moment: moment.isoformat())

    @staticmethod
    @lru_cache(maxsize=16)
    def unpack(packed: str) -> "Table":
        """Equal texts give one object, whose frames its readers share. Change only a `copy`."""
        state, match, *seats = json.loads(packed)
        return Table(_revived(Match, match), [_revived(Seat, seat) for seat in seats], state)


def _values(model: type[Model], row: Model) -> list[Any]:
    """A match that has just been made is a row of its game's own model, which has more fields."""
    return [getattr(row, field.attname) for field in model._meta.concrete_fields]


def _copied(model: type[Model], row: Model) -> Any:
    values = [value[:] if isinstance(value, list) else value for value in _values(model, row)]
    return model.from_db("default", [], values)


def _revived(model: type[Model], values: list[Any]) -> Any:
    columns = [
        datetime.fromisoformat(value) if value and isinstance(field, DateTimeField) else value
        for field, value in zip(model._meta.concrete_fields, values, strict=True)
    ]
    return model(*columns)
