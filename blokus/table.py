"""The context of `position.html`. What repeats is built here and cached, which is much faster."""

import json
from functools import lru_cache
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from blokus import rules
from blokus.drawing import svg
from blokus.drawing.paths import dots, outline
from blokus.drawing.shapes import NUMBER_OF, TRAY_SPAN
from blokus.rules import PIECES, State
from blokus.rules.board import BOARD
from blokus.rules.pieces import Orientation
from blokus.rules.play import FAULTS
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
        "hint": scene.hint,
        "hint_outline": scene.hint and outline(rules.parse(scene.hint).mask),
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
        context["corners"] = dots(state.anchors(scene.near) & _reach(own))
        context["fits"] = " ".join([f"{NUMBER_OF[t.mask]}:{origins:x}" for t, origins in own])
        context["faults"] = _faults(state, scene.near)
    if scene.is_replay:
        violet, orange = map(_reach, fits)
        context["reach"] = [dots(violet & ~orange), dots(orange & ~violet), dots(violet & orange)]
    return context


def _reach(fits: Fits) -> int:
    """The squares that some legal move covers."""
    squares = 0
    for turned, origins in fits:
        for bit in turned.bits:
            squares |= origins << bit
    return squares


def _faults(state: State, seat: int) -> str:
    """Why a piece does not fit: the sentence of the first set of squares that it touches."""
    last_resort = "corner" if state.covered[seat] else "start"
    touched = {"overlap": state.occupied, "edge": BOARD & ~state.free(seat), last_resort: BOARD}
    return json.dumps([(f"{mask:x}", FAULTS[code].render(_)) for code, mask in touched.items()])


def _tray(scene: Scene[State], seat: int, fits: Fits) -> dict[str, str]:
    is_near, fitting = seat == scene.near, frozenset([turned.piece for turned, _origins in fits])
    can_pick = is_near and scene.is_playing
    return {
        "seat": str(seat),
        "edge": "near" if is_near else "far",
        "name": scene.names[seat],
        "places": _places(scene.view.used[seat], fitting, can_pick, get_language()),
    }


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
    label = _("Piece %(name)s, size %(size)d") % {
        "name": PIECES[piece].name,
        "size": PIECES[piece].size,
    }
    if not fits:
        label = _("%(piece)s, fits nowhere") % {"piece": label}
    drawing = mark_safe(
        f'<svg viewBox="0 0 {TRAY_SPAN} {TRAY_SPAN}"><use href="#piece-{piece}"/></svg>'
    )
    markup = (
        '<button id="pick-{0}" data-piece="{0}" class="{1}" aria-label="{2}">{3}</button>'
        if can_be_picked
        else '<span role="img" class="{1}" aria-label="{2}">{3}</span>'
    )
    return format_html(markup, piece, "" if fits else "stuck", label, drawing)
