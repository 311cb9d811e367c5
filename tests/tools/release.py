"""Stores a small, lived-in site as a release's fixture: `python -m tests.tools.release FOLDER`."""

import csv
import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from tests.support.environment import PASSWORD
from tests.support.processes import Postgres, eventually, program
from tests.support.site import Site
from tests.support.wire import Visitor, code_of, match_of

SECRET_KEY = "the-key-of-every-release-fixture-which-guards-nothing"
STUDY = "(;GM[Blokus Duo];B[e10]C[¿Y ahora?](;W[j5]BM[1])(;W[j5,j4]TE[1]))"


def live_in(site):
    """Returns what the test needs to come back as the same people."""
    url = site.serve().url
    ana, beto, guest = Visitor(url), Visitor(url), Visitor(url)
    for person, name in ((ana, "Ana"), (beto, "Beto")):
        fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        person.post("/accounts/signup/", email=f"{name.lower()}@example.org", **fields)
    seats = {}
    for name, game, opponent, actions in (
        ("rated", "blokus", beto, ("e10", "j5")),
        ("blokus", "blokus", guest, ("j5", "e10")),
        ("cardbattle", "cardbattle", guest, ("end", "end")),
    ):
        first = ana.create(game, clock="600+5")
        seats[name] = first, opponent.join(first)
        for ply, (person, action) in enumerate(zip((ana, opponent), actions, strict=True)):
            person.act(seats[name][ply], action, ply)
    beto.post(f"{seats['rated'][1]}resign/")
    worker = site.work()
    more = take_part(site, ana, beto, guest, seats["blokus"][0])
    more |= teach(site, ana, beto, Visitor(url))
    worker.stop()
    # With no worker, this stays a job to do.
    assert beto.post(f"/blokus/{code_of(seats['rated'][0])}/review/").status_code == 200
    return {
        "sessions": {
            "Ana": ana.http.cookies["sessionid"],
            "guest": guest.http.cookies["sessionid"],
        },
        "running": [seats["blokus"], seats["cardbattle"]],
        "reviewed": match_of(seats["rated"][0]),
        **more,
    }


def take_part(site, ana, beto, guest, seat):
    """In all that surrounds the matches."""
    event = ana.post("/t/new/", name="Club", game="cardbattle", rounds=2).headers["Location"]
    beto.post(f"{event}join/")
    guest.post(f"{event}join/", name="Inés")
    ana.post(f"{event}next/")
    lost, won = (person.get(f"{event}play/").headers["Location"] for person in (beto, guest))
    for ply, seat_taken in enumerate(sorted((lost, won))):
        (beto if seat_taken == lost else guest).act(seat_taken, "end", ply)
    beto.post(f"{lost}resign/")
    review = f"/cardbattle/{code_of(lost)}/review/"
    eventually(lambda: "<progress" not in guest.post(review).text, 200)
    study = guest.post("/blokus/studies/", text=STUDY).headers["Location"]
    eventually(lambda: "verdict" in beto.get(f"{study}engine/").text, 200)
    guest.post("/import/", text=STUDY)
    solve(site, guest, 1)
    guest.post("/blokus/puzzles/2/", help="move")
    ana.post(f"{seat}say/", phrase="good_luck")
    ana.post("/notices/mail/", by_mail="on")
    ((player,),) = site.query("SELECT id FROM accounts_player WHERE name = 'Beto'")
    ana.post("/players/Beto/report/", player=player, reason="stalling", block="on")
    token = site.manage("addbot", "Robby", "--owner", "Ana").stdout.split()[-1]
    ana.create("blokus", opponent="user", username="Robby", clock="3d")
    files = [f"{study}record/", f"{match_of(lost)}record/", f"{match_of(seat)}record/"]
    return {
        "tournament": event,
        "study": study,
        "token": token,
        "records": {path: guest.get(path).text for path in files},
    }


def teach(site, ana, beto, pupil):
    school = ana.post("/classes/new/", name="Year 5", pupils="Zoë\nOmar").headers["Location"]
    zoe, omar = sorted(rows_of(ana, f"{school}cards.csv"), key=lambda row: row["name"] != "Zoë")
    ana.post(f"{school}work/", work="blokus 3")
    pupil.post(urlsplit(zoe["link"]).path)
    solve(site, pupil, 1)
    game = pupil.post("/ladder/blokus/").headers["Location"]
    pupil.act(game, "e10", 0)
    eventually(lambda: 'data-ply="2"' in pupil.get(game).text, 200)
    pupil.post(f"{game}resign/")
    eventually(lambda: "<progress" not in pupil.get(f"/blokus/{code_of(game)}/review/").text, 200)
    club = ana.post("/clubs/new/", name="Thursdays").headers["Location"]
    beto.post(re.search(r"/clubs/join/[\w-]+/", ana.get(club).text)[0])
    return {
        "class": {
            "url": school,
            "session": pupil.http.cookies["sessionid"],
            "card": urlsplit(omar["link"]).path,
            "ladder game": match_of(game),
            "report": rows_of(ana, f"{school}report.csv"),
        },
        "club": club,
    }


def rows_of(person, path):
    return list(csv.DictReader(person.get(path).content.decode("utf-8-sig").splitlines()))


def solve(site, person, number):
    *earlier, last = site.shell(
        "from blokus.puzzles.exercise import Ending\n"
        "from blokus.puzzles.puzzle import shipped\n"
        "from tests.support.games import solution\n"
        f"result = solution(Ending(shipped()[{number - 1}]))"
    )
    query = urlencode({"move": earlier}, doseq=True)
    person.post(f"/blokus/puzzles/{number}/?{query}", action=last)


def dump(site):
    if url := site.environment.get("DATABASE_URL"):
        command = [program("pg_dump"), "--inserts", "--no-owner", "--no-comments", url]
        text = subprocess.check_output(command, text=True)
        return re.sub(r"(?m)^(--.*|\\.*|)\n", "", text)
    with closing(sqlite3.connect(site.home / "portal.sqlite3")) as database:
        return "\n".join(database.iterdump()) + "\n"


def main(folder):
    Path(folder).mkdir(exist_ok=True)
    with Postgres() as postgres:
        for vendor, more in (
            ("sqlite", {}),
            ("postgresql", {"DATABASE_URL": postgres.new_database()}),
        ):
            real = {"DJANGO_SETTINGS_MODULE": "gameportal.settings", "SECRET_KEY": SECRET_KEY}
            with Site(**real, **more) as site:
                site.manage("migrate")
                people = live_in(site)
                site.webs[0].stop()
                Path(folder, f"{vendor}.sql").write_text(dump(site))
                Path(folder, f"{vendor}.json").write_text(json.dumps(people, indent=1) + "\n")
                if vendor == "sqlite":
                    site.manage("backup", Path(folder, "sqlite.zip").resolve())


if __name__ == "__main__":
    main(*sys.argv[1:])
