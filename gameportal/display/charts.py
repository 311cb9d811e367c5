"""Line charts as SVG coordinates. The templates draw them."""

from collections.abc import Iterable, Sequence
from typing import Any

WIDTH, HEIGHT = 300, 100


def plot(values: Sequence[float], low: float, high: float, steps: int) -> str:
    """The `points` of a polyline that has room for `steps` steps."""
    return " ".join(
        f"{WIDTH * index / max(steps, 1):.1f},{HEIGHT * (high - value) / (high - low):.1f}"
        for index, value in enumerate(values)
    )


def marks(points: str, indexes: Iterable[int]) -> str:
    """A path that puts a dot on some of a line's points."""
    each = points.split()
    return "".join(f"M{each[index]}h0" for index in indexes)


def graph(values: Sequence[float], low: float | None = None) -> dict[str, Any] | None:
    """The context of `display/chart.html`, for two values or more."""
    if len(values) < 2:
        return None
    low = min(values) if low is None else low
    high = max(*values, low + 1)
    return {"points": plot(values, low, high, len(values) - 1), "low": low, "high": high}
