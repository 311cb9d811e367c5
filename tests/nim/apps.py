from django.apps import AppConfig


class NimConfig(AppConfig):
    name = "tests.nim"

    def ready(self):
        from gameportal import games
        from tests.nim.game import Nim

        games.register(Nim())
