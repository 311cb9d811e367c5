"""The list of one's studies, and the ways to begin one."""

from itertools import cycle

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.players import ensure_player, player_id
from blokus import annotating, records
from blokus.records import tree as limits
from blokus.records.tree import ROOT, Tree
from blokus.studies import files, keeping
from blokus.studies.models import Annotations, Study
from gameportal.core.decoding import decode, tidy
from gameportal.core.records import RecordError
from gameportal.display.frames import names_at
from gameportal.display.wording import versus
from gameportal.games import GAMES
from gameportal.learning import reviews
from gameportal.web import throttle
from gameportal.web.middleware import takes_uploads
from gameportal.web.shortcuts import tell_notes
from gameportal.web.slow_work import READING


@takes_uploads
@require_http_methods(["GET", "HEAD", "POST"])
def studies(request: HttpRequest) -> HttpResponse:
    context = {
        "studies": Study.objects.filter(owner=player_id(request) or 0).for_a_list(),
        "most": settings.LIMITS.studies,
        "positions": limits.MAX_NODES,
        "characters": limits.MAX_TEXT_LENGTH,
        "text": request.POST.get("text", ""),
    }
    if request.method != "POST":
        return render(request, "blokus/studies/list.html", context)
    try:
        return _from_record(request)
    except RecordError as error:
        context["error"] = error.text.render(_)
        status = 413 if error.code == "too_large" else 422
        response = render(request, "blokus/studies/list.html", context, status=status)
        response["X-Refusal"] = error.code
        return response


@require_POST
def from_match(request: HttpRequest, code: str, ply: int) -> HttpResponse:
    """With what its file said, if it was imported, or else with its review."""
    table = reviews.finished_table(GAMES["blokus"], code)
    if kept := Annotations.objects.filter(match=table.match.pk).first():
        tree = records.load_tree(kept.tree)
    else:
        tree = annotating.tree_of(table, reviews.stored(table, player_id(request)))
    line = tree.main_line()
    moves = [node for node in line if node.move]
    nodes = [moves[0].parent if moves else line[-1].id, *(node.id for node in moves)]
    if table.match.imported:
        (study,) = _create(request, [(files.take_title(tree) or versus(names_at(table)), tree)])
    else:
        # A study opens by its link, so it must not lead to a class's name or its pupils'.
        is_of_a_class = bool(table.match.school_class_id)
        files.drop_players(tree, with_event=is_of_a_class)
        (study,) = _create(request, [("", tree)], None if is_of_a_class else table.match.pk)
    return _go_to(study, nodes[min(ply, len(moves))])


@require_POST
def copy(request: HttpRequest, code: str) -> HttpResponse:
    original = keeping.find(code)
    # A title would hold the players' names for good.
    is_named_by_players = original.match_id and not original.title
    title = "" if is_named_by_players else _("Copy of %(title)s") % {"title": original}
    files.drop_title(tree := records.load_tree(original.tree))
    (study,) = _create(request, [(title, tree)], original.match_id)
    at = request.POST.get("at", "")
    return _go_to(study, int(at[:9]) if at.isdecimal() else ROOT)


def _from_record(request: HttpRequest) -> HttpResponse:
    file, text = request.FILES.get("file"), request.POST.get("text", "")
    trees = [Tree()]
    if file or text.strip():
        with READING.turn():
            trees = records.read_trees(decode(file.read()) if file else tidy(text))
    stem = (file.name or "").rpartition(".")[0] if file else ""
    names = [f"{stem} {n}" for n in range(1, len(trees) + 1)] if stem and trees[1:] else [stem]
    made = _create(request, [(files.take_title(t) or n, t) for t, n in zip(trees, cycle(names))])
    tell_notes(request, [note for tree in trees for note in tree.notes])
    if len(made) > 1:
        text = _("Each of the file's %(count)d games is now a study. This is the first.")
        messages.info(request, text % {"count": len(made)})
    return (
        redirect("studies:set-up", made[0].code) if "set_up" in request.POST else redirect(made[0])
    )


def _create(
    request: HttpRequest, titled_trees: list[tuple[str, Tree]], match_id: int | None = None
) -> list[Study]:
    throttle.limit_hourly(request, "imports")
    return keeping.create(ensure_player(request), titled_trees, match_id)


def _go_to(study: Study, node: int | None) -> HttpResponse:
    return redirect(study.get_absolute_url() + (f"?at={node}" if node else ""))
