"""Bots that use the API, through Django's test client or over the wire."""

import httpx
from django.test import Client

from gameportal.api import bots, tokens
from tests.support.processes import Process
from tests.support.site import MANAGE


class Program:
    def __init__(self, token, url=None):
        self.token, self.url = token, url
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._client = (
            httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=40, verify=False)
            if url
            else Client(headers=headers, enforce_csrf_checks=True)
        )

    @classmethod
    def called(cls, name, owner=None):
        bot = bots.create(name, owner and owner.player)
        program = cls(tokens.issue(bot))
        program.bot = bot
        return program

    @classmethod
    def on(cls, site, name):
        return cls(site.manage("addbot", name).stdout.split()[-1], site.url)

    def get(self, path):
        return self._client.get(f"/api/{path}")

    def post(self, path, **fields):
        if self.url:
            return self._client.post(f"/api/{path}", json=fields)
        return self._client.post(f"/api/{path}", fields, "application/json")

    def read(self, path):
        return _json(self.get(path))

    def does(self, path, **fields):
        return _json(self.post(path, **fields))

    def plays(self, match, rng):
        fields = {"action": rng.choice(match["legal"]), "ply": match["ply"]}
        return self.does(f"matches/{match['id']}/act/", **fields)

    def plays_on(self, match, rng, until_ply=10_000):
        """At random, against someone who moves by themselves."""
        while match["status"] != "over" and match["ply"] < until_ply:
            if match["legal"]:
                match = self.plays(match, rng)
            else:
                earlier = match["version"]
                match = self.read(f"matches/{match['id']}/?after={earlier}")
                assert match["version"] > earlier, "The opponent has stopped"
        return match

    def runs(self, site, name, command):
        """A client, in a process of its own, with this bot's token."""
        environment = site.environment | {
            "GAMEPORTAL_TOKEN": self.token,
            "DATABASE_URL": f"sqlite:///{site.home}/nowhere/none.sqlite3",
            "no_proxy": "*",
        }
        return Process(command, site.home / f"{name}.out", env=environment)

    def bridges(self, site, engine, *flags):
        return self.runs(site, self.token[-8:], [*MANAGE, "bot", site.url, "--gtp", engine, *flags])


def _json(answer):
    assert answer.status_code == 200, answer.text
    return answer.json()
