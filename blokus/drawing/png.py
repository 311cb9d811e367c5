"""The preview of a link. Chat programs do not show SVG."""

from io import BytesIO

from PIL import Image, ImageDraw

from blokus.drawing.paths import SPAN, UNIT, corners, top_left
from blokus.drawing.svg import COLOURS, GRID, PAPER
from blokus.rules import State

_SCALE = 4


def picture(state: State) -> bytes:
    side, square = SPAN * _SCALE, UNIT * _SCALE
    image = Image.new("RGB", (side, side), PAPER)
    pen = ImageDraw.Draw(image)
    for at in range(square, side, square):
        pen.line([(at, 0), (at, side)], GRID, 2)
        pen.line([(0, at), (side, at)], GRID, 2)
    for seat, placement in state.placed:
        light, body, rim = COLOURS[seat]
        around = [(x * _SCALE, y * _SCALE) for x, y in corners(placement.mask)]
        pen.polygon(around, body)
        for x, y in map(top_left, placement.cells):
            left, top = x * _SCALE + 5, y * _SCALE + 5
            pen.rounded_rectangle(
                (left, top, left + square - 10, top + square - 10), 5, None, light, 2
            )
        pen.line([*around, *around[:2]], rim, 3, "curve")
    content = BytesIO()
    image.save(content, "PNG")
    return content.getvalue()
