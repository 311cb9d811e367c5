from django.apps import AppConfig


class CardBattleConfig(AppConfig):
    name = "cardbattle"
    verbose_name = "BattleCard"

    def ready(self) -> None:
        from cardbattle.game import BattleCard
        from gameportal import games

        games.register(BattleCard())
