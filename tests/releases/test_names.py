"""Release 1.1 showed strangers what is private now, and kept names that had been deleted."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.site import Site

DUMP = Path(__file__).parent / "1.1-names" / "sqlite.sql"


@pytest.mark.full
def test_an_upgrade_hides_what_is_private_and_forgets_old_names(visit):
    made = json.loads(DUMP.with_suffix(".json").read_text())
    with Site() as site:
        with closing(sqlite3.connect(site.home / "portal.sqlite3")) as database:
            database.executescript(DUMP.read_text())
        site.manage("migrate")
        stranger = visit(site.serve())
        is_public = dict(site.query("SELECT code, is_public FROM gameportal_match"))
        for kind, expected in (("public", True), ("private", False)):
            found = {name: bool(is_public[code]) for name, code in made[kind].items()}
            assert found == dict.fromkeys(made[kind], expected)
        for path in ("/", "/matches/", "/api/matches/", "/api/lobby/"):
            assert "Secreta" not in stranger.get(path).text
        cut_short = stranger.get(f"/m/{made['private']['unlisted tournament']}/record/").text
        assert all(part in cut_short for part in ("Secreta Child", "RE[0]GPEND[round_ended]"))

        for path in made["studies"]:
            assert " vs Ana</span>" in stranger.get(path).text
            assert "PW[Ana]" in stranger.get(f"{path}record/").text
        assert "PB[Ana]PW[Beto]" in stranger.get(f"{made['study of Ana and Beto']}record/").text
        assert "PB[Grandpa]" in stranger.get(f"{made['uploaded study']}record/").text
        for table in ("studies_study", "notices_notice", "django_admin_log"):
            rows = str(site.query(f"SELECT * FROM {table}"))
            assert (len(rows) > 100, "Goner" in rows, "Rudeword" in rows) == (True, False, False)
