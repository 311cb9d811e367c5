"""List filters whose choices are known, so that none scans the matches to find them."""

from functools import cached_property
from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from gameportal.display.phrases import ENDINGS
from gameportal.games import GAMES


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


class ShortSightedPaginator(Paginator):  # type: ignore[type-arg]
    """Counts only a little past the page asked for. Counting a million rows is slow."""

    horizon = 0

    @cached_property
    def count(self) -> int:
        matches: Any = self.object_list
        return int(matches.values("pk")[: self.horizon].count())
