"""Stores a small, lived-in site as a release's fixture: `python -m tests.tools.release FOLDER`.

It uses only the public routes, so an optional second argument may name another checkout's
`manage.py`.
"""

import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from tests.support import site as sites
from tests.support.environment import PASSWORD
from tests.support.processes import Postgres, eventually, program
from tests.support.wire import Visitor, code_of, match_of

SECRET_KEY = "the-key-of-every-release-fixture-which-guards-nothing"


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
    guest.post(f"/blokus/{code_of(seats['rated'][0])}/review/")
    eventually(lambda: site.query("SELECT count(*) FROM blokus_review") == [(1,)])
    return {
        "sessions": {
            "Ana": ana.http.cookies["sessionid"],
            "guest": guest.http.cookies["sessionid"],
        },
        "running": [seats["blokus"], seats["cardbattle"]],
        "reviewed": match_of(seats["rated"][0]),
    }


def dump(site):
    if url := site.environment.get("DATABASE_URL"):
        command = [program("pg_dump"), "--inserts", "--no-owner", "--no-comments", url]
        text = subprocess.check_output(command, text=True)
        return re.sub(r"(?m)^(--.*|\\.*|)\n", "", text)
    with closing(sqlite3.connect(site.home / "portal.sqlite3")) as database:
        return "\n".join(database.iterdump()) + "\n"


def main(folder, manage=sites.MANAGE[1]):
    sites.MANAGE[1] = manage
    Path(folder).mkdir(exist_ok=True)
    with Postgres() as postgres:
        for vendor, more in (
            ("sqlite", {}),
            ("postgresql", {"DATABASE_URL": postgres.new_database()}),
        ):
            real = {"DJANGO_SETTINGS_MODULE": "gameportal.settings", "SECRET_KEY": SECRET_KEY}
            with sites.Site(**real, **more) as site:
                site.manage("migrate")
                people = live_in(site)
                site.webs[0].stop()
                Path(folder, f"{vendor}.sql").write_text(dump(site))
                Path(folder, f"{vendor}.json").write_text(json.dumps(people, indent=1) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
