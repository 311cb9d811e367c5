"""Reads Pentobi's `.blksgf`."""

import datetime
import re
from collections.abc import Iterator
from functools import partial

from blokus import rules
from blokus.records.referee import Referee
from blokus.records.sgf_syntax import MainLine, Node, main_lines, unescape
from blokus.records.sgf_terms import (
    COLOURS,
    DRAW,
    ENDING_LETTERS,
    HALF_TURN,
    TURNED,
    VARIANT,
    upside_down,
)
from blokus.rules import VIOLET, Placement
from gameportal.core.records import Record, RecordError, short_line
from gameportal.core.rules import ActionError, Json, Outcome
from gameportal.core.text import Text

# Early versions of Pentobi named the two colours in other ways.
_SEAT_OF_MOVE = {"B": 0, "W": 1, "1": 0, "2": 1, "BLUE": 0, "GREEN": 1}
_SEAT_OF_SETUP = {"AB": 0, "AW": 1, "A1": 0, "A2": 1}
_REMOVE = "AE"
_ENDING_OF_LETTER = {letter: ending for ending, letter in ENDING_LETTERS.items()}
_DATE = re.compile(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})(?![0-9])")


def games(text: str) -> Iterator[Record]:
    return map(_record, main_lines(text))


def _record(line: MainLine) -> Record:
    root = line.nodes[0]
    _check_variant(_text(root, "GM"))
    turned = _text(root, TURNED) == HALF_TURN
    setup = _setup(line.nodes, turned=turned)
    referee = Referee(setup, partial(_read_move, turned=turned))
    for node in line.nodes:
        if referee.actions and _sets_up(node):
            raise _bad_setup(Text("Pieces can be set up only before the first move."))
        for seat, written in _moves(node):
            referee.follow(written, seat)

    date = _date(_text(root, "DT"))
    result = referee.outcome or _declared_result(_text(root, "RE"))
    notes = []
    if line.has_variations:
        notes.append(Text("Only the main line was read: side variations were left out."))
    if (written := _text(root, "DT")) and not date:
        notes.append(
            Text("The date “%(date)s” was left out: write it as YYYY-MM-DD.", date=written)
        )
    if (written := _text(root, "RE")) and not result:
        notes.append(
            Text("The result “%(result)s” was left out: the game is unfinished.", result=written)
        )
    players = _text(root, "PB"), _text(root, "PW")
    return Record(setup, tuple(referee.actions), players, date, result, tuple(notes))


def _text(node: Node, name: str) -> str:
    return short_line(unescape(node.get(name, [""])[0]))


def _check_variant(name: str) -> None:
    if not name:
        raise RecordError("no_variant", Text("The file does not name its game: GM[Blokus Duo]."))
    if name.lower() != VARIANT.lower():
        raise RecordError(
            "other_variant",
            Text(
                "This is a game of “%(name)s”. Only Blokus Duo can be read.",
                name="Go" if name == "1" else name,
            ),
        )


def _moves(node: Node) -> Iterator[tuple[int, str]]:
    for name, values in node.items():
        if name in _SEAT_OF_MOVE:
            # The old format has a value for each square, and the new one a single list.
            yield _SEAT_OF_MOVE[name], ",".join(values)


def _read_move(written: str, *, turned: bool) -> Placement | None:
    return _read_piece(written, turned=turned) if written.strip() else None


def _read_piece(written: str, *, turned: bool) -> Placement:
    placement = rules.parse("".join(written.split()))
    return upside_down(placement) if turned else placement


def _sets_up(node: Node) -> bool:
    return any(name in _SEAT_OF_SETUP or name == _REMOVE for name in node)


def _setup(nodes: list[Node], *, turned: bool) -> Json:
    """The position before the first move. Without `PL`, that move shows whose turn it is."""
    placed: list[tuple[int, Placement]] = []
    turn = None
    for node in nodes:
        for name in sorted(node, key=lambda name: name != _REMOVE):
            if name == _REMOVE or name in _SEAT_OF_SETUP:
                for written in node[name]:
                    placed = _edited(placed, name, written, turned=turned)
        if "PL" in node:
            turn = _SEAT_OF_MOVE.get(_text(node, "PL").upper(), turn)
        if first_move := next(_moves(node), None):
            if placed and turn is None:
                turn = first_move[0]
            break
    if not placed and not turn:
        return {}
    return {
        "placed": [[seat, rules.notate(piece)] for seat, piece in placed],
        "turn": turn or VIOLET,
    }


def _edited(
    placed: list[tuple[int, Placement]], name: str, written: str, *, turned: bool
) -> list[tuple[int, Placement]]:
    """The set-up after one piece is added or removed."""
    try:
        piece = _read_piece(written, turned=turned)
        if name == _REMOVE:
            return [item for item in placed if item[1] != piece]
        edited = [*placed, (_SEAT_OF_SETUP[name], piece)]
        rules.start({"placed": [[seat, rules.notate(piece)] for seat, piece in edited]})
    except ActionError as error:
        raise _bad_setup(
            Text("Set-up piece %(piece)s: %(cause)s", piece=written[:40], cause=error.text)
        ) from error
    return edited


def _bad_setup(text: Text) -> RecordError:
    return RecordError("bad_setup", text)


def _date(written: str) -> datetime.date | None:
    found = _DATE.match(written)
    try:
        return datetime.date(int(found[1]), int(found[2]), int(found[3])) if found else None
    except ValueError:
        return None


def _declared_result(written: str) -> Outcome | None:
    """An ending that the moves do not show: `W+R`, `B+Time`, `Draw`."""
    winner, _, how = written.upper().replace(" ", "").partition("+")
    if winner in (DRAW, "DRAW"):
        return Outcome(None, "agreed")
    if winner in COLOURS and how[:1] in _ENDING_OF_LETTER:
        return Outcome(COLOURS.index(winner), _ENDING_OF_LETTER[how[0]])
    return None
