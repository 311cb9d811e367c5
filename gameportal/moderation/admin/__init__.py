"""For staff: people, reports, and the matches of all games together and of each apart."""

from django.conf import settings
from django.contrib import admin
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from gameportal.games import GAMES
from gameportal.models import Match
from gameportal.moderation.admin import people  # noqa: F401 - registers them
from gameportal.moderation.admin.matches import MatchAdmin

admin.site.site_header = admin.site.site_title = format_lazy(
    "{} · {}", settings.SITE_NAME, _("Admin")
)
# It would take the room that the list of matches needs.
admin.site.enable_nav_sidebar = False
admin.site.index_template = "moderation/index.html"
admin.site.register([Match, *(game.match_model for game in GAMES.values())], MatchAdmin)
