"""The fragment that is swapped into a table, for one viewer."""

from functools import lru_cache
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from gameportal.core.clock import epoch_milliseconds
from gameportal.core.rules import SEATS
from gameportal.display import phrases
from gameportal.display.buttons import buttons, offer_text
from gameportal.display.fragments import remembered
from gameportal.games import Scene
from gameportal.matches import clocks
from gameportal.matches.table import Table
from gameportal.models import Seat, Status

Context = dict[str, Any]


class PlayerLabel(NamedTuple):
    number: int
    side: str
    name: str
    has_account: bool
    is_person: bool
    rating: str
    change: str


_unpack = lru_cache(maxsize=16)(Table.unpack)


@lru_cache(maxsize=256)
def render_table(packed: str, seat: int | None, language: str) -> str:
    """Makes no query. All the spectators of one language share one call."""
    with translation.override(language):
        return render_to_string("display/table.html", live_context(_unpack(packed), seat))


def live_context(table: Table, seat: int | None) -> Context:
    match, names = table.match, names_at(table)
    is_playing = seat is not None and match.status == Status.PLAYING
    scene = Scene(
        table.game.rules.view(table.state, seat),
        names,
        near=seat or 0,
        is_playing=is_playing,
        hint=match.hint if seat == match.to_move else "",
    )
    context = _position(table, scene, table.state, match.ply, match.to_move)
    context |= _clocks(table, context["bars"]) | {
        "headline": _headline(table, seat, names),
        "is_own_turn": is_playing and seat == match.to_move,
        "is_thinking": table.computer_is_to_move or (is_playing and match.wants_hint),
    }
    if match.status == Status.OVER:
        context["ending"] = phrases.describe_ending(table.game, match.ending)
        context["offers_next_steps"] = True
        context["replay_url"] = match.get_absolute_url() if match.started_at else ""
    if match.rematch:
        route = ("match", []) if seat is None else ("seat", [1 - seat])
        context["rematch_url"] = reverse(route[0], args=[match.rematch, *route[1]])
    if seat is not None:
        offered = tuple(buttons(table, seat))
        context |= {
            "buttons": remembered("display/buttons.html", offered, translation.get_language()),
            "offer": offer_text(table, seat),
            "awaits_answer": bool(match.offer) and match.offered_by != seat,
        }
        if clocks.claimable_from(table, seat):
            context["claim_after"] = str(1000 * clocks.ABSENCE_TO_CLAIM.seconds)
    return context


def replay_context(table: Table, state: Any, ply: int, seen_by: int | None) -> Context:
    """A finished match's position as a seat saw it or, for None, with everything revealed."""
    game, names = table.game, names_at(table)
    view = game.rules.view(state, seen_by, reveal=seen_by is None)
    scene = Scene(view, names, near=seen_by or 0, is_replay=True)
    is_end = ply == table.match.ply
    context = _position(table, scene, state, ply, None if is_end else game.rules.to_move(state))
    if is_end:
        context["headline"] = phrases.result_text(table.match, names)
        context["ending"] = phrases.describe_ending(game, table.match.ending)
    else:
        context["headline"] = _("Move %(ply)d of %(last)d") % {"ply": ply, "last": table.match.ply}
    return context


def names_at(table: Table) -> tuple[str, str]:
    first, second = (phrases.seat_name(seat, table.match) for seat in table.seats)
    return first, second


def _position(table: Table, scene: Scene[Any], state: Any, ply: int, mover: int | None) -> Context:
    # Numbers are made strings here because a template takes far longer over one.
    match, game, scores = table.match, table.game, table.game.rules.scores(state)
    bars = [
        {
            "number": str(seat.number),
            "edge": "near" if seat.number == scene.near else "far",
            "player": _player(table, scene, seat),
            "score": str(scores[seat.number]),
            "is_to_move": seat.number == mover,
        }
        for seat in table.seats
    ]
    deed = game.last_deed(scene.view)
    return {
        "ply": str(ply),
        "version": str(match.version),
        "status": str(match.status),
        "bars": bars,
        "score_name": str(game.score_name),
        "deed": deed
        and {"seat": str(deed.seat), "name": scene.names[deed.seat], "text": deed.text},
        "position_template": f"{game.slug}/position.html",
        "position": game.draw(scene),
    }


def _player(table: Table, scene: Scene[Any], seat: Seat) -> str:
    label = PlayerLabel(
        seat.number,
        str(table.game.side_names[seat.number]),
        scene.names[seat.number],
        seat.has_account,
        bool(seat.player_id) and not scene.is_replay,
        phrases.rating_text(seat),
        phrases.change_text(seat),
    )
    return remembered("display/player.html", label, translation.get_language())


def _clocks(table: Table, bars: list[Context]) -> Context:
    match = table.match
    if not match.clock:
        return {}
    for seat in SEATS:
        if not table.seats[seat].level:
            bars[seat]["time_left"] = str(match.time_left[seat])
            bars[seat]["is_running"] = clocks.running(table) == seat
    context = {"clock_read_at": epoch_milliseconds(match.clock_read_at)}
    if match.status == Status.PLAYING and match.due_at and not match.is_under_way:
        context["abort_at"] = epoch_milliseconds(match.due_at)
    return context


def _headline(table: Table, seat: int | None, names: tuple[str, str]) -> str:
    match = table.match
    if match.to_move is None:
        return phrases.result_text(match, names, seat)
    if table.computer_is_to_move:
        return _("The computer is thinking")
    if seat == match.to_move:
        return _("Your turn")
    return _("%(name)s to play") % {"name": names[match.to_move]}
