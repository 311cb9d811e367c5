"""The context of `position.jinja`."""

from dataclasses import replace
from functools import lru_cache, reduce
from operator import and_
from typing import Any, NamedTuple

from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from blokus import rules
from blokus.drawing import marks, svg
from blokus.drawing.paths import corners, dots, outline
from blokus.drawing.shapes import NUMBER_OF, TRAY_SPAN
from blokus.drawing.spoken import piece_name
from blokus.rules import PIECES, Placement, State
from blokus.rules.board import BOARD
from blokus.rules.geography import covered_by
from blokus.rules.pieces import ORIENTATIONS, Orientation
from gameportal.core.rules import SEATS
from gameportal.games import Scene

Fits = tuple[tuple[Orientation, int], ...]


class Tray(NamedTuple):
    seat: int
    edge: str
    can_pick: bool
    label: str
    # Each piece's drawing, the largest first, or None once it is used.
    places: list[str | None]


@lru_cache(maxsize=32)
def _fits(covered: tuple[int, int], used: tuple[int, int]) -> tuple[Fits, Fits]:
    """Shared by the viewers of one move."""
    state = State(covered=covered, used=used)
    return tuple(state.fits(0)), tuple(state.fits(1))


def draw(scene: Scene[State]) -> dict[str, Any]:
    state, fits = scene.view, _fits(scene.view.covered, scene.view.used)
    has_last = len(state.placed) > state.preset
    free_corners = state.anchors(scene.near) & covered_by(fits[scene.near])
    context: dict[str, Any] = {
        "near": scene.near,
        "attributes": _attributes(scene, fits[scene.near], free_corners),
        "pieces": mark_safe(svg.pieces(state, skip_last=has_last)),
        "trays": [_tray(scene, seat, fits[seat]) for seat in SEATS],
        "hint": scene.hint and outline(rules.parse(scene.hint).mask),
        "marks": marks.drawn(scene.marks),
    }
    if has_last:
        seat, last = state.placed[-1]
        context["last"] = mark_safe(svg.paint(seat)), outline(last.mask)
    if state.passed is not None:
        is_own = scene.is_playing and state.passed == scene.near
        notice = (
            _("You have no move left, and pass.") if is_own else _("%(name)s has no move left.")
        )
        context["passed"] = notice % {"name": scene.names[state.passed]}
    if scene.is_playing:
        context["corners"] = dots(free_corners)
    if scene.is_replay:
        violet, orange = map(covered_by, fits)
        context["reach"] = [dots(violet & ~orange), dots(orange & ~violet), dots(violet & orange)]
    return context


def anywhere(state: State, seat: int) -> dict[str, Any]:
    """Replaces parts of `draw` for a set-up, where a piece may go on any empty squares."""
    empty, left = (
        BOARD & ~state.occupied,
        [t for t in ORIENTATIONS if state.has_piece(seat, t.piece)],
    )
    fits = tuple((turned, reduce(and_, (empty >> bit for bit in turned.bits))) for turned in left)
    scene = Scene(replace(state, turn=seat), ("", ""), seat, is_playing=True)
    attributes = _attributes(scene, fits, 0) | {"data-barred": "0"}
    return {"attributes": attributes, "corners": "", "trays": [_tray(scene, seat, fits)]}


def _attributes(scene: Scene[State], fits: Fits, free_corners: int) -> dict[str, Any]:
    """What the board's scripts read, so that they need no rules of their own."""
    state, near = scene.view, scene.near
    everyones = {
        "data-near": near,
        "data-order": "".join([str(seat) for seat, _placement in state.placed]),
        "data-preset": state.preset,
        "data-hint": scene.hint,
        "data-covered": " ".join([f"{squares:x}" for squares in state.covered]),
        "data-last": f"{state.placed[-1][1].mask if len(state.placed) > state.preset else 0:x}",
        "data-corners": f"{free_corners:x}",
    }
    if not scene.is_playing:
        return everyones | dict.fromkeys(("data-fits", "data-taken", "data-barred"), "")
    return everyones | {
        "data-fits": " ".join([f"{NUMBER_OF[turned.mask]}:{at:x}" for turned, at in fits]),
        "data-taken": f"{state.occupied:x}",
        "data-barred": f"{BOARD & ~state.free(near):x}",
        "data-first": None if state.covered[near] else "",
        "data-may-place": "" if state.turn == near else None,
    }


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


def _tray(scene: Scene[State], seat: int, fits: Fits) -> Tray:
    is_near, fitting = seat == scene.near, {turned.piece for turned, _origins in fits}
    can_pick, label, language = is_near and scene.is_playing, scene.names[seat], get_language()
    left = [piece for piece in range(len(PIECES)) if scene.view.has_piece(seat, piece)]
    marked = marks.marked_pieces(scene.marks) if is_near and scene.marks else ()
    drawings = {
        piece: _in_tray(piece, piece in fitting, piece in marked, can_pick, language)
        for piece in left
    }
    if not can_pick:
        label += ": " + " ".join([PIECES[piece].name for piece in left])
    places = [drawings.get(piece) for piece in reversed(range(len(PIECES)))]
    return Tray(seat, "near" if is_near else "far", can_pick, label, places)


@lru_cache(maxsize=512)
def _in_tray(piece: int, fits: bool, is_marked: bool, can_be_picked: bool, language: str) -> str:
    """There are few, so each is drawn once for the active `language`."""
    looks = " ".join(["stuck"] * (not fits) + ["marked"] * is_marked)
    marked = looks and f' class="{looks}"'
    drawing = (
        f'<svg viewBox="0 0 {TRAY_SPAN} {TRAY_SPAN}" data-of="{piece}" aria-hidden="true"{marked}>'
        f'<use href="#piece-{piece}"/></svg>'
    )
    if not can_be_picked:
        return mark_safe(drawing)
    label = piece_name(piece)
    if not fits:
        label = _("%(piece)s, fits nowhere") % {"piece": label}
    button = '<button id="pick-{0}" data-piece="{0}" aria-label="{1}">{2}</button>'
    return format_html(button, piece, label, mark_safe(drawing))
