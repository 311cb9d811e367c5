"""Records, out and in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.players import ensure_player, player_id
from gameportal.core.decoding import decode, decode_pasted
from gameportal.core.records import MAX_GAMES_PER_FILE, MAX_NESTING, MAX_RECORD_BYTES, RecordError
from gameportal.display import exports
from gameportal.history.forms import ImportForm
from gameportal.matches import archive
from gameportal.web import downloads, throttle
from gameportal.web.lanes import READING
from gameportal.web.middleware import takes_uploads

_LIMITS = {"kilobytes": MAX_RECORD_BYTES // 1000, "games": MAX_GAMES_PER_FILE, "depth": MAX_NESTING}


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
            with READING.turn():
                return _store(request, decode(file.read()) if file else decode_pasted(text))
        except RecordError as error:
            form.add_error(None, error.text.render(_))
            status = 413 if error.code == "too_large" else 422
    return render(request, "history/import.html", {"form": form, **_LIMITS}, status=status)


def _store(request: HttpRequest, text: str) -> HttpResponse:
    game, records = archive.read(text)
    player = ensure_player(request)
    matches = [archive.store(game, record, player) for record in records]
    for note in dict.fromkeys(note.render(_) for record in records for note in record.notes):
        messages.info(request, note)
    if len(matches) == 1:
        return redirect(matches[0])
    messages.info(request, _("%(count)d games were imported.") % {"count": len(matches)})
    return redirect("imported")
