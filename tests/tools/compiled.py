"""Fills the caches that the tests' processes share: the compiled engine, and an empty site."""

import os

from tests.support.environment import isolate
from tests.support.site import pristine_home

if __name__ == "__main__":
    isolate(os.environ)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"

    import django

    from gameportal.games import GAMES

    django.setup()
    for game in GAMES.values():
        game.warm_up()
    pristine_home()
