from importlib import import_module

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _


class GamePortalConfig(AppConfig):
    name = "gameportal"
    verbose_name = _("All games")

    def ready(self) -> None:
        import_module("gameportal.config.mail")
        # As Django finds each app's `admin`. Importing these registers what they define.
        autodiscover_modules("receivers", "jobs")
