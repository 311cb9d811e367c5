"""Pictures of a position, reviews, and playing on from a position."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.players import ensure_player
from blokus import reviews, rules
from blokus.drawing import png, svg
from blokus.drawing.paths import outline
from blokus.models import Review
from gameportal.core.rules import SEATS
from gameportal.core.text import Text, UserError
from gameportal.display.charts import WIDTH, plot
from gameportal.display.tables import names_at
from gameportal.lobby.forms import NewMatchForm
from gameportal.matches import fair_play, opening
from gameportal.matches.table import Table
from gameportal.tables.replay import state_at
from gameportal.web import downloads, throttle
from gameportal.web.shortcuts import cleaned, go_to


def _table(code: str) -> Table:
    if (table := Table.read(code)).match.game != "blokus":
        raise Http404
    return table


def _finished_table(code: str) -> Table:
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
    """The person takes the side that is to move."""
    table = _finished_table(code)
    state = state_at(table.history(), ply)
    if state.turn is None:
        raise UserError("over", Text("Nobody can move here. Step back first."))
    chosen = cleaned(NewMatchForm(table.game, request.POST))
    throttle.limit_hourly(request, "new_matches")
    player = ensure_player(request, chosen["name"])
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


@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest, code: str) -> HttpResponse:
    table = _finished_table(code)
    if request.method == "POST":
        throttle.limit_hourly(request, "reviews")
        reviews.request(table, ensure_player(request))
    stored = Review.objects.filter(match=table.match.pk).first()
    context: dict[str, object] = {"match": table.match, "review": stored}
    if stored and stored.is_done:
        context |= _findings(table, stored)
    return render(request, "blokus/review.html", context)


def _findings(table: Table, review: Review) -> dict[str, object]:
    found = reviews.mistakes(review, table.history())
    values = [value for value, _best in review.opinions]
    return {
        "points": plot(values, -1, 1, table.match.ply),
        "step": f"{WIDTH / max(table.match.ply, 1):.3f}",
        "better_moves": {mistake.ply: outline(mistake.better.mask) for mistake in found},
        "sides": [
            (name, [_described(mistake) for mistake in reviews.costliest(found, seat)])
            for seat, name in zip(SEATS, names_at(table), strict=True)
        ],
    }


def _described(mistake: reviews.Mistake) -> dict[str, object]:
    better = rules.notate(mistake.better).replace(",", " ")
    return {"ply": mistake.ply, "is_grave": mistake.cost >= reviews.GRAVE_COST, "better": better}
