"""Shares a game's thinking time among its moves."""

# By the number of pieces that the mover has placed. The first move is much like any good one,
# and the solver answers the last ones at once.
_IMPORTANCE = (0.4, 0.9, 1.3, 1.5, 1.5, 1.5, 1.4, 1.3, 1.1, 0.9, 0.6, 0.3, 0.15, 0.1, 0.05)
_USUAL_MOVES = 16
_MOST, _LEAST = 4.0, 0.05


class Allowance:
    """Time that one move leaves unused goes to the later ones."""

    def __init__(self, mean_seconds: float) -> None:
        self._mean = mean_seconds
        self._left: float | None = None

    def seconds_for(self, pieces_placed: int) -> float:
        if self._left is None:
            self._left = self._mean * max(_USUAL_MOVES - pieces_placed, 1)
        to_come = _IMPORTANCE[min(pieces_placed, len(_IMPORTANCE) - 1) :]
        share = self._left * to_come[0] / sum(to_come)
        return min(max(share, _LEAST * self._mean), _MOST * self._mean)

    def spend(self, seconds: float) -> None:
        self._left = (self._left or 0) - seconds
