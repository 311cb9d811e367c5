"""The four-character codes of irori's engine and the FPGA contests: `66t0/9Ao2/...`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from blokus.records.referee import MAX_MOVES, Referee
from blokus.rules import Placement, State
from blokus.rules.board import SIZE, START_POINTS
from blokus.rules.notation import placement_of
from gameportal.core.records import Budget, LimitError, Record, move_budget
from gameportal.core.rules import MalformedActionError
from gameportal.core.text import Text

MAX_WORDS = 50_000

# Rows from the top, separated by spaces. `@` is the square that a code's column and row place.
_DRAWINGS = {
    "a": "@",
    "b": "@ #",
    "c": "# @ #",
    "d": "#. @#",
    "e": "# @ # #",
    "f": ".# .@ ##",
    "g": "#. @# #.",
    "h": "@# ##",
    "i": "#@. .##",
    "j": "# # @ # #",
    "k": ".# .# .@ ##",
    "l": ".# .# #@ #.",
    "m": ".# #@ ##",
    "n": "## .@ ##",
    "o": "#. @# #. #.",
    "p": ".#. .@. ###",
    "q": "#.. #.. @##",
    "r": "##. .@# ..#",
    "s": "#.. #@# ..#",
    "t": "#.. #@# .#.",
    "u": ".#. #@# .#.",
}
_PASSES = ("0000", "----")
_CODE = re.compile(r"([1-9a-e])([1-9a-e])([a-u])([0-7])")
# Wider than a code, so that a mistyped one is reported and not taken for a title.
_CODE_LIKE = re.compile(r"[0-9a-f]{2}[a-z][0-9]|[0-9]{2}[a-z]{2}|0000|----", re.IGNORECASE)
_PLAYER = re.compile(r"\s*player\s*([0-9])\s*:", re.IGNORECASE)
_WORD = re.compile(r'[^\s/,;"]+')
_MOVE_NUMBER = re.compile(r"[0-9]{1,2}[.):]")


@dataclass(frozen=True)
class _Line:
    """A line of moves, or with no codes any other line that is not blank."""

    number: int
    player: str | None
    codes: list[str]


def has_moves(text: str) -> bool:
    try:
        return bool(_CODE_LIKE.search(text)) and any(line.codes for line in _lines(text))
    except LimitError:
        # Reading it will say that it is too long.
        return True


def games(text: str) -> Iterator[Record]:
    moves = move_budget(MAX_MOVES)
    game = _Game(moves)
    skipped: list[int] = []
    for line in _lines(text):
        if not line.codes:
            skipped.append(line.number)
            continue
        stands_apart = bool(skipped) or len(line.codes) > 1
        if _opens_another_game(game.referee.state, line.codes[0], stands_apart=stands_apart):
            yield game.record()
            game = _Game(moves)
        game.skip(skipped)
        skipped = []
        game.follow(line)
    if game.referee.actions:
        game.skip(skipped)
        yield game.record()


def read_code(code: str) -> Placement | None:
    if code in _PASSES:
        return None
    found = _CODE.fullmatch(code.lower())
    if not found:
        raise MalformedActionError(
            "no_such_code",
            Text("A code is a column and a row (1 to e), a piece (a to u) and a turn (0 to 7)."),
        )
    offsets, direction = _offsets(found[3]), int(found[4])
    for _ in range(direction // 2):
        offsets = [(-y, x) for x, y in offsets]
    mirror = -1 if direction % 2 else 1
    # Codes count rows from the top, and the board from the bottom.
    column, row = int(found[1], 16) - 1, SIZE - int(found[2], 16)
    cells = [(column + mirror * x, row - y) for x, y in offsets]
    if not all(0 <= x < SIZE and 0 <= y < SIZE for x, y in cells):
        raise MalformedActionError("off_board", Text("It sticks out of the board."))
    return placement_of(cells)


class _Game:
    def __init__(self, moves: Budget) -> None:
        self.referee = Referee({}, read_code, moves)
        self._first_player: str | None = None
        self._skipped: list[int] = []

    def follow(self, line: _Line) -> None:
        # Some programs number the players from 0 and some from 1.
        if not self.referee.actions:
            self._first_player = line.player
        is_named = line.player and self._first_player and len(line.codes) == 1
        for code in line.codes:
            self.referee.follow(code, int(line.player != self._first_player) if is_named else None)

    def skip(self, numbers: list[int]) -> None:
        """A title above the moves is expected. Text anywhere else might have been a move."""
        if self.referee.actions:
            self._skipped += numbers

    def record(self) -> Record:
        notes = (left_out(self._skipped),) if self._skipped else ()
        return Record({}, tuple(self.referee.actions), result=self.referee.outcome, notes=notes)


def left_out(numbers: list[int]) -> Text:
    if len(numbers) == 1:
        return Text("Line %(number)d holds no moves and was left out.", number=numbers[0])
    return Text(
        "%(count)d lines hold no moves and were left out, starting with line %(number)d.",
        count=len(numbers),
        number=numbers[0],
    )


def _lines(text: str) -> Iterator[_Line]:
    budget = Budget(MAX_WORDS, Text("The file holds more than %(limit)d words.", limit=MAX_WORDS))
    for number, line in enumerate(text.splitlines(), start=1):
        if not line.strip():
            continue
        player = _PLAYER.match(line)
        words = _WORD.findall(line, player.end() if player else 0)
        budget.spend(len(words) or 1)
        words = [word for word in words if not _MOVE_NUMBER.fullmatch(word)]
        if words:
            is_moves = 2 * sum(bool(_CODE_LIKE.fullmatch(word)) for word in words) >= len(words)
            yield _Line(number, player[1] if player else None, words if is_moves else [])


def _opens_another_game(state: State, code: str, *, stands_apart: bool) -> bool:
    """Nothing marks the end of a game, but a start point can be covered only once in each."""
    if state.turn is not None and not stands_apart:
        return False
    try:
        placement = read_code(code)
    except MalformedActionError:
        return False
    return placement is not None and bool(placement.mask & START_POINTS & state.occupied)


def _offsets(piece: str) -> list[tuple[int, int]]:
    rows = _DRAWINGS[piece].split()
    marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    left, top = next(cell for cell, mark in marks.items() if mark == "@")
    return [(x - left, y - top) for (x, y), mark in marks.items() if mark != "."]
