"""Line charts as SVG coordinates. The templates draw them."""

from collections.abc import Sequence

WIDTH, HEIGHT = 300, 100


def plot(values: Sequence[float], low: float, high: float, steps: int) -> str:
    """The `points` of a polyline that has room for `steps` steps."""
    return " ".join(
        f"{WIDTH * index / max(steps, 1):.1f},{HEIGHT * (high - value) / (high - low):.1f}"
        for index, value in enumerate(values)
    )
