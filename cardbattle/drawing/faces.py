"""Playing cards as SVG, 50 units by 70. A stylesheet may recolour them, but none is needed."""

from functools import cache

from cardbattle.rules import Card

_RED, _BLACK, _GOLD = "#c4162a", "#1c1c24", "#e3b23c"
# Each suit's sign, in a box from -10 to 10.
_SIGNS = {
    "S": "M0-10C-2-6-9-2-9 2.5c0 4.5 5.5 5.5 8 2C-1.2 7-2 8.8-3.5 10h7C2 8.8 1.2 7 1 4.5"
    "c2.5 3.5 8 2.5 8-2C9-2 2-6 0-10z",
    "H": "M0 9.5C-2 5.5-9.5 1-9.5-4c0-6 8-7.5 9.5-1.2C1.5-11.5 9.5-10 9.5-4C9.5 1 2 5.5 0 9.5z",
    "D": "M0-10Q3-4.5 8 0Q3 4.5 0 10Q-3 4.5-8 0Q-3-4.5 0-10z",
    "C": "M-2.6-1.8a4.6 4.6 0 1 1 5.2 0a4.6 4.6 0 1 1-1.6 6.3C1.2 7 2 8.8 3.5 10h-7"
    "C-2 8.8-1.2 7-1 4.5a4.6 4.6 0 1 1-1.6-6.3z",
}
# The pips of the upper half, which the lower half mirrors, and those on or near the middle line.
_CORNERS = ((-1, -3), (1, -3))
_PIPS: dict[int, tuple[tuple[tuple[int, float], ...], tuple[tuple[int, float], ...]]] = {
    2: (((0, -3),), ()),
    3: (((0, -3),), ((0, 0),)),
    4: (_CORNERS, ()),
    5: (_CORNERS, ((0, 0),)),
    6: (_CORNERS, ((-1, 0), (1, 0))),
    7: (_CORNERS, ((-1, 0), (1, 0), (0, -1.5))),
    8: ((*_CORNERS, (0, -1.5)), ((-1, 0), (1, 0))),
    9: ((*_CORNERS, (-1, -1), (1, -1)), ((0, 0),)),
    10: ((*_CORNERS, (-1, -1), (1, -1), (0, -2)), ()),
}
_HEADS = {
    11: '<path d="M-6-15q1-6 8-5t4 5z"/>'
    f'<path d="M3-19q4-5 8-4q-1 4-6 6z" fill="{_GOLD}"/><path d="M-6-15v6h2v-6zM6-15v6h-2v-6z"/>',
    12: '<path d="M-4.5-16q-4 5-3 11h4zM4.5-16q4 5 3 11h-4z"/>'
    f'<path d="M-5-15.5l-.5-4l3 1.5L0-22l2.5 4l3-1.5l-.5 4z" fill="{_GOLD}"/>',
    13: '<path d="M-4.5-11q4.5 3 9 0q0 6-4.5 7.5q-4.5-1.5-4.5-7.5z" fill="#b9b4ab"/>'
    f'<path d="M-5.5-15l-1.5-7l4 3l3-4l3 4l4-3l-1.5 7z" fill="{_GOLD}"/>',
}
_BODY = (
    f'<path d="M-11 0q0-7 11-8q11 1 11 8z"/><path d="M-4-7.5l4 7.5l4-7.5z" fill="{_GOLD}"/>'
    '<circle cy="-12" r="4.7" fill="#f6d7b4"/>'
    f'<path d="M-1.8-12.5h0M1.8-12.5h0" stroke="{_BLACK}" stroke-linecap="round"/>'
)


def _back(name: str, colour: str, motif: str) -> str:
    return (
        f'<g id="back-{name}"><rect x=".5" y=".5" width="49" height="69" rx="4.5" fill="#f7f3ea" '
        f'stroke="#0005"/><rect x="3" y="3" width="44" height="64" rx="2.5" fill="{colour}"/>'
        f"{motif}</g>"
    )


_BRICKS = "".join(
    f"M3 {11 + 8 * row}h44" * (row < 7)
    + "".join(
        f"M{x} {3 + 8 * row}v8" for x in ((14, 25, 36) if row % 2 else (8.5, 19.5, 30.5, 41.5))
    )
    for row in range(8)
)
DEFINITIONS = "".join(
    [
        *(f'<path id="suit-{suit}" d="{path}"/>' for suit, path in _SIGNS.items()),
        _back("barrier", "#8a5226", f'<path d="{_BRICKS}" stroke="#d9ae7c" stroke-width=".9"/>'),
        _back(
            "defence",
            "#15151b",
            '<circle cx="25" cy="35" r="13" fill="none" stroke="#c9ccd6" stroke-width="1.6"/>'
            '<circle cx="25" cy="35" r="4" fill="#c9ccd6"/>'
            '<path d="M25 22v26M12 35h26" stroke="#c9ccd6" stroke-width=".8"/>',
        ),
        _back(
            "hand",
            "#2c4f9e",
            '<path d="M25 10l16 25l-16 25L9 35zM25 21l9 14l-9 14l-9-14z" fill="none" '
            'stroke="#a9c0f2" stroke-width="1.2"/>',
        ),
    ]
)


def back(name: str) -> str:
    """`name` is barrier, defence or hand."""
    return f'<use href="#back-{name}"/>'


@cache
def face(card: Card) -> str:
    def sign(x: float, y: float, scale: float) -> str:
        return f'<use href="#suit-{card.suit}" transform="translate({x:g} {y:g}) scale({scale})"/>'

    def pips(places: tuple[tuple[int, float], ...]) -> str:
        return "".join(sign(7.5 * column, 5.6 * row, 0.44) for column, row in places)

    squeeze = ' textLength="12" lengthAdjust="spacingAndGlyphs"' if card.value == 10 else ""
    half = f'<text x="-17.5" y="-22"{squeeze}>{card.rank}</text>{sign(-18, -15.5, 0.4)}'
    frame = middle = ""
    if card.value in _PIPS:
        half, middle = half + pips(_PIPS[card.value][0]), pips(_PIPS[card.value][1])
    elif card.value in _HEADS:
        half += _BODY + _HEADS[card.value]
        frame = (
            f'<rect x="-12" y="-25" width="24" height="50" rx="2" fill="#fbf1d6" stroke="{_GOLD}"/>'
        )
    else:
        middle = sign(0, 0, 1.15)
    return (
        '<rect x=".5" y=".5" width="49" height="69" rx="4.5" fill="#fffdf8" stroke="#0005"/>'
        f'<g class="suit-{card.suit}" fill="{_RED if card.suit in "DH" else _BLACK}" '
        'transform="translate(25 35)" font-family="Georgia,serif" font-size="12.5" '
        f'font-weight="700" text-anchor="middle">{frame}{half}<g transform="rotate(180)">{half}</g>'
        f"{middle}</g>"
    )
