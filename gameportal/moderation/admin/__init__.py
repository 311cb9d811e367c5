"""Match history for staff: all games together, and each game apart."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from gameportal.games import GAMES
from gameportal.models import Match
from gameportal.moderation.admin.matches import MatchAdmin

admin.site.site_header = admin.site.site_title = _("Game Portal admin")
admin.site.index_template = "moderation/index.html"
admin.site.register([Match, *(game.match_model for game in GAMES.values())], MatchAdmin)
