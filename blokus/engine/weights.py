"""Everything that is learned, and its file."""

from functools import cache
from pathlib import Path

import numpy as np

from blokus.engine.features import AMOUNT_COUNT, MARK_COUNT
from blokus.engine.layers import LANES
from blokus.engine.planes import SQUARES
from gameportal.core.compiler import Array, Struct, inner, layout, new_struct

BEST = Path(__file__).with_name("weights.npz")
# These have no tower. They are weaker, and twice as quick.
BASIC = Path(__file__).with_name("basic.npz")

FIRST_WIDTH, SECOND_WIDTH = 2 * LANES, LANES
# The policy head scores each square, then each piece.
HEAD_WIDTH = SQUARES + LANES
PHASES, PATTERN_BITS, ROLES = 4, 12, 3
CHANNELS, BLOCKS = 32, 3
OUTLOOKS, AREA_BITS, CONTEXT_WIDTH = 4, 10, LANES

WEIGHTS = layout(
    amounts=(np.float32, (AMOUNT_COUNT + 1, FIRST_WIDTH)),
    marks=(np.float32, (MARK_COUNT, LANES)),
    second=(np.float32, (FIRST_WIDTH + 1, SECOND_WIDTH)),
    value=(np.float32, SECOND_WIDTH),
    head=(np.float32, (LANES + 1, HEAD_WIDTH)),
    patterns=(np.float32, (PHASES << PATTERN_BITS, ROLES)),
    vectors=(np.float32, ((OUTLOOKS << 9) + (1 << AREA_BITS), CHANNELS)),
    context=(np.float32, (CONTEXT_WIDTH, CHANNELS)),
    taps=(np.float32, (BLOCKS, 10, CHANNELS)),
    mixes=(np.float32, (BLOCKS, CHANNELS, CHANNELS)),
    pooled=(np.float32, (CHANNELS + 1, SECOND_WIDTH)),
)
_NAMES = WEIGHTS.names or ()


@inner
def has_tower(weights: Struct) -> bool:
    return bool(weights.taps[0, 0, 0] != 0 or weights.taps[0, 0, 1] != 0)


def flat(weights: Struct) -> Array:
    """The same memory as one vector."""
    vector: Array = np.asarray(weights).reshape(1).view(np.float32)
    return vector


def save(weights: Struct, path: Path) -> None:
    with path.open("wb") as file:
        np.savez_compressed(file, **{name: weights[name].astype(np.float16) for name in _NAMES})


@cache
def read(path: Path = BEST) -> Struct:
    weights = new_struct(WEIGHTS)
    with np.load(path) as stored:
        for name in stored:
            weights[name] = stored[name]
    return weights
