"""Fills the cache of the compiled engine that the tests' processes share."""

import os

from tests.support.environment import isolate

if __name__ == "__main__":
    isolate(os.environ)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"

    import django

    from gameportal.games import GAMES

    django.setup()
    for game in GAMES.values():
        game.warm_up()
