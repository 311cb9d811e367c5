"""The fragment that is swapped into a table, for one viewer."""

from functools import lru_cache
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from gameportal.core.clock import epoch_milliseconds
from gameportal.core.rules import SEATS
from gameportal.display import buttons, results, wording
from gameportal.display.fragments import remembered
from gameportal.games import MoveDescription, Scene
from gameportal.matches import clocks, policies
from gameportal.matches.table import Table
from gameportal.models import Seat, Status

Context = dict[str, Any]
# A template takes many times longer over a name that is missing than over an empty one.
_SELDOM = dict.fromkeys(
    ("result", "ending", "first_action_by", "offer", "claim_after", "claim_at"), ""
)


class PlayerLabel(NamedTuple):
    number: int
    side: str
    name: str
    username: str
    shows_presence: bool
    rating: str
    change: str


class Line(NamedTuple):
    """One action in the move list. In a replay it links to the position that it led to."""

    description: MoveDescription
    name: str
    other_name: str
    ply: int = 0
    url: str = ""


_unpack = lru_cache(maxsize=16)(Table.unpack)


def holder_of(packed: str, seat: int) -> int | None:
    return _unpack(packed).seats[seat].player_id


@lru_cache(maxsize=256)
def render_table(packed: str, seat: int | None, language: str) -> str:
    """Makes no query. All the spectators of one language share one call."""
    with translation.override(language):
        return render_to_string("display/table.html", live_context(_unpack(packed), seat))


def live_context(table: Table, seat: int | None) -> Context:
    match, game, names = table.match, table.game, names_at(table)
    is_playing = seat is not None and match.status == Status.PLAYING
    follows_turn = is_playing and policies.of(match).shares_device
    seat = match.to_move if follows_turn else seat
    scene = Scene(
        table.view_for(seat),
        names,
        near=seat or 0,
        is_playing=is_playing,
        hint=match.hint if seat == match.to_move else "",
    )
    context = _position(table, scene, table.state, match.ply, match.to_move)
    context |= _clocks(table, context["bars"]) | {
        "is_own_turn": is_playing and seat == match.to_move,
        "is_thinking": table.computer_is_to_move or (is_playing and match.wants_hint),
        "is_rated": match.rated,
        "withheld_for": match.withheld_for if table.computer_is_to_move else "",
        "curtain_for": names[scene.near] if follows_turn and game.has_secrets else "",
    }
    reader = list_reader(table, seat)
    view = scene.view if reader == seat else table.view_for(reader)
    context["latest"] = _latest(game.describe_last_move(view), names)
    if match.status == Status.OVER:
        context["result"] = results.result(table, names, seat)
        context["next"] = results.next_steps(table, seat)
    else:
        context["headline"] = _headline(table, None if follows_turn else seat, names)
    if seat is not None:
        context["allowed"] = " ".join(buttons.allowed(table, seat))
        if match.offer:
            offer = buttons.shown_offer(table, seat, names)
            if context["curtain_for"] and offer.answerer is not None:
                context["curtain_for"] = names[offer.answerer]
            context["offer"] = remembered("display/offer.html", offer, translation.get_language())
        context |= _claim(table, seat)
    return context


def replay_context(table: Table, state: Any, ply: int, seen_by: int | None, near: int) -> Context:
    """A finished match's position as a seat saw it or, for None, with everything revealed."""
    game, names = table.game, names_at(table)
    view = game.rules.view(state, seen_by, reveal=seen_by is None)
    scene = Scene(view, names, near=near, is_replay=True)
    is_end = ply == table.match.ply
    context = _position(table, scene, state, ply, None if is_end else game.rules.to_move(state))
    context["latest"] = _latest(game.describe_last_move(view), names)
    if is_end:
        result = results.result(table, names, None)
        context |= {"headline": result.headline, "ending": result.detail}
    else:
        context["headline"] = _("Move %(ply)d of %(last)d") % {"ply": ply, "last": table.match.ply}
    return context


def names_at(table: Table) -> tuple[str, str]:
    first, second = (wording.seat_name(seat, table.match) for seat in table.seats)
    return first, second


def list_reader(table: Table, seat: int | None) -> int | None:
    """Two who share a device share its move list, so it tells what a spectator would know."""
    return None if policies.of(table.match).shares_device else seat


def lines(table: Table, views: list[Any]) -> list[Line]:
    """`views` has the position at the start, and after each action."""
    names, descriptions = (
        names_at(table),
        enumerate(map(table.game.describe_last_move, views[1:]), 1),
    )
    return [Line(d, names[d.seat], names[1 - d.seat], ply) for ply, d in descriptions if d]


def _latest(description: MoveDescription | None, names: tuple[str, str]) -> str:
    if description is None:
        return ""
    line = Line(description, names[description.seat], names[1 - description.seat])
    return remembered("display/line.html", line, translation.get_language())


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
    return _SELDOM | {
        "ply": str(ply),
        "version": str(match.version),
        "status": str(match.status),
        "near": str(scene.near),
        "bars": bars,
        "score_name": str(game.score_name),
        "position_template": f"{game.slug}/position.html",
        "position": game.draw(scene),
    }


def _player(table: Table, scene: Scene[Any], seat: Seat) -> str:
    is_remote = not policies.of(table.match).shares_device
    label = PlayerLabel(
        seat.number,
        str(table.game.side_names[seat.number]),
        scene.names[seat.number],
        seat.name if is_remote and seat.has_account else "",
        is_remote and bool(seat.player_id) and not scene.is_replay,
        wording.rating_text(seat) if is_remote else "",
        wording.change_text(seat),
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
        context["first_action_by"] = epoch_milliseconds(match.due_at)
    return context


def _claim(table: Table, seat: int) -> Context:
    """With a clock it hangs on the opponent's absence, which the page follows by itself."""
    if not (moment := clocks.claimable_from(table, seat)):
        return {}
    if table.match.clock:
        return {"claim_after": str(1000 * clocks.ABSENCE_TO_CLAIM.seconds)}
    return {"claim_at": epoch_milliseconds(moment)}


def _headline(table: Table, seat: int | None, names: tuple[str, str]) -> str:
    match = table.match
    if match.to_move is None:
        return wording.result_text(match, names, seat)
    if table.computer_is_to_move:
        return _("Thinking")
    if seat == match.to_move:
        return _("Your turn")
    return _("%(name)s to play") % {"name": names[match.to_move]}
