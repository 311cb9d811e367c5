"""A finished match's review."""

import math
from typing import Any

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from accounts.players import ensure_player, player_id
from cardbattle import rules, words
from cardbattle.jobs import review_next_decision
from cardbattle.models import Review
from gameportal.core.rules import SEATS
from gameportal.display.charts import WIDTH, marks, plot
from gameportal.display.frames import names_at
from gameportal.matches import fair_play, reviewing
from gameportal.matches.table import Table
from gameportal.web import throttle

_COSTLIEST = 3


@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest, code: str) -> HttpResponse:
    if (table := Table.read(code)).match.game != "cardbattle":
        raise Http404
    fair_play.require_over(table.match)
    stored = Review.objects.filter(match=table.match.pk).first()
    if request.method == "POST" and not stored:
        throttle.limit_hourly(request, "reviews")
        player = ensure_player(request)
        with transaction.atomic():
            reviewing.queue(review_next_decision, table, player)
            stored, _ = Review.objects.get_or_create(match_id=table.match.pk)
    context: dict[str, Any] = {"match": table.match, "review": stored, "url": request.path}
    if stored and stored.is_done:
        context |= _findings(table, stored, player_id(request))
    return render(request, "cardbattle/review.html", context)


def _findings(table: Table, review: Review, player: int | None) -> dict[str, Any]:
    history, names = table.history(), names_at(table)
    actions = list(table.moves.values_list("action", flat=True))
    slips = [
        {
            "ply": ply,
            "seat": history[ply].turn.seat,
            "played": words.advice(rules.parse(actions[ply])),
            "better": words.advice(rules.parse(better)),
            "cost": round(100 * cost),
            "margin": math.ceil(200 * error),
        }
        for ply, better, cost, error in sorted(review.slips, key=lambda slip: -slip[2])
    ]
    own = [seat.number for seat in table.seats if player and seat.player_id == player]
    points = plot(review.chances, 0, 1, table.match.ply)
    return {
        "points": points,
        "marks": marks(points, [ply for ply, *_rest in review.slips]),
        "step": f"{WIDTH / max(table.match.ply, 1):.3f}",
        "first": names[0],
        "slips": slips,
        "sides": [
            (seat, names[seat], [slip for slip in slips if slip["seat"] == seat][:_COSTLIEST])
            for seat in sorted(SEATS, key=lambda seat: seat not in own)
        ],
    }
