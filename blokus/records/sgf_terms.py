"""What the reader and the writer of `.blksgf` files must agree on."""

from collections.abc import Sequence

from blokus import rules
from blokus.rules import Placement, State
from blokus.rules.board import SIZE, START_CELLS, mask_of
from gameportal.core.rules import Outcome

VARIANT = "Blokus Duo"
# By seat: violet, then orange.
COLOURS = ("B", "W")
# As they follow the winner in the result property: `B+R`.
ENDING_LETTERS = {"resigned": "R", "time": "T", "abandoned": "F"}
DRAW = "0"
NO_RESULT = "Void"
# A private property: why a match has no result, or a reason that the result cannot spell.
ENDED_AS = "GPEND"
# A win for such a reason is written as a forfeit.
UNSPELLED = ("banned", "adjudicated", "round_ended")

# Pentobi lets violet start only on e10. A game that began on j5 is stored upside down, and this
# private property says so.
TURNED = "GPTURN"
HALF_TURN = "180"


def upside_down(placement: Placement) -> Placement:
    cells = ((SIZE - 1 - x, SIZE - 1 - y) for x, y in placement.cells)
    return Placement(placement.piece, mask_of(cells))


def starts_on_the_other_point(placed: Sequence[tuple[int, Placement]]) -> bool:
    return any(START_CELLS[1 - seat] in piece.cells for seat, piece in placed[:1])


def result_text(result: Outcome, final: State) -> str:
    if result.winner is None:
        return DRAW
    violet, orange = rules.scores(final)
    reason = "abandoned" if result.reason in UNSPELLED else result.reason
    return f"{COLOURS[result.winner]}+{ENDING_LETTERS.get(reason, abs(violet - orange))}"
