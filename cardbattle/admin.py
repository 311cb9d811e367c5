from django.contrib import admin

from cardbattle.models import CardMatch
from gameportal.admin import MatchAdmin

admin.site.register(CardMatch, MatchAdmin)
