"""A tournament that is run through Django's test client."""

import csv

from gameportal.tournaments.models import Tournament
from tests.support.people import Chair, Person


class Event:
    def __init__(self, organiser, *names, **fields):
        fields = {"name": "Year 9", "game": "blokus", "clock": "180+2", "rounds": 3} | fields
        self.organiser, self.url = organiser, organiser.post("/t/new/", fields).url
        self.people = {}
        for name in names:
            self.enter(name)

    @property
    def row(self):
        return Tournament.objects.get(code=self.url.split("/")[2])

    def enter(self, name, person=None):
        self.people[name] = person = person or Person()
        self.does("join", person, name=name)
        return person

    def tries(self, path, person=None, **fields):
        return (person or self.organiser).post(f"{self.url}{path}/", fields)

    def does(self, path, person=None, **fields):
        answer = self.tries(path, person, **fields)
        assert answer.status_code == 302, answer.text

    def entrant(self, name):
        return self.row.entrants.get(name=name)

    def chair(self, name):
        person = self.people[name]
        answer = person.get(f"{self.url}play/")
        return None if answer.url == self.url else Chair(person, answer)

    def chairs(self):
        """By seat."""
        return sorted(filter(None, map(self.chair, self.people)), key=lambda chair: chair.number)

    def play_round(self):
        """Whoever entered earlier wins."""
        self.does("next")
        for name in reversed(self.people):
            if chair := self.chair(name):
                chair.does("resign")

    def sheet(self, name="standings"):
        text = self.organiser.get(f"{self.url}{name}.csv").getvalue().decode("utf-8-sig")
        return list(csv.DictReader(text.splitlines()))

    @property
    def points(self):
        return {row["name"]: float(row["points"]) for row in self.sheet()}
