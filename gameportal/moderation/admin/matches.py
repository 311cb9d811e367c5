from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth import get_permission_codename
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gameportal.display import exports, wording
from gameportal.history.names import seats_called
from gameportal.matches import archive, turns
from gameportal.matches.table import Table
from gameportal.models import Match, Seat, Status
from gameportal.moderation.admin.filters import (
    EndingFilter,
    GameFilter,
    SourceFilter,
    StuckFilter,
    code_in,
)
from gameportal.moderation.admin.measures import question
from gameportal.moderation.admin.read_only import ReadOnly
from gameportal.web import downloads
from gameportal.web.slow_work import WRITING

_FILTERED = ("game", "status", "ending", "created_at", "against_computer", "stuck", "source")


class MatchAdmin(ReadOnly):
    """Read-only. Staff play too, so they see a running match as a spectator does."""

    list_display = ("code", "title", "players", "result", "ply", "created_at")
    list_filter = (
        SourceFilter,
        GameFilter,
        "status",
        EndingFilter,
        "created_at",
        "against_computer",
        StuckFilter,
    )
    list_per_page = 50
    ordering = ("-id",)
    sortable_by = ()
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    search_fields = ("code",)
    change_list_template = "moderation/matches.html"
    change_form_template = "moderation/match.html"
    actions = ("abort", "export_records", "export_csv")
    fields = readonly_fields = (
        *("code", "title", "status", "result", "replay", "position", "seating", "moves"),
        *("clock", "rated", "imported", "created_at", "started_at", "ended_at"),
    )

    def has_abort_permission(self, request: HttpRequest) -> bool:
        user: Any = request.user
        permission = get_permission_codename("change", self.opts)
        return bool(user.has_perm(f"{self.opts.app_label}.{permission}"))

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        context["may_abort"] = (
            self.has_abort_permission(request) and context["original"].status != Status.OVER
        )
        return super().render_change_form(request, context, *args, **kwargs)

    def lookup_allowed(self, lookup: str, value: Any, request: Any = None) -> bool:
        """By default the URL can filter on any column, which would let staff probe a deck."""
        return lookup.partition("__")[0] in _FILTERED

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        seats = Prefetch("seats", Seat.objects.order_by("number"))
        return super().get_queryset(request).prefetch_related(seats)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        code = code_in(term)
        if Match.objects.filter(code=code).exists():
            return queryset.filter(code=code), False
        return queryset.filter(pk__in=seats_called(term).values("match")), False

    @admin.display(description=_("game"))
    def title(self, match: Match) -> str:
        return match.kind.title

    @admin.display(description=_("players"))
    def players(self, match: Match) -> str:
        names = wording.versus(_names(match))
        return (
            gettext("Imported, under the names %(names)s") % {"names": names}
            if match.imported
            else names
        )

    @admin.display(description=_("result"))
    def result(self, match: Match) -> str:
        text = wording.result_text(match, _names(match))
        ending = wording.describe_ending(match.kind, match.ending)
        return f"{text}. {ending}" if ending else text

    @admin.display(description=_("link"))
    def replay(self, match: Match) -> str:
        label = gettext("Replay") if match.status == Status.OVER else gettext("Watch")
        return format_html('<a href="{}">{}</a>', match.get_absolute_url(), label)

    @admin.display(description=_("position"))
    def position(self, match: Match) -> str:
        table = Table.read(match.code)
        return mark_safe(table.game.picture(_view(table, table.state)))

    @admin.display(description=_("seats"))
    def seating(self, match: Match) -> str:
        seats = zip(match.seats.all(), match.kind.side_names, _names(match), strict=True)
        return render_to_string("moderation/seats.html", {"seats": seats})

    @admin.display(description=_("moves"))
    def moves(self, match: Match) -> str:
        table, names = Table.read(match.code), _names(match)
        descriptions = [
            table.game.describe_last_move(_view(table, state)) for state in table.history()[1:]
        ]
        moves = [
            (move, names[move.seat], description)
            for move, description in zip(table.moves, descriptions, strict=False)
        ]
        return render_to_string("moderation/moves.html", {"moves": moves})

    @admin.action(description=_("Abort the selected matches"), permissions=["abort"])
    def abort(self, request: HttpRequest, queryset: QuerySet[Match]) -> HttpResponseBase | None:
        running = queryset.exclude(status=Status.OVER)
        if "confirmed" not in request.POST:
            effect = gettext("These matches end with no result. This cannot be undone.")
            return question(self, request, running, effect, [*map(self.players, running)])
        aborted = [match.pk for match in running if turns.abort_as_staff(match.code)]
        self._log(request, Match.objects.filter(pk__in=aborted), "Aborted.")
        self.message_user(request, gettext("Matches aborted: %(count)d.") % {"count": len(aborted)})
        return None

    @admin.action(description=_("Export the selected matches' records"), permissions=["view"])
    def export_records(
        self, request: HttpRequest, queryset: QuerySet[Match]
    ) -> HttpResponseBase | None:
        ready = archive.exportable(queryset)
        if left_out := queryset.count() - ready.count():
            text = gettext(
                "Left out, because they never began or still hold hidden cards: %(count)d."
            )
            self.message_user(request, text % {"count": left_out}, messages.WARNING)
        if not ready.exists():
            return None
        self._log(request, ready, "Exported as a record.")
        return downloads.zip_download(exports.record_files(ready), "records.zip")

    @admin.action(description=_("Export the selected matches as CSV"), permissions=["view"])
    def export_csv(self, request: HttpRequest, queryset: QuerySet[Match]) -> HttpResponseBase:
        self._log(request, queryset, "Exported as CSV.")
        return downloads.csv_download(exports.csv_rows(queryset), "matches.csv")

    def _log(self, request: HttpRequest, matches: QuerySet[Match], message: str) -> None:
        for batch in exports.batches(matches):
            with WRITING.turn():
                rows = self.model.objects.filter(pk__in=batch.values("pk")).only("code")
                LogEntry.objects.log_actions(request.user.pk or 0, rows, CHANGE, message)


def _names(match: Match) -> tuple[str, ...]:
    return tuple(wording.seat_name(seat, match) for seat in match.seats.all())


def _view(table: Table, state: Any) -> Any:
    return table.game.rules.view(state, None, reveal=table.match.status == Status.OVER)
