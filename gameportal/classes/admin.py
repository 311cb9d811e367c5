from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from accounts.models import Club
from gameportal.moderation.admin.read_only import ReadOnly


@admin.register(Club)
class ClubAdmin(ReadOnly):
    """Staff see the rest on its own page, with "View on site"."""

    list_display = "name", "is_class", "leader", "created_at"
    list_filter = ["is_class"]
    list_select_related = ["leader"]
    search_fields = "name", "leader__name", "pupils__name"
    fields = *list_display, "players"

    @admin.display(description=_("players"))
    def players(self, club: Club) -> str:
        return ", ".join(club.players.values_list("name", flat=True))
