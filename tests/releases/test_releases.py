"""What each release stored must open in every later one. Never edit a release's folder."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from gameportal.core.decoding import read_file
from gameportal.matches import archive
from tests.load.sites import stock
from tests.support.site import Site

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/database.sql"))
_FACTS = (
    "SELECT code, status, ply, ending, winner FROM gameportal_match ORDER BY id",
    "SELECT name, level, rating_change FROM gameportal_seat ORDER BY id",
    "SELECT game, value, wins FROM gameportal_rating ORDER BY id",
    "SELECT opinions FROM blokus_review",
)


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_its_database_migrates_replays_and_exports_its_records(release):
    with Site() as site:
        with closing(sqlite3.connect(site.home / "portal.sqlite3")) as database:
            database.executescript((release / "database.sql").read_text())
        before = list(map(site.query, _FACTS))
        site.manage("migrate")
        assert all(before)
        assert list(map(site.query, _FACTS)) == before
        assert {match["replays"] for match in stock(site, "audit()").values()} == {True}
        exported = site.shell(
            "from gameportal.exports import record_file\n"
            "result = dict(record_file(Table.of(m)) for m in Match.objects.filter(status='over'))"
        )
    kept = {path.name: read_file(path) for path in release.iterdir() if path.suffix != ".sql"}
    assert kept.keys() == exported.keys()
    for name, text in kept.items():
        assert archive.read(text) == archive.read(exported[name])
