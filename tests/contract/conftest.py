import pytest
from django.conf import settings

from gameportal.games import GAMES


@pytest.fixture(params=settings.GAME_APPS)
def game(request):
    return GAMES[request.param]
