"""People who use the site through Django's test client."""

import re
from io import BytesIO
from random import Random
from urllib.parse import urlencode
from zipfile import ZipFile

from django.apps import apps
from django.test import Client
from django.utils import timezone

from accounts.models import Player, User
from gameportal.jobs import runner
from gameportal.jobs.queue import Queue
from gameportal.live.presence import FOR_NOW
from gameportal.matches import computer, deadlines
from gameportal.matches.table import Table
from gameportal.models import Heartbeat, Match
from tests.support.environment import PASSWORD
from tests.support.games import solution


class Person(Client):
    user = None

    @classmethod
    def with_account(cls, name, **fields):
        person = cls()
        person.user = User.objects.create_user(name, f"{name}@example.org", PASSWORD, **fields)
        person.force_login(person.user)
        return person

    @property
    def player(self):
        if "_auth_user_id" in self.session:
            return Player.objects.get(user=self.session["_auth_user_id"])
        return Player.objects.get(pk=self.session["guest"])

    def connects(self):
        """As if a page of theirs had opened its socket."""
        Player.objects.filter(pk=self.player.pk).update(online_until=FOR_NOW)

    def leaves(self):
        Player.objects.filter(pk=self.player.pk).update(online_until=timezone.now())
        self.player.seats.update(present_until=timezone.now(), looking_until=timezone.now())

    def create(self, game="blokus", **fields):
        return Chair(self, self.post(f"/play/{game}/", fields))

    def join(self, chair, **fields):
        return Chair(self, self.post(f"/m/{chair.code}/join/", fields))

    def versus(self, other, game="blokus", **fields):
        own = self.create(game, **fields)
        return own, other.join(own)

    def read(self, url, **options):
        answer = self.get(url, **options)
        assert answer.status_code == 200, answer.text
        is_html = answer["Content-Type"].startswith("text/html")
        return on_one_line(answer.text) if is_html else answer.text

    def solves(self, url, exercise):
        *earlier, last = solution(exercise)
        query = urlencode({"move": earlier}, doseq=True)
        return self.post(f"{url}{'&' if '?' in url else '?'}{query}", {"action": last})

    def imports(self, text):
        answer = self.post("/import/", {"text": text})
        assert answer.status_code == 302, answer.context["form"].errors
        return answer.url


class Chair:
    """A person at a seat."""

    def __init__(self, person, redirect):
        assert redirect.status_code == 302, redirect.text
        self.person, self.url = person, redirect.url
        _, _, self.code, _, number, _ = self.url.split("/")
        self.number = int(number)

    @property
    def match(self):
        return Match.objects.get(code=self.code)

    @property
    def table(self):
        return Table.read(self.code)

    @property
    def page(self):
        return self.person.read(self.url)

    def looks(self):
        """As if the table were on their screen."""
        seat = self.match.seats.filter(number=self.number)
        seat.update(present_until=FOR_NOW, looking_until=FOR_NOW)

    def tries(self, path, **fields):
        return self.person.post(f"{self.url}{path}/", fields)

    def does(self, path, **fields):
        answer = self.tries(path, **fields)
        assert answer.status_code == 204, answer.text

    def plays(self, action=None):
        """Any legal action, if none is given."""
        table = self.table
        rules = table.game.rules
        action = action or rules.notate(Random(table.match.ply).choice(rules.legal(table.state)))
        self.does("act", action=action, ply=table.match.ply)


def play_on(chairs, actions=10_000):
    """At random, until the end or for so many actions."""
    for _ in range(actions):
        if (seat := chairs[0].match.to_move) is None:
            return
        next(chair for chair in chairs if chair.number == seat).plays()


def on_one_line(html):
    """Without the line breaks of its template, which belong to the formatter."""
    return re.sub(r"\n\s*", " ", re.sub(r"(?<=>)\n\s*|\n\s*(?=[<>])", "", html))


def refusal(answer):
    return answer.status_code, answer.headers.get("X-Refusal")


def let_worker_keep_time():
    """With a web process that has been up all along."""
    Heartbeat.objects.all().delete()
    Heartbeat.objects.create(beat_at=timezone.now())
    deadlines.keep_time()


def let_computer_think(chair):
    computer.advance(chair.code)


def let_worker_work(*queues):
    """Runs every job that is due."""
    while any(runner.run_next(queue) for queue in queues or Queue):
        pass


def unzipped(answer):
    bundle = ZipFile(BytesIO(answer.getvalue()))
    return {name: bundle.read(name).decode() for name in bundle.namelist()}


def everything_stored():
    return {model: list(model._base_manager.order_by("pk").values()) for model in apps.get_models()}
