"""The fragment that is swapped into a table, for one viewer."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from django.utils import translation
from django.utils.translation import gettext as _

from gameportal.core.clock import epoch_milliseconds
from gameportal.display import buttons, jinja, results, wording
from gameportal.games import MoveDescription, Scene
from gameportal.matches import clocks, policies
from gameportal.matches.table import Table
from gameportal.models import Seat, Status

Context = dict[str, Any]


class Bar(NamedTuple):
    """A player's name, score and clock."""

    seat: int
    edge: str
    side: str
    name: str
    username: str
    is_computer: bool
    shows_presence: bool
    rating: str
    change: str
    score: int
    is_to_move: bool
    time_left: int | None
    is_running: bool


class Line(NamedTuple):
    """One action in the move list. In a replay it links to the position that it led to."""

    description: MoveDescription
    name: str
    other_name: str
    ply: int = 0
    url: str = ""


@lru_cache(maxsize=64)
def render_table(table: Table, seat: int | None, language: str) -> str:
    """Makes no query. All the spectators of one language share one call."""
    with translation.override(language):
        return jinja.render("display/table.jinja", live_context(table, seat))


def live_context(table: Table, seat: int | None) -> Context:
    match, game, names = table.match, table.game, names_at(table)
    is_playing = seat is not None and match.status == Status.PLAYING
    follows_turn = is_playing and policies.of(match).shares_device
    seat = match.to_move if follows_turn else seat
    scene, idea = Scene(table.view_for(seat), names, near=seat or 0, is_playing=is_playing), ""
    if match.hint and seat == match.to_move:
        scene, idea = _with_hint(table, scene)
    context = _position(table, scene, table.state, match.ply, match.to_move)
    allowed = [] if seat is None else buttons.allowed(table, seat)
    context["attributes"] |= {
        "data-clock-read-at": epoch_milliseconds(match.clock_read_at) if match.clock else "",
        "data-allowed": " ".join(allowed),
        "data-rated": "" if match.rated else None,
        "data-own-turn": "" if is_playing and seat == match.to_move else None,
    }
    context |= {
        "allowed": allowed,
        "idea": idea,
        "is_thinking": table.computer_is_to_move or (is_playing and match.wants_hint),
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
    context["deadline"] = match.deadline
    if match.is_live and match.status == Status.PLAYING and match.due_at and not match.is_under_way:
        context["first_action_by"] = epoch_milliseconds(match.due_at)
    if seat is not None:
        context["attributes"] |= _claim(table, seat)
        if match.offer:
            context["offer"] = offer = buttons.shown_offer(table, seat, names)
            if context["curtain_for"] and offer.answerer is not None:
                context["curtain_for"] = names[offer.answerer]
    return context


def _with_hint(table: Table, scene: Scene[Any]) -> tuple[Scene[Any], str]:
    """First its idea, if the coach can name one, and then the action."""
    match, coach = table.match, table.game.coach
    point = coach and coach.point_of(scene.view, coach.rules.parse(match.hint))
    if not (coach and point) or match.hint_is_shown:
        return replace(scene, hint=match.hint), ""
    return replace(scene, marks=point.marks), coach.describe_hint(point)


def replay_context(table: Table, state: Any, ply: int, seen_by: int | None, near: int) -> Context:
    """A finished match's position as a seat saw it or, for None, with everything revealed."""
    game, names = table.game, names_at(table)
    view = game.rules.view(state, seen_by, reveal=seen_by is None)
    scene = Scene(view, names, near=near, is_replay=True)
    is_end = ply == table.match.ply
    context = _position(table, scene, state, ply, None if is_end else game.rules.to_move(state))
    context["latest"] = _latest(game.describe_last_move(view), names)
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
    names = names_at(table)
    descriptions = enumerate(map(table.game.describe_last_move, views[1:]), 1)
    return [Line(d, names[d.seat], names[1 - d.seat], ply) for ply, d in descriptions if d]


def _latest(description: MoveDescription | None, names: tuple[str, str]) -> list[Line]:
    if description is None:
        return []
    return [Line(description, names[description.seat], names[1 - description.seat])]


def _position(table: Table, scene: Scene[Any], state: Any, ply: int, mover: int | None) -> Context:
    match, game = table.match, table.game
    scores = game.points(scene.view) or game.rules.scores(state)
    return {
        "game": game,
        "attributes": {
            "data-ply": ply,
            "data-status": match.status,
            "data-version": match.version,
            "data-near": scene.near,
        },
        "bars": [_bar(table, scene, seat, scores[seat.number], mover) for seat in table.seats],
        "position": game.draw(scene),
    }


def _bar(table: Table, scene: Scene[Any], seat: Seat, score: int, mover: int | None) -> Bar:
    is_remote = not policies.of(table.match).shares_device
    has_clock = table.match.clock and not seat.level and not scene.is_replay
    return Bar(
        seat=seat.number,
        edge="near" if seat.number == scene.near else "far",
        side=str(table.game.side_names[seat.number]),
        name=scene.names[seat.number],
        username=seat.name if is_remote and seat.has_account else "",
        is_computer=bool(seat.level),
        shows_presence=is_remote and bool(seat.player_id) and not scene.is_replay,
        rating=wording.rating_text(seat) if is_remote else "",
        change=wording.change_text(seat),
        score=score,
        is_to_move=seat.number == mover,
        time_left=table.match.time_left[seat.number] if has_clock else None,
        is_running=clocks.running(table) == seat.number,
    )


def _claim(table: Table, seat: int) -> Context:
    """With a clock it hangs on the opponent's absence, which the page follows by itself."""
    if not (moment := clocks.claimable_from(table, seat)):
        return {}
    if table.match.clock:
        return {"data-claim-after": 1000 * clocks.ABSENCE_TO_CLAIM.seconds}
    return {"data-claim-at": epoch_milliseconds(moment)}


def _headline(table: Table, seat: int | None, names: tuple[str, str]) -> str:
    match = table.match
    if match.to_move is None:
        return wording.result_text(match, names, seat)
    if table.computer_is_to_move:
        return _("Thinking")
    if seat == match.to_move:
        return _("Your turn")
    if seat is not None:
        return _("Their turn")
    return _("%(name)s to play") % {"name": names[match.to_move]}
