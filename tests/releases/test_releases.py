"""What each release stored must open in every later one. Never edit a release's folder."""

import csv
import json
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from blokus.records import read_trees
from gameportal.core.decoding import read_file
from gameportal.matches import archive
from tests.load.sites import stock
from tests.support.environment import PASSWORD
from tests.support.processes import eventually
from tests.support.programs import Program
from tests.support.site import Site
from tests.support.wire import code_of
from tests.tools.release import SECRET_KEY, rows_of

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/database.sql"))
# Dumps of a database, and what `backup` wrote.
SITES = sorted(path for path in Path(__file__).parent.glob("*-site/*") if path.suffix != ".json")
_FACTS = (
    "SELECT code, status, ply, ending, winner FROM gameportal_match ORDER BY id",
    "SELECT name, level, rating_change FROM gameportal_seat ORDER BY id",
    "SELECT game, value, wins FROM gameportal_rating ORDER BY id",
)
_ROWS = {
    "learning_review": 2,
    "moderation_report": 1,
    "notices_subscription": 1,
    "phrases_phrase": 1,
    "learning_attempt": 2,
    "learning_solvingday": 1,
    "studies_annotations": 1,
}
_ROWS_OF_A_PUPIL = {"learning_review": 1, "learning_attempt": 1, "learning_solvingday": 1}


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
@pytest.mark.full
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
            "from gameportal.display.exports import record_files\n"
            "files = record_files(Match.objects.filter(status='over'))\n"
            "result = {name.rpartition('-')[2]: ''.join(text) for name, text in files}"
        )
    kept = {
        path.name.rpartition("-")[2]: read_file(path)
        for path in release.iterdir()
        if path.suffix != ".sql"
    }
    assert kept.keys() == exported.keys()
    for name, text in kept.items():
        assert archive.read(text) == archive.read(exported[name])


@pytest.mark.parametrize("dump", SITES, ids=lambda path: f"{path.parent.name}-{path.name}")
@pytest.mark.full
def test_its_accounts_are_still_signed_in_and_its_guests_seated(dump, request, visit):
    people = json.loads(dump.with_suffix(".json").read_text())
    with Site(SECRET_KEY=SECRET_KEY, DJANGO_SETTINGS_MODULE="gameportal.settings") as site:
        load(site, dump, request)
        # Otherwise this test would expire with them.
        site.query("UPDATE django_session SET expire_date = '9000-01-01 00:00:00'")
        web = site.serve(command="run")
        ana, guest, beto = visit(web), visit(web), visit(web)
        for person, key in zip((ana, guest), people["sessions"].values(), strict=True):
            person.http.cookies.set("sessionid", key, "127.0.0.1")
        assert ana.get("/accounts/settings/").status_code == 200
        assert beto.post("/accounts/login/", login="Beto", password=PASSWORD).status_code == 302
        if dump.parent.name != "1.0-site":
            assert_they_still_take_part(site, people, ana, guest)
        if "class" in people:
            assert_the_class_goes_on(people["class"], ana, visit(web), visit(web))
            assert "Thursdays" in beto.get(people["club"]).text
        for seats, actions in zip(
            people["running"], (("i4,i3", "f9,g9"), ("end", "end")), strict=True
        ):
            ana.act(seats[0], actions[0], 2)
            guest.act(seats[1], actions[1], 3)
        assert site.query("SELECT wins FROM gameportal_rating ORDER BY wins") == [(0,), (1,)]
        review = f"/blokus/{code_of(people['reviewed'])}/review/"
        eventually(lambda: "<progress" not in guest.get(review).text, 200)
        assert 'class="lead"' in guest.get(review).text


def load(site, dump, request):
    if dump.suffix == ".zip":
        site.manage("restore", dump)
    elif dump.stem == "postgresql":
        url = site.environment["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
        with psycopg.connect(url) as database:
            database.execute(dump.read_text())
    else:
        with closing(sqlite3.connect(site.home / "portal.sqlite3")) as database:
            database.executescript(dump.read_text())


def assert_they_still_take_part(site, people, ana, guest):
    for path, text in people["records"].items():
        read = read_trees if path.startswith(people["study"]) else archive.read
        assert read(guest.get(path).text) == read(text)
    assert people["study"] in guest.get("/blokus/studies/").text
    assert Program(people["token"], site.url).read("me/")["name"] == "Robby"
    assert "Beto" in ana.get("/blocks/").text
    standings = csv.DictReader(guest.get(f"{people['tournament']}standings.csv").text.splitlines())
    assert [(row["name"], float(row["points"])) for row in standings] == [("Inés", 1), ("Beto", 0)]
    capped = site.query("SELECT caps_unplayed_rounds, stage FROM tournaments_tournament")
    assert [is_capped == (stage != "over" or "class" in people) for is_capped, stage in capped] == [
        1
    ]
    assert site.query("SELECT round FROM gameportal_match WHERE event <> ''") == [("1",)]
    rows = Counter(_ROWS) + Counter(_ROWS_OF_A_PUPIL if "class" in people else {})
    assert {table: site.query(f"SELECT count(*) FROM {table}")[0][0] for table in rows} == rows


def assert_the_class_goes_on(school, teacher, pupil, other):
    assert rows_of(teacher, f"{school['url']}report.csv") == school["report"]
    pupil.http.cookies.set("sessionid", school["session"], "127.0.0.1")
    assert [each.get(school["ladder game"]).status_code for each in (pupil, other)] == [200, 404]
    other.post(school["card"])
    assert "Omar" in other.get("/").text
