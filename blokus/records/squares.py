"""A plain list of moves, each as its squares: `e10,f10,f9 j5,j6`, or one move to a line."""

import re
from collections.abc import Iterator

from blokus import rules
from blokus.records.codes import MAX_WORDS, left_out
from blokus.records.referee import MAX_MOVES, Referee
from blokus.rules import Placement
from blokus.rules.board import START_POINTS
from gameportal.core.records import Budget, Record, move_budget
from gameportal.core.rules import ActionError
from gameportal.core.text import Text

# Wider than the board, so that a mistyped square is reported and not taken for a title.
_SQUARE = r"\b[a-z][0-9]{1,2}\b"
_JOINED = re.compile(rf"{_SQUARE}(?:[ \t]?,[ \t]?{_SQUARE})*|\bpass\b", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d]\w*")
# What may stand before a move on its line.
_COLOURS = {"b", "w", "play", "black", "white", "violet", "purple", "orange", "violeta", "naranja"}


def has_moves(text: str) -> bool:
    """Names and titles can look like squares, so the first must be a move that opens a game."""
    moves = next(filter(None, map(_moves_in, text.splitlines()[:MAX_WORDS])), None)
    return bool(moves and _covers_a_start(moves[0]))


def games(text: str) -> Iterator[Record]:
    budget, referee, skipped = move_budget(MAX_MOVES), None, list[int]()
    lines = Budget(MAX_WORDS, Text("The file holds more than %(limit)d words.", limit=MAX_WORDS))
    for number, line in enumerate(text.splitlines(), 1):
        lines.spend()
        if not (moves := _moves_in(line)) and referee and _WORD.search(line):
            skipped.append(number)
        for move in moves:
            if referee and referee.state.turn is None and _covers_a_start(move):
                yield _record(referee, skipped)
                referee, skipped = None, []
            referee = referee or Referee({}, _read, budget)
            referee.follow(move, None)
    if referee:
        yield _record(referee, skipped)


def _moves_in(line: str) -> list[str]:
    """None, unless most of its words are squares. With no comma in it, a line is one move."""
    words = [word for word in _WORD.findall(line) if word.lower() not in _COLOURS]
    moves = _JOINED.findall(line)
    if 2 * sum(move.count(",") + 1 for move in moves) <= len(words):
        # A move may have a long remark after it.
        return moves[:1] if moves and "," in moves[0] and moves[0].startswith(words[0]) else []
    return moves if any("," in move for move in moves) else [",".join(moves)] if moves else []


def _read(move: str) -> Placement | None:
    return None if move.lower() == "pass" else rules.parse(move)


def _covers_a_start(move: str) -> bool:
    try:
        return bool(rules.parse(move).mask & START_POINTS)
    except ActionError:
        return False


def _record(referee: Referee, skipped: list[int]) -> Record:
    notes = (left_out(skipped),) if skipped else ()
    return Record({}, tuple(referee.actions), result=referee.outcome, notes=notes)
