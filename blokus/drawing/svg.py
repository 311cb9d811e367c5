"""The board and its pieces as SVG. A stylesheet may recolour it, but none is needed."""

from functools import lru_cache

from blokus.drawing.paths import SPAN, UNIT, outline, top_left
from blokus.rules import State
from blokus.rules.board import SIZE, START_CELLS

# For violet and for orange: the light, the body and the rim of a tile.
COLOURS = (("#a98bff", "#7443e0", "#38197f"), ("#ffc27a", "#f5851c", "#8f4200"))
PAPER, GRID, INK = "#f1ede4", "#d5cfc1", "#77705f"
# Shown on request, so that the two sides differ by more than colour.
_PATTERNS = ('<circle cx="5" cy="5" r="1.5"/>', '<path d="M2.4 6.6l4.2-4.2 1 1-4.2 4.2z"/>')


def _tiles(seat: int) -> str:
    light, body, rim = COLOURS[seat]
    return (
        f'<linearGradient id="gloss-{seat}" x2=".8" y2="1"><stop stop-color="{light}"/>'
        f'<stop offset=".75" stop-color="{body}"/></linearGradient>'
        f'<pattern id="tiles-{seat}" width="10" height="10" patternUnits="userSpaceOnUse">'
        f'<path d="M0 0h10v10H0z" fill="{body}"/>'
        f'<rect x=".9" y=".9" width="8.2" height="8.2" rx="1.4" fill="url(#gloss-{seat})" '
        f'stroke="{rim}" stroke-opacity=".28" stroke-width=".4"/>'
        '<path d="M2 4V3q0-1 1-1h2.6" fill="none" stroke="#fff" stroke-opacity=".55" '
        'stroke-width=".6" stroke-linecap="round"/>'
        f'<g class="tile-pattern" display="none" fill="{rim if seat else "#fff"}">'
        f"{_PATTERNS[seat]}</g></pattern>"
    )


def _empty_board() -> str:
    lines = "".join(f"M{at} 0v{SPAN}M0 {at}h{SPAN}" for at in range(UNIT, SPAN, UNIT))
    starts = "".join(
        f'<circle cx="{x + 5}" cy="{y + 5}" r="2.8"/>' for x, y in map(top_left, START_CELLS)
    )
    labels = "".join(
        f'<text x="{UNIT * n + 8.2}" y="{SPAN - 1}">{chr(ord("a") + n)}</text>'
        f'<text x="2.3" y="{SPAN - UNIT * n - 6.8:.1f}">{n + 1}</text>'
        for n in range(SIZE)
    )
    return (
        f'<rect class="paper" width="{SPAN}" height="{SPAN}" fill="{PAPER}"/>'
        f'<path class="grid" d="{lines}" stroke="{GRID}" stroke-width=".45"/>'
        f'<g class="starts" fill="none" stroke="{INK}" stroke-width=".8">{starts}</g>'
        f'<g class="labels" fill="{INK}" font-size="2.7" font-family="sans-serif" '
        f'text-anchor="middle">{labels}</g>'
    )


DEFINITIONS = f'{_tiles(0)}{_tiles(1)}<g id="empty-board">{_empty_board()}</g>'


def paint(seat: int) -> str:
    return (
        f'fill="url(#tiles-{seat})" stroke="{COLOURS[seat][2]}" stroke-width=".7" '
        'stroke-linejoin="round"'
    )


@lru_cache(maxsize=16384)
def _path(mask: int) -> str:
    return f'<path d="{outline(mask)}"/>'


def pieces(state: State, *, skip_last: bool = False) -> str:
    """One path for each piece: a loop over 196 squares would cost forty times as much."""
    placed = state.placed[:-1] if skip_last else state.placed
    return "".join(
        f"<g {paint(seat)}>{''.join([_path(p.mask) for owner, p in placed if owner == seat])}</g>"
        for seat in (0, 1)
    )


def picture(state: State) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SPAN} {SPAN}" width="560" '
        f'height="560" role="img"><title>Blokus Duo</title><defs>{DEFINITIONS}</defs>'
        f'<use href="#empty-board"/>{pieces(state)}</svg>'
    )
