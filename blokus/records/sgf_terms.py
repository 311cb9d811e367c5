"""What the reader and the writer of `.blksgf` files must agree on."""

from blokus.rules import Placement
from blokus.rules.board import SIZE, mask_of

VARIANT = "Blokus Duo"
# By seat: violet, then orange.
COLOURS = ("B", "W")
# As they follow the winner in the result property: `B+R`.
ENDING_LETTERS = {"resigned": "R", "time": "T", "abandoned": "F"}
DRAW = "0"

# Pentobi lets violet start only on e10. A game that began on j5 is stored upside down, and this
# private property says so.
TURNED = "GPTURN"
HALF_TURN = "180"


def upside_down(placement: Placement) -> Placement:
    cells = ((SIZE - 1 - x, SIZE - 1 - y) for x, y in placement.cells)
    return Placement(placement.piece, mask_of(cells))
