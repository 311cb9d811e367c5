"""Line charts as SVG coordinates. The templates draw them."""

from collections.abc import Iterable, Sequence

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
