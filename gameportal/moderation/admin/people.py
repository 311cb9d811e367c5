"""Accounts, players of either kind, and the queue of reports."""

from functools import partial
from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.forms import ADDRESS_TAKEN
from accounts.models import Player, User
from accounts.names import key_of
from gameportal.display.wording import player_name
from gameportal.history.names import seats_called
from gameportal.moderation import measures
from gameportal.moderation.admin.filters import OpenFilter
from gameportal.moderation.admin.measures import Measures, Step, all_names
from gameportal.moderation.admin.read_only import ReadOnly
from gameportal.moderation.models import Report


class AccountForm(UserChangeForm):  # type: ignore[type-arg]
    def clean_email(self) -> str:
        """Two that the first release let share an address can still be saved."""
        address: str = self.cleaned_data["email"].lower()
        if address not in ("", self.instance.email) and User.objects.filter(email=address).exists():
            raise ValidationError(ADDRESS_TAKEN)
        return address


@admin.register(User)
class AccountAdmin(Measures, UserAdmin):  # type: ignore[type-arg]
    form = AccountForm
    list_display = ("username", "email", "is_active", "is_staff", "date_joined")
    actions = ("replace_name", "ban", "lift_ban")
    player_path = "player"

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        # The actions change a name or close an account, with all that follows from it.
        return ("username", "is_active", "last_login", "date_joined") if obj else ()

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        # People delete their own accounts, which also clears their name from matches.
        return False

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        found, _has_duplicates = super().get_search_results(request, queryset, search_term)
        return found | queryset.filter(name_key=key_of(search_term)), False


@admin.register(Player)
class PlayerAdmin(Measures, ReadOnly):
    list_display = ("called", "has_account")
    list_display_links = None
    search_fields = ("name",)
    actions = ("replace_name", "ban")
    ordering = ("-id",)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        if not (term := search_term.strip()):
            return queryset, False
        return queryset.filter(
            Q(name__icontains=term) | Q(pk__in=seats_called(term).values("player"))
        ), False

    @admin.display(description=_("name"))
    def called(self, player: Player) -> str:
        return all_names(player)

    @admin.display(description=_("account"), boolean=True)
    def has_account(self, player: Player) -> bool:
        return player.user_id is not None


@admin.register(Report)
class ReportAdmin(Measures, ReadOnly):
    list_display = ("about", "reason", "where", "by", "created_at")
    list_display_links = None
    list_filter = (OpenFilter, "reason")
    list_select_related = ("player", "reporter", "match")
    actions = ("replace_name", "ban", "dismiss")
    ordering = ("id",)
    player_path = "player"

    def bans_of_the_deleted(self, rows: QuerySet[Report]) -> list[Step]:
        open_reports = rows.filter(player=None, closed_at=None)
        return [
            Step(gettext("Deleted account"), report, partial(measures.refund_victims, report))
            for report in open_reports
        ]

    @admin.display(description=_("player"))
    def about(self, report: Report) -> str:
        return all_names(report.player) if report.player else gettext("Deleted account")

    @admin.display(description=_("reporter"))
    def by(self, report: Report) -> str:
        return player_name(report.reporter)

    @admin.display(description=_("match"))
    def where(self, report: Report) -> str:
        return render_to_string("moderation/reported_match.html", {"report": report})

    @admin.action(description=_("Close without action"), permissions=["moderate"])
    def dismiss(self, request: HttpRequest, rows: QuerySet[Report]) -> None:
        for report in rows.filter(closed_at=None):
            self.log_change(request, report, "Closed without action.")
        measures.close(rows, has_acted=False)
        self.message_user(request, gettext("The reports are closed."))
