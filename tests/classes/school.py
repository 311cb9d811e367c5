"""A class that is run through Django's test client."""

import csv

from accounts.models import Club
from tests.support.people import Chair, Person
from tests.tournaments.event import Event


def sheet(person, url):
    return list(csv.DictReader(person.get(url).getvalue().decode("utf-8-sig").splitlines()))


class School:
    def __init__(self, teacher, *names, name="Year 5"):
        answer = teacher.post("/classes/new/", {"name": name, "pupils": "\n".join(names)})
        self.teacher, self.url, self.people = teacher, answer.url, {}

    @property
    def row(self):
        return Club.objects.get(code=self.url.split("/")[2])

    @property
    def cards(self):
        return {row["name"]: row for row in sheet(self.teacher, f"{self.url}cards.csv")}

    def signs_in(self, name, device=None):
        self.people[name] = device = device or Person()
        assert device.post(self.cards[name]["link"]).url == "/"
        return device

    def path_of(self, name):
        return f"{self.url}pupils/{self.row.pupils.get(name=name).pk}/"

    def match(self, one, other, game="blokus"):
        """Their chairs, by seat."""
        chairs = [
            Chair(a, a.post(f"/classmates/{b.player.pk}/challenge/{game}/"))
            for a, b in ((one, other), (other, one))
        ]
        return sorted(chairs, key=lambda chair: chair.number)

    def tournament(self, **fields):
        return tournament_of(self.teacher, self.url, self.people, **fields)


def tournament_of(leader, url, people, **fields):
    event = Event.__new__(Event)
    path = f"/classes/{url.split('/')[2]}/tournament/"
    event.organiser, event.url, event.people = leader, leader.post(path, fields).url, people
    return event
