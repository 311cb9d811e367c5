from django.urls import path

from gameportal.live.consumers import PageConsumer
from gameportal.live.parts import IN_THE_LOBBY, Part
from gameportal.lobby.parts import Company, OwnMatches, Waiting


class LobbyConsumer(PageConsumer):
    def parts(self) -> list[Part]:
        player_id = self.visitor.player_id
        own = [OwnMatches(player_id)] if player_id else []
        return [Waiting(), Company(), *own, *IN_THE_LOBBY]


urlpatterns = [path("ws/lobby/", LobbyConsumer.as_asgi())]
