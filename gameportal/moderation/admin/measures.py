"""The admin's actions against players, for any list whose rows lead to one."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, User
from gameportal.display.wording import player_name, shown_name
from gameportal.moderation import measures


class Step(NamedTuple):
    name: str
    # What the admin's log files it under.
    subject: Model
    take: Callable[[], None]


class Measures(admin.ModelAdmin):  # type: ignore[type-arg]
    # From a row to its player.
    player_path = "pk"

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        user: Any = request.user
        return bool(user.has_perm("accounts.change_user"))

    @admin.action(description=_("Replace the name"), permissions=["moderate"])
    def replace_name(self, request: HttpRequest, rows: QuerySet[Any]) -> HttpResponse | None:
        effect = _("The name is replaced by a neutral one everywhere, and the player is told.")
        steps = self._steps(request, rows, Player.objects.all(), measures.replace_name)
        return self._ask_then(request, rows, steps, effect, "Name replaced.")

    @admin.action(description=_("Ban the account"), permissions=["moderate"])
    def ban(self, request: HttpRequest, rows: QuerySet[Any]) -> HttpResponse | None:
        effect = _(
            "Its matches end, its profile is hidden, and whoever lost points to it gets them back."
        )
        accounts = Player.objects.exclude(user=None)
        steps = self._steps(request, rows, accounts, lambda player: measures.ban(_user(player)))
        return self._ask_then(
            request, rows, steps + self.bans_of_the_deleted(rows), effect, "Banned."
        )

    def bans_of_the_deleted(self, rows: QuerySet[Any]) -> list[Step]:
        return []

    @admin.action(description=_("Lift the ban"), permissions=["moderate"])
    def lift_ban(self, request: HttpRequest, rows: QuerySet[Any]) -> HttpResponse | None:
        banned = Player.objects.filter(user__is_active=False)
        effect = _(
            "The account can sign in again, and is told. Its bots reopen. "
            "Points that were given back stay so."
        )
        steps = self._steps(request, rows, banned, lambda player: measures.lift_ban(_user(player)))
        return self._ask_then(request, rows, steps, effect, "Ban lifted.")

    def _steps(
        self,
        request: HttpRequest,
        rows: QuerySet[Any],
        eligible: QuerySet[Player],
        measure: Callable[[Player], None],
    ) -> list[Step]:
        actor: Any = request.user
        chosen = eligible.filter(pk__in=rows.values(self.player_path)).exclude(user=actor)
        players = chosen if actor.is_superuser else chosen.exclude(user__is_staff=True)
        return [
            Step(all_names(p), p.user or p, partial(measure, p)) for p in players.order_by("pk")
        ]

    def _ask_then(
        self,
        request: HttpRequest,
        rows: QuerySet[Any],
        steps: list[Step],
        effect: object,
        logged: str,
    ) -> HttpResponse | None:
        names = [step.name for step in steps]
        if not steps:
            self.message_user(
                request, gettext("That cannot be done to anyone selected."), messages.WARNING
            )
            return None
        if "confirmed" not in request.POST:
            return question(self, request, rows, effect, names)
        for step in steps:
            with transaction.atomic():
                LogEntry.objects.log_actions(request.user.pk or 0, [step.subject], CHANGE, logged)
                step.take()
        self.message_user(request, gettext("Done: %(names)s.") % {"names": ", ".join(names)})
        return None


def question(
    page: Any, request: HttpRequest, rows: QuerySet[Any], effect: object, names: list[str]
) -> HttpResponse:
    """Asks before an action of a list. A yes sends the action again, with `confirmed`."""
    action = request.POST["action"]
    context = page.admin_site.each_context(request) | {
        "title": getattr(page, action).short_description,
        "effect": effect,
        "names": names,
        "action": action,
        "rows": rows.values_list("pk", flat=True),
        "checkbox": ACTION_CHECKBOX_NAME,
    }
    return TemplateResponse(request, "moderation/confirm.html", context)


def all_names(player: Player) -> str:
    """Staff see what a guest typed for friends and tournaments too."""
    typed = [] if player.user_id else player.seats.exclude(name="").values_list("name", flat=True)
    return " / ".join(dict.fromkeys([player_name(player), *map(shown_name, typed)]))


def _user(player: Player) -> User:
    assert player.user
    return player.user
