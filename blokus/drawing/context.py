"""The context of `position.html`. What repeats is built here and cached, which is much faster."""

from functools import lru_cache
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from blokus import rules
from blokus.drawing import svg
from blokus.drawing.paths import corners, dots, outline
from blokus.drawing.shapes import NUMBER_OF, TRAY_SPAN
from blokus.rules import PIECES, Placement, State
from blokus.rules.board import BOARD
from blokus.rules.pieces import Orientation
from gameportal.core.rules import SEATS
from gameportal.games import Scene

Fits = tuple[tuple[Orientation, int], ...]


@lru_cache(maxsize=32)
def _fits(covered: tuple[int, int], used: tuple[int, int]) -> tuple[Fits, Fits]:
    """Shared by the viewers of one move."""
    state = State(covered=covered, used=used)
    return tuple(state.fits(0)), tuple(state.fits(1))


def draw(scene: Scene[State]) -> dict[str, Any]:
    state, fits = scene.view, _fits(scene.view.covered, scene.view.used)
    has_last = len(state.placed) > state.preset
    context: dict[str, Any] = {
        "pieces": mark_safe(svg.pieces(state, skip_last=has_last)),
        "trays": [_tray(scene, seat, fits[seat]) for seat in SEATS],
        "near": str(scene.near),
        "order": "".join([str(seat) for seat, _placement in state.placed]),
        "preset": str(state.preset),
        "hint": scene.hint,
        "hint_outline": scene.hint and outline(rules.parse(scene.hint).mask),
        "passed": "",
        "reach": [],
    }
    if has_last:
        seat, last = state.placed[-1]
        context["last"] = {"paint": mark_safe(svg.paint(seat)), "outline": outline(last.mask)}
    if state.passed is not None:
        is_own = scene.is_playing and state.passed == scene.near
        notice = (
            _("You have no move left, and pass.") if is_own else _("%(name)s has no move left.")
        )
        context["passed"] = notice % {"name": scene.names[state.passed]}
    if scene.is_playing:
        own = fits[scene.near]
        context["corners"] = dots(state.anchors(scene.near) & reach(own))
        context["fits"] = " ".join([f"{NUMBER_OF[t.mask]}:{origins:x}" for t, origins in own])
        context["taken"] = f"{state.occupied:x}"
        context["barred"] = f"{BOARD & ~state.free(scene.near):x}"
        context["is_first"] = not state.covered[scene.near]
        context["may_place"] = state.turn == scene.near
    if scene.is_replay:
        violet, orange = map(reach, fits)
        context["reach"] = [dots(violet & ~orange), dots(orange & ~violet), dots(violet & orange)]
    return context


def miniature(seat: int, placement: Placement) -> str:
    """For the move list: the piece as it lies, and its first square."""
    left, top = (
        (min(axis) + max(axis) - TRAY_SPAN) // 2
        for axis in zip(*corners(placement.mask), strict=True)
    )
    return mark_safe(
        f'<svg class="tiles-{seat}" viewBox="{left} {top} {TRAY_SPAN} {TRAY_SPAN}" '
        f'aria-hidden="true"><path d="{outline(placement.mask)}"/></svg>'
        f'<small aria-hidden="true">{rules.notate(placement).partition(",")[0]}</small>'
    )


def reach(fits: Fits) -> int:
    """The squares that some legal move covers."""
    squares = 0
    for turned, origins in fits:
        for bit in turned.bits:
            squares |= origins << bit
    return squares


def _tray(scene: Scene[State], seat: int, fits: Fits) -> dict[str, str]:
    is_near, fitting = seat == scene.near, frozenset([turned.piece for turned, _origins in fits])
    can_pick, used = is_near and scene.is_playing, scene.view.used[seat]
    return {
        "marks": f"{'near' if is_near else 'far'}{' own' * can_pick} tiles-{seat}",
        "role": "group" if can_pick else "img",
        "label": scene.names[seat] if can_pick else f"{scene.names[seat]}: {_piece_names(used)}",
        "places": _places(used, fitting, can_pick, get_language()),
    }


@lru_cache(maxsize=2048)
def _piece_names(used: int) -> str:
    return " ".join(piece.name for number, piece in enumerate(PIECES) if not used >> number & 1)


@lru_cache(maxsize=2048)
def _places(used: int, fitting: frozenset[int], can_pick: bool, language: str) -> str:
    """A used piece leaves a gap, so that the others stay where they were."""
    places = [
        "<i></i>" if used >> piece & 1 else _place(piece, piece in fitting, can_pick, language)
        for piece in reversed(range(len(PIECES)))
    ]
    return mark_safe("".join(places))


@lru_cache(maxsize=512)
def _place(piece: int, fits: bool, can_be_picked: bool, language: str) -> str:
    marks = "" if fits else ' class="stuck"'
    drawing = (
        f'<svg viewBox="0 0 {TRAY_SPAN} {TRAY_SPAN}"{marks}><use href="#piece-{piece}"/></svg>'
    )
    if not can_be_picked:
        return drawing
    label = _("Piece %(name)s, size %(size)d") % {
        "name": PIECES[piece].name,
        "size": PIECES[piece].size,
    }
    if not fits:
        label = _("%(piece)s, fits nowhere") % {"piece": label}
    button = '<button id="pick-{0}" data-piece="{0}" aria-label="{1}">{2}</button>'
    return format_html(button, piece, label, mark_safe(drawing))
