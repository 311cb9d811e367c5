from django.apps import AppConfig


class BlokusConfig(AppConfig):
    name = "blokus"
    verbose_name = "Blokus Duo"

    def ready(self) -> None:
        from blokus.game import BlokusDuo
        from gameportal import games

        games.register(BlokusDuo())
