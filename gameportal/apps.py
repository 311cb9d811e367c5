from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamePortalConfig(AppConfig):
    name = "gameportal"
    verbose_name = _("All games")

    def ready(self) -> None:
        import_module("gameportal.checks")
        import_module("gameportal.receivers")
