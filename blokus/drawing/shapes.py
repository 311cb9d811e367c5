"""The 91 orientations as the browser gets them, so that it needs no geometry of its own."""

from collections.abc import Callable
from typing import Any

from blokus.drawing.paths import SPAN, UNIT, outline
from blokus.rules.board import Cell, cells_of
from blokus.rules.pieces import ORIENTATIONS, Orientation, shape_of

NUMBER_OF = {turned.mask: number for number, turned in enumerate(ORIENTATIONS)}
TRAY_SPAN = 54


def _moved(turned: Orientation, move: Callable[[int, int], Cell]) -> int:
    return NUMBER_OF[shape_of(move(x, y) for x, y in cells_of(turned.mask))]


def centring(turned: Orientation) -> str:
    """Moves the piece from the board's bottom left corner to the middle of its place in a tray."""
    width, height = (UNIT * (max(axis) + 1) for axis in zip(*cells_of(turned.mask), strict=True))
    return f"translate({(TRAY_SPAN - width) // 2} {(TRAY_SPAN + height) // 2 - SPAN})"


SHAPES: list[dict[str, Any]] = [
    {
        "piece": turned.piece,
        "cells": cells_of(turned.mask),
        "path": outline(turned.mask),
        "centring": centring(turned),
        "right": _moved(turned, lambda x, y: (y, -x)),
        "left": _moved(turned, lambda x, y: (-y, x)),
        "flipped": _moved(turned, lambda x, y: (-x, y)),
    }
    for turned in ORIENTATIONS
]
