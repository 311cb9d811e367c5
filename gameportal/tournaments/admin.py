from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from gameportal.models import Match
from gameportal.tournaments import rounds
from gameportal.tournaments.changes import changing_tournament
from gameportal.tournaments.models import Entrant, Pairing, Tournament


class _Rows(admin.TabularInline):  # type: ignore[type-arg]
    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


class Entrants(_Rows):
    model = Entrant
    fields = "name", "state"


class Pairings(_Rows):
    model = Pairing
    fields = "round", "board", "first", "second", "result", "match"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Pairing]:
        return Pairing.objects.select_related("first", "second", "match")


@admin.register(Tournament)
class TournamentAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Its rows are tied to matches, so staff act on a tournament and do not edit it."""

    list_display = "name", "code", "game", "organiser", "stage", "round", "rounds", "created_at"
    list_filter = "stage", "is_public"
    list_select_related = ["organiser"]
    search_fields = "name", "code", "organiser__name"
    inlines = [Entrants, Pairings]
    actions = ["unlist", "finish"]

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission

    def has_act_permission(self, request: HttpRequest) -> bool:
        return super().has_change_permission(request)

    @admin.action(description=_("Take out of the lobby"), permissions=["act"])
    def unlist(self, request: HttpRequest, chosen: QuerySet[Tournament]) -> None:
        for row in chosen:
            with changing_tournament(row.code) as tournament:
                tournament.is_public = False
                Match.objects.filter(pairing__tournament=tournament).update(is_public=False)
            self.log_change(request, row, "Taken out of the lobby.")

    @admin.action(description=_("Finish now"), permissions=["act"])
    def finish(self, request: HttpRequest, chosen: QuerySet[Tournament]) -> None:
        for row in chosen:
            with changing_tournament(row.code) as tournament:
                rounds.finish(tournament)
            self.log_change(request, row, "Finished.")
