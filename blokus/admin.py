from django.contrib import admin

from blokus.models import BlokusMatch
from gameportal.admin import MatchAdmin

admin.site.register(BlokusMatch, MatchAdmin)
