from django.urls import path

from gameportal.live.consumers import PageConsumer
from gameportal.live.parts import Part
from gameportal.lobby.parts import Lists, OwnMatches


class LobbyConsumer(PageConsumer):
    def parts(self) -> list[Part]:
        player_id = self.visitor.player_id
        return [Lists(), OwnMatches(player_id)] if player_id else [Lists()]


urlpatterns = [path("ws/lobby/", LobbyConsumer.as_asgi())]
