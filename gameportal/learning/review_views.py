"""A finished match's review, and another try at each of its mistakes."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.players import ensure_player, player_id
from gameportal.coach import Choice, Coach
from gameportal.core.coaching import Judgement
from gameportal.core.rules import SEATS
from gameportal.display.charts import WIDTH, marks, plot
from gameportal.display.frames import names_at
from gameportal.games import Game
from gameportal.learning import attempts, reviews, verdict
from gameportal.learning.coaches import coach_of
from gameportal.learning.models import Review
from gameportal.learning.reviews import Side
from gameportal.learning.sitting import Sitting
from gameportal.matches import policies
from gameportal.matches.table import Table
from gameportal.web import throttle


@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest, game: Game[Any], code: str) -> HttpResponse:
    coach, table = coach_of(game), reviews.finished_table(game, code)
    if request.method == "POST":
        throttle.limit_hourly(request, "reviews")
        reviews.request(table, ensure_player(request))
    stored = reviews.stored(table, player_id(request))
    context = {"game": game, "match": table.match, "review": stored}
    if stored and stored.is_done:
        context |= _findings(coach, table, stored, player_id(request))
    return render(request, "learning/review.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def retry(request: HttpRequest, game: Game[Any], code: str, ply: int) -> HttpResponse:
    coach, table = coach_of(game), reviews.finished_table(game, code)
    stored = reviews.stored(table, player_id(request))
    judged = stored.judgements[ply - 1 : ply] if stored and stored.is_done else []
    if not (stored and judged and judged[0].cost >= coach.mistake):
        return redirect("replay", code, min(ply, table.match.ply))
    (mistake,), side = judged, Side(stored, judged[0].seat)
    # A try must also win back most of what a slight mistake cost.
    start, right, tolerance = table.history()[ply - 1], [mistake.better], mistake.cost / 2
    exercise = Choice(coach, start, side.seat, right, mistake.virtue, tolerance=tolerance)
    sitting = Sitting(request, game, exercise, known=mistake)
    if sitting.is_untouched:
        is_own = table.seats[side.seat].player_id == (player_id(request) or 0)
        sentences = (
            ""
            if is_own
            else _("You take the side of %(name)s.") % {"name": names_at(table)[side.seat]},
            coach.recall(coach.rules.view(start, side.seat), coach.rules.parse(mistake.played)),
            coach.describe_fault(mistake.fault),
            _("Find a better move."),
        )
        remark = " ".join(filter(None, sentences))
        sitting.course = replace(sitting.course, remark=remark, marks=mistake.fault.marks)
    plies = [moment.ply for moment in side.moments]
    context = {
        "match": table.match,
        "ply": ply,
        "title": _title(coach, mistake),
        "cost": coach.describe_cost(mistake.cost),
        "next_ply": next(iter(plies[plies.index(ply) + 1 :] if ply in plies else []), None),
        "habit": _habit(game, side, player_id(request)),
        "found": "" if game.rules.outcome(sitting.course.state) else "".join(sitting.course.sound),
    }
    return sitting.show("learning/retry.html", context)


def _findings(coach: Coach, table: Table, review: Review, player: int | None) -> dict[str, Any]:
    own = [seat.number for seat in table.seats if player and seat.player_id == player]
    sides = [Side(review, seat) for seat in sorted(SEATS, key=lambda seat: seat not in own)]
    # The line goes up when things go well for the reader.
    near, names, history = sides[0].seat, names_at(table), table.history()
    leads = [0, *(each.lead * (1 if each.seat == near else -1) for each in review.judgements)]
    widest = round(max(coach.wide_lead, *map(abs, leads)))
    # A game that was given up, or that began in the middle, has no whole result to account for.
    has_verdict = (
        coach.has_luck
        and coach.rules.outcome(history[-1])
        and table.match.origin != policies.FROM_A_POSITION
    )
    points = plot(leads, -widest, widest, table.match.ply)
    return {
        "points": points,
        "high": f"+{widest}",
        "low": f"-{widest}",
        "marks": marks(points, [moment.ply for side in sides for moment in side.moments]),
        "step": f"{WIDTH / max(table.match.ply, 1):.3f}",
        "near": near,
        "verdict": has_verdict and verdict.of(review.judgements, near, table.match.winner),
        "far": 1 - near,
        "sides": [
            {
                "seat": side.seat,
                "name": names[side.seat],
                "is_own": own == [side.seat],
                "moments": [
                    (
                        ply,
                        judged.fault.idea,
                        _title(coach, judged),
                        coach.describe_cost(judged.cost),
                    )
                    for ply, judged in side.moments
                ],
                "best": _best(coach, side, history),
                "habit": _habit(table.game, side, player) if side.seat in (own or SEATS) else None,
            }
            for side in sides
        ],
    }


def _title(coach: Coach, mistake: Judgement) -> str:
    idea = mistake.fault.idea
    return str(coach.ideas[idea].fault) if idea else _("A better move was there")


def _best(coach: Coach, side: Side, history: list[Any]) -> tuple[int, str] | None:
    if not (best := side.best):
        return None
    view = coach.rules.view(history[best.ply - 1], side.seat)
    point = coach.point_of(view, coach.rules.parse(best.judgement.played))
    return best.ply, coach.describe_praise(point) if point and point.idea else ""


def _habit(game: Game[Any], side: Side, player: int | None) -> attempts.Topic | None:
    return attempts.topics(player, game)[side.habit] if side.habit else None
