from django.urls import path

from gameportal.live.consumers import PageConsumer
from gameportal.live.fragments import IN_THE_LOBBY, LiveFragment
from gameportal.lobby.fragments import Company, OwnMatches, Waiting


class LobbyConsumer(PageConsumer):
    def fragments(self) -> list[LiveFragment]:
        player_id = self.visitor.player_id
        own = [OwnMatches(player_id)] if player_id else []
        return [Waiting(), Company(), *own, *IN_THE_LOBBY]


urlpatterns = [path("ws/lobby/", LobbyConsumer.as_asgi())]
