"""The opening book: the values that deep searches gave to the best moves of early positions.

Its file is JSON, `{"moves so far": {"move": value, ...}, ...}`, with one position of each four
that the board's symmetries make alike.
"""

import heapq
import json
import math
from collections.abc import Iterator
from functools import cache, reduce
from pathlib import Path

from blokus import rules
from blokus.engine import mirror
from blokus.engine.analysis import best_moves
from blokus.rules import Placement, State
from blokus.rules.board import START_CELLS
from gameportal.core.rules import ActionError

SHIPPED = Path(__file__).with_name("book.json")

Pages = dict[str, dict[str, float]]
_Key = tuple[int, ...]

_CANDIDATES = 5
# A move whose value is this close to the best one's may be played. The first move is given more
# room, or every game would begin with the same piece.
_SOUND_MARGIN, _FIRST_MARGIN = 0.03, 0.08
# A move that is worse by this much is thought to be met e times less often.
_TEMPERATURE = 0.06


class NotABookError(Exception):
    pass


def sound_moves(state: State, path: Path = SHIPPED) -> list[Placement]:
    return read(path).get((state.turn or 0, *state.covered), [])


@cache
def read(path: Path = SHIPPED) -> dict[_Key, list[Placement]]:
    book: dict[_Key, list[Placement]] = {}
    for line, values in _pages(path).items():
        # Against best play, all of the trailing side's moves lose alike. A search then prefers
        # the lines that the network knows best, and wins far more often than the book's.
        if (best := max(values.values())) < 0:
            continue
        state, least = _after(line), best - (_SOUND_MARGIN if line else _FIRST_MARGIN)
        moves = [rules.parse(move) for move, value in values.items() if value >= least]
        for symmetry in mirror.SYMMETRIES:
            images = (mirror.image_of(move, symmetry) for move in moves)
            book.setdefault(_key(state, symmetry), []).extend(images)
    return book


def build(path: Path, positions: int, simulations: int) -> Iterator[str]:
    """Adds the likeliest positions first, and yields each. It resumes from what the file has."""
    pages = _pages(path) if path.exists() else {}
    # A place that cannot be written to should not cost a search.
    _write(pages, path)
    waiting = [(-1.0, "")]
    seen: set[_Key] = set()
    while waiting and len(seen) < positions:
        likelihood, line = heapq.heappop(waiting)
        state = _after(line)
        if state.turn is None or _likeness(state) in seen:
            continue
        seen.add(_likeness(state))
        if line not in pages:
            verdicts = best_moves(state, simulations, _CANDIDATES, _distinct_moves(state))
            pages[line] = {rules.notate(each.move): round(each.value, 3) for each in verdicts}
            _write(pages, path)
            yield line
        appeal = {move: math.exp(value / _TEMPERATURE) for move, value in pages[line].items()}
        for move, share in appeal.items():
            longer = f"{line} {move}".strip()
            heapq.heappush(waiting, (likelihood * share / sum(appeal.values()), longer))


def _write(pages: Pages, path: Path) -> None:
    unfinished = path.with_name(f"{path.name}.unfinished")
    unfinished.write_text(json.dumps(pages, indent=1) + "\n", encoding="utf-8")
    unfinished.replace(path)


def _pages(path: Path) -> Pages:
    try:
        pages: Pages = json.loads(path.read_bytes())
        for line, values in pages.items():
            if not values or not all(-1 <= value <= 1 for value in values.values()):
                raise NotABookError
            state = _after(line)
            for move in values:
                rules.apply(state, rules.parse(move))
    except (ValueError, TypeError, AttributeError, ActionError) as error:
        raise NotABookError from error
    return pages


def _after(line: str) -> State:
    return reduce(rules.apply, map(rules.parse, line.split()), rules.start({}))


def _key(state: State, symmetry: mirror.Mirror) -> _Key:
    return state.turn or 0, *(mirror.image(mask, symmetry) for mask in state.covered)


def _likeness(state: State) -> _Key:
    return min(_key(state, symmetry) for symmetry in mirror.SYMMETRIES)


def _distinct_moves(state: State) -> list[Placement]:
    moves = [move for move in rules.legal(state) if state.placed or START_CELLS[0] in move.cells]
    moves = mirror.escapes(state, moves) or moves
    return list({_likeness(state.with_piece(state.turn or 0, m)): m for m in moves}.values())
