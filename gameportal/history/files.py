"""Records, out and in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.players import ensure_player, player_id
from gameportal.core.decoding import tidy
from gameportal.core.records import (
    MAX_GAMES_PER_FILE,
    MAX_RECORD_BYTES,
    MAX_ZIPPED_GAMES,
    RecordError,
)
from gameportal.core.refusals import ForbiddenError
from gameportal.core.text import Text
from gameportal.display import exports
from gameportal.display.listings import rows
from gameportal.history import importing
from gameportal.history.forms import ImportForm
from gameportal.models import Match
from gameportal.web import downloads, throttle
from gameportal.web.middleware import takes_uploads
from gameportal.web.shortcuts import tell_notes

_LIMITS = {
    "kilobytes": MAX_RECORD_BYTES // 1000,
    "games": MAX_GAMES_PER_FILE,
    "zipped": MAX_ZIPPED_GAMES,
}


@require_safe
@never_cache
def export(request: HttpRequest) -> StreamingHttpResponse:
    throttle.limit_hourly(request, "exports")
    own = exports.matches_of(player_id(request) or 0)
    return downloads.zip_download(exports.record_files(own), "matches.zip")


@takes_uploads
@require_http_methods(["GET", "HEAD", "POST"])
def import_records(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    status = 422 if form.is_bound else 200
    if form.is_valid():
        throttle.limit_hourly(request, "imports")
        file, text = form.cleaned_data["file"], form.cleaned_data["text"]
        try:
            reading = importing.read_file(file.read()) if file else importing.read_text(tidy(text))
            return _store(request, reading)
        except RecordError as error:
            form.add_error(None, error.text.render(_))
            status = 413 if error.code == "too_large" else 422
    return render(request, "history/import.html", {"form": form, **_LIMITS}, status=status)


def _store(request: HttpRequest, reading: importing.Reading) -> HttpResponse:
    player = ensure_player(request)
    stored = importing.store_all(reading.games, player)
    notes = []
    for text, games in reading.annotated:
        pairs = zip(stored[games], reading.games[games], strict=True)
        matches = [
            match if record.is_annotated else None for (match, _new), (_game, record) in pairs
        ]
        game, _record = reading.games[games.start]
        notes += game.keep_annotations(text, matches)
    tell_notes(request, [*notes, *reading.notes])
    new = sum(is_new for _match, is_new in stored)
    if known := len(stored) - new:
        text = ngettext(
            "You had imported %(count)d game before.",
            "You had imported %(count)d games before.",
            known,
        )
        messages.info(request, text % {"count": known})
    if len(stored) == 1:
        return redirect(stored[0][0])
    if new:
        text = ngettext("%(count)d game was imported.", "%(count)d games were imported.", new)
        messages.info(request, text % {"count": new})
    return redirect("imported")


@require_http_methods(["GET", "HEAD", "POST"])
def delete_import(request: HttpRequest, code: str) -> HttpResponse:
    """A second press finds nothing left to delete, which is no error."""
    match = Match.objects.filter(code=code).first()
    if match and not (
        match.imported and match.creator_id and match.creator_id == player_id(request)
    ):
        raise ForbiddenError("not_your_import", Text("Only your own imports can be deleted."))
    if match and request.method != "POST":
        (row,) = rows(Match.objects.filter(pk=match.pk))
        return render(request, "history/delete.html", {"row": row})
    if match:
        match.delete()
    messages.info(request, _("The import was deleted."))
    return redirect("imported")
