"""Pictures of a position, and playing on from a position."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from accounts.players import among_friends, player_id
from blokus import rules
from blokus.drawing import png, svg
from gameportal.core.rules import SEATS
from gameportal.core.text import Text, UserError
from gameportal.lobby.forms import NewMatchForm
from gameportal.match_pages.replay import state_at
from gameportal.matches import fair_play, opening
from gameportal.matches.table import Table
from gameportal.web import downloads, throttle
from gameportal.web.shortcuts import cleaned, go_to


def _table(code: str) -> Table:
    if (table := Table.read(code)).match.game != "blokus":
        raise Http404
    return table


def finished_table(code: str) -> Table:
    table = _table(code)
    fair_play.require_over(table.match)
    return table


@require_safe
def position_svg(request: HttpRequest, code: str, ply: int) -> HttpResponse:
    picture = svg.picture(state_at(_table(code).history(), ply))
    return downloads.download(picture, f"blokus-{code}-{ply}.svg", "image/svg+xml")


@require_safe
def position_png(request: HttpRequest, code: str, ply: int) -> HttpResponse:
    return HttpResponse(png.picture(state_at(_table(code).history(), ply)), "image/png")


@require_POST
def play_from(request: HttpRequest, code: str, ply: int) -> HttpResponse:
    """The person takes the side that is to move. With `side=own`, one who played the match goes
    back to their own last turn, and so does anyone from a position in which nobody can move."""
    table = finished_table(code)
    history = table.history()
    state = state_at(history, ply)
    own = [s.number for s in table.seats if s.player_id and s.player_id == player_id(request)]
    sides = own if own and request.POST.get("side") == "own" else SEATS
    turns = [*reversed(history[: ply + 1]), *history[ply:]]
    state = next((earlier for earlier in turns if earlier.turn in sides), state)
    if state.turn is None:
        raise UserError("over", Text("Nobody can move here. Step back first."))
    chosen = cleaned(NewMatchForm(table.game, request.POST))
    throttle.limit_hourly(request, "new_matches")
    player = among_friends(request, chosen["name"])
    fair_play.check(table.game, state, fair_play.Asker(player.pk))
    setup = {"placed": rules.dump(state)["placed"], "turn": state.turn} if state.placed else {}
    new = opening.create(
        table.game,
        player,
        state.turn,
        chosen["level"],
        opening.Terms(setup=setup, origin="position" if setup else ""),
    )
    return go_to(request, new.match.seat_url(state.turn))
