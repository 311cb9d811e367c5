"""What pyproject.toml's contracts say of the first two games holds for any game."""

import subprocess
import sys

from django.apps import apps

from gameportal.games import GAMES
from tests.support.environment import ROOT


def package_of(game):
    return apps.get_containing_app_config(type(game).__module__).name


def test_rules_and_records_need_neither_django_nor_another_game(game):
    others = {package_of(other) for other in GAMES.values() if other is not game}
    script = f"import sys, {game.rules.__name__}, {game.records.__name__}; print(*sys.modules)"
    loaded = set(
        subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    )
    assert game.rules.__name__ in loaded
    assert not loaded & {"django", *others}


def test_the_import_page_the_lobby_and_the_admin_know_the_game(game, staff):
    assert str(game.record_kinds) in staff.read("/import/")
    assert f"/play/{game.slug}/" in staff.read("/")
    assert game.title in staff.read(f"/rules/{game.slug}/")
    options = game.match_model._meta
    staff.read(f"/admin/{options.app_label}/{options.model_name}/")
