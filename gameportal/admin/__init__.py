"""Match history for staff. Each game's app registers its own model with `MatchAdmin`."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from gameportal.admin.matches import MatchAdmin
from gameportal.models import Match

__all__ = ["MatchAdmin"]

admin.site.site_header = admin.site.site_title = _("Game Portal admin")
admin.site.index_template = "admin/portal_index.html"
admin.site.register(Match, MatchAdmin)
