from operator import attrgetter
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.players import ensure_player, player_id
from blokus import board_page, evaluations, records, rules
from blokus.drawing.paths import outline
from blokus.drawing.spoken import spelt
from blokus.models import Review
from blokus.review import annotating, asking, mistakes
from blokus.review.mistakes import Mistake
from blokus.views import finished_table
from gameportal.core.refusals import ConflictError
from gameportal.core.rules import SEATS
from gameportal.core.text import Text
from gameportal.display.charts import WIDTH, marks, plot
from gameportal.display.frames import names_at
from gameportal.matches.fair_play import Asker
from gameportal.matches.table import Table
from gameportal.web import downloads, throttle


@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest, code: str) -> HttpResponse:
    table = finished_table(code)
    if request.method == "POST":
        throttle.limit_hourly(request, "reviews")
        asking.request(table, ensure_player(request))
    stored = asking.stored(table, player_id(request))
    context: dict[str, object] = {"match": table.match, "review": stored, "url": request.path}
    if stored and stored.is_done:
        context |= _findings(table, stored, player_id(request))
    return render(request, "blokus/review.html", context)


@require_safe
@never_cache
def record(request: HttpRequest, code: str) -> HttpResponse:
    table = finished_table(code)
    if not ((stored := asking.stored(table, player_id(request))) and stored.is_done):
        raise ConflictError("not_reviewed", Text("The match has not been reviewed yet."))
    return downloads.download(
        records.write_tree(annotating.tree_of(table, stored)),
        f"blokus-{code}-review.{records.EXTENSION}",
        f"{records.MEDIA_TYPE}; charset=utf-8",
    )


@require_http_methods(["GET", "HEAD", "POST"])
def retry(request: HttpRequest, code: str, ply: int) -> HttpResponse:
    """The position before a mistake. With `action`, a try; with `best`, the engine's move."""
    table = finished_table(code)
    stored = asking.stored(table, player_id(request))
    found = mistakes.found_by(stored, table.history()) if stored and stored.is_done else []
    if not (mistake := next((each for each in found if each.ply == ply), None)):
        return redirect("replay", code, min(ply, table.match.ply))
    action = request.POST.get("action") or request.GET.get("action", "")
    query = {"action": action} if action else {"best": "1"} if "best" in request.GET else {}
    lessons = sorted({ply, *(each.ply for each in mistakes.worth_retrying(found, mistake.seat))})
    context = {
        "match": table.match,
        "game": table.game,
        "mistake": mistake,
        "chances": mistakes.chances_in_words(mistake),
        "number": lessons.index(ply) + 1,
        "lessons": lessons,
        "next_ply": next((later for later in lessons if later > ply), None),
        "place": request.path,
        "here": f"{request.path}?{urlencode(query)}".rstrip("?"),
    }
    asker = Asker(player_id(request), table.match.ended_at)
    if action:
        context |= _judged(request, asker, mistake, rules.parse(action))
    elif query:
        context |= _shown(request, asker, mistake)
    else:
        context |= board_page.board(mistake.state, mistake.seat, may_place=True)
        context["sketches"] = board_page.sketches([(mistake.played, "faulty")], numbered=False)
    return board_page.show(request, "blokus/retry.html", context)


def _judged(
    request: HttpRequest, asker: Asker, mistake: Mistake, move: rules.Placement
) -> dict[str, Any]:
    context = board_page.board(rules.apply(mistake.state, move), mistake.seat, may_place=False)
    known = {mistake.better: mistake.before, mistake.played: mistake.after}
    if (value := known.get(move)) is None:
        if not (verdicts := evaluations.ask(request, asker, mistake.state, move).verdicts):
            return context | {"step": "judging"}
        value = verdicts[0].value
    # A try must also win back most of what a slight mistake cost.
    is_good = mistake.before - value < min(mistakes.NOTICEABLE_COST, mistake.cost / 2)
    return context | {
        "step": "good" if is_good else "bad",
        "is_best": move == mistake.better,
        "is_same": move == mistake.played,
        "own_chance": mistakes.percent(value, mistake.state),
        "best_chance": mistakes.percent(mistake.before, mistake.state),
    }


def _shown(request: HttpRequest, asker: Asker, mistake: Mistake) -> dict[str, Any]:
    verdicts = evaluations.ask(request, asker, mistake.state, mistake.better).verdicts
    line = verdicts[0].line if verdicts else [mistake.better]
    return board_page.board(mistake.state, mistake.seat, may_place=False) | {
        "step": "shown",
        "is_waiting": not verdicts,
        "sketches": board_page.sketched_line(mistake.state, line),
        "changes": list(mistakes.changes_in_words(mistake)),
    }


def _findings(table: Table, review: Review, player: int | None) -> dict[str, object]:
    history = table.history()
    found = mistakes.found_by(review, history)
    own = [seat.number for seat in table.seats if player and seat.player_id == player]
    names = names_at(table)

    seats = sorted(SEATS, key=lambda seat: seat not in own)
    lessons = [each for seat in seats for each in mistakes.worth_retrying(found, seat)]
    costliest = {
        seat: sorted(mistakes.costliest(found, seat), key=attrgetter("ply")) for seat in seats
    }
    chances = [
        mistakes.percent(value, state)
        for (value, _best), state in zip(review.opinions, history, strict=True)
    ]
    points = plot(chances, 0, 100, table.match.ply)
    return {
        "first": names[0],
        "points": points,
        "marks": marks(points, [each.ply for each in found if each in lessons]),
        "step": f"{WIDTH / max(table.match.ply, 1):.3f}",
        "retry": lessons and reverse("blokus:retry", args=[table.match.code, lessons[0].ply]),
        "remarks": [
            (
                m.ply,
                names[m.seat],
                mistakes.chances_in_words(m),
                outline(m.better.mask),
                spelt(m.better),
            )
            for m in found
        ],
        "sides": [
            {"seat": s, "name": names[s], "is_own": own == [s], "mistakes": costliest[s]}
            for s in seats
        ],
    }
