"""List filters whose choices are known, so that none scans the matches to find them."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from gameportal.display.wording import ENDINGS
from gameportal.games import GAMES
from gameportal.models import Match


class _ColumnFilter(admin.SimpleListFilter):
    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.filter(**{str(self.parameter_name): self.value()}) if self.value() else None


class GameFilter(_ColumnFilter):
    title, parameter_name = _("game"), "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(slug, game.title) for slug, game in GAMES.items()]


class EndingFilter(_ColumnFilter):
    title, parameter_name = _("ending"), "ending"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [
            *(item for game in GAMES.values() for item in game.endings.items()),
            *ENDINGS.items(),
        ]


class StuckFilter(admin.SimpleListFilter):
    title, parameter_name = _("health"), "stuck"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("yes", _("Stuck"))]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.stuck() if self.value() else None


class _DefaultedFilter(admin.SimpleListFilter):
    """Its first choice holds when none is made."""

    def choices(self, changelist: Any) -> Any:
        name, first = str(self.parameter_name), self.lookup_choices[0][0]
        for value, label in self.lookup_choices:
            query = changelist.get_query_string({name: value})
            yield {
                "selected": (self.value() or first) == value,
                "query_string": query,
                "display": label,
            }


class SourceFilter(_DefaultedFilter):
    """Anyone can import a game under any names, so imports stay apart unless asked for."""

    title, parameter_name = _("source"), "source"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("played", _("Played here")), ("imported", _("Imported")), ("all", _("Both"))]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        is_one_match = Match.objects.filter(code=code_in(request.GET.get("q", ""))).exists()
        if self.value() == "all" or is_one_match:
            return queryset
        return queryset.filter(imported=self.value() == "imported")


def code_in(term: str) -> str:
    """Of a match's id or link."""
    return term.strip().rpartition("/m/")[2].partition("/")[0].lower()


class OpenFilter(_DefaultedFilter):
    title, parameter_name = _("status"), "queue"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("open", _("Waiting")), ("closed", _("Closed"))]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.filter(closed_at__isnull=self.value() != "closed")
