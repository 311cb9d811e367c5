"""The engine's values as chances of winning."""

import math

# The same value is surer late in the game. `gameportal calibrate` fits these two.
_STEEPNESS, _GROWTH = 4.2, 2.4
_USUAL_LENGTH = 30


def chance(value: float, pieces: int) -> float:
    """From 0 to 1, a draw counting half, with that many pieces on the board."""
    return curve(value, pieces, _STEEPNESS, _GROWTH)


def curve(value: float, pieces: int, steepness: float, growth: float) -> float:
    slope = steepness * math.exp(growth * min(pieces / _USUAL_LENGTH, 1) ** 3)
    return 1 / (1 + math.exp(-slope * value))
