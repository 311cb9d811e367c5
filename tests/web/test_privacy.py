"""What a stranger can find, by following every link from every page, frame and API answer."""

import html
import re
from collections import deque
from random import Random

import pytest

from gameportal import routing
from gameportal.display.frames import render_table
from gameportal.games import GAMES
from gameportal.matches.opening import Terms, set_table
from gameportal.matches.table import Table
from gameportal.models import Match
from gameportal.tournaments.models import Tournament
from tests.history.test_history import listed
from tests.support.people import (
    Chair,
    Person,
    everything_stored,
    let_computer_think,
    play_on,
    unzipped,
)
from tests.support.programs import Program
from tests.tournaments.event import Event

# Every name that was typed for a friend, a class or nobody has this in it.
SECRET = "Secreta"
STARTS = "/", "/matches/", "/api/matches/", "/api/lobby/", "/players/Ana/", "/players/Robby/"
# These show nothing that the page which links to them does not.
_DULL = re.compile(r"/static/|/accounts/|/puzzles/|/at/|\.svg|/play/")


def crawl(person):
    """Everything that the person is sent, as one text."""
    waiting, seen, texts = deque(STARTS), set(STARTS), []
    texts += (part.html() for part in routing.lobby(None, ""))
    while waiting:
        answer = person.get(waiting.popleft())
        is_zip = answer["Content-Type"] == "application/zip"
        text = f"{unzipped(answer) if is_zip else answer.getvalue().decode()} {answer.headers}"
        links = re.findall(r"""(?:href="|hx-get="|'Location': ')(/[^"'#]*)""", text)
        for code in re.findall(r'(?:/m/|"id": ")(\w{14})', text):
            links += (f"{at}/{code}/" for at in ("/m", "/api/matches"))
            links += (f"/m/{code}/{path}/" for path in ("log", "report", "record", "tournament"))
            text += render_table(Table.read(code), None, "en")
        fresh = {html.unescape(link) for link in links if not _DULL.search(link)} - seen
        seen |= fresh
        waiting += fresh
        texts.append(text)
    return "".join(texts)


class World:
    """Every kind of match, each running and known to be public or private."""

    def __init__(self, ana, beto):
        self.public, self.private, self.chairs = [], [], []
        child, friend = Person(), Person()
        self.school = Event(ana, f"{SECRET} Two", is_rated="on")
        self.school.enter(f"{SECRET} Child", child)
        self.school.enter("Ana", ana)
        self.school.enter("Beto", beto)
        cup = Event(ana, "Cupper", name="Open cup", is_public="on")
        cup.enter("Nick", child)
        for event, kind in ((self.school, self.private), (cup, self.public)):
            event.does("next")
            chairs = event.chairs()
            for code in {chair.code for chair in chairs}:
                self.add(kind, *(chair for chair in chairs if chair.code == code))

        invitation = child.create(name=f"{SECRET} Host")
        self.add(self.private, invitation, friend.join(invitation, name=f"{SECRET} Friend"))
        self.add(self.private, *ana.versus(beto, casual="on"))
        self.add(self.private, *ana.versus(friend, "cardbattle"))
        self.add(self.private, *child.versus(ana, opponent="user", username="Ana"))
        for person in (child, ana):
            self.add(self.private, person.create(opponent="computer", level=1))
            self.add(self.private, person.create(opponent="local"))
            self.private.append(person.create().code)
            self.private.append(person.imports(f"(;GM[Blokus Duo]PB[{SECRET}];B[e10])")[3:-1])
        self.private.append(beto.create(opponent="user", username="Ana").code)

        self.add(self.public, *ana.versus(beto))
        self.add(self.public, *child.versus(friend, opponent="lobby"))
        self.public.append(child.create("cardbattle", opponent="lobby", clock="3d").code)
        friend.post("/seek/blokus/", {"clock": "300+5"})
        self.sought = Chair(child, child.post("/seek/blokus/", {"clock": "300+5"}))
        self.other = Chair(friend, friend.post("/play/blokus/"))
        self.private.append(self.other.code)
        self.other.url = self.sought.match.seat_url(1 - self.sought.number)
        self.other.code, self.other.number = self.sought.code, 1 - self.sought.number
        self.add(self.public, self.sought, self.other)

        self.robby = Program.called("Robby", ana)
        played = self.robby.does("matches/", game="blokus", opponent="computer", level=1)
        self.of_programs = played["id"]
        self.public += [played["id"], set_table(GAMES["blokus"], (1, 2), Terms()).match.code]
        challenge = Chair(child, child.post(f"/bots/{self.robby.bot.pk}/challenge/blokus/"))
        self.seen_by_bot = self.robby.does(f"matches/{challenge.code}/join/")
        self.add(self.private, challenge)

    def add(self, kind, *chairs):
        kind.append(chairs[0].code)
        self.chairs.append(chairs)

    def finish(self):
        self.robby.does(f"matches/{self.of_programs}/resign/")
        for chairs in self.chairs:
            while len(chairs) == 2 and not chairs[0].match.is_under_way:
                play_on(chairs, 1)
            chairs[0].does("resign")
        for chair in (self.sought, self.other):
            chair.does("rematch/offer")
        self.private.append(self.sought.match.rematch)


def test_a_stranger_finds_every_public_match_and_nothing_private(ana, beto, stranger, monkeypatch):
    monkeypatch.setattr("gameportal.lobby.fragments._MOST_RUNNING", 100)
    world = World(ana, beto)
    assert SECRET not in str(world.seen_by_bot)
    for step in (lambda: None, world.finish):
        step()
        found = crawl(stranger)
        assert [code for code in world.public if code not in found] == []
        secrets = [SECRET, world.school.row.code, *world.private]
        assert [secret for secret in secrets if secret in found] == []
        every = Match.objects.exclude(ending="cancelled").values_list("code", flat=True)
        assert {*world.public, *world.private} == {*every}
    assert all(stranger.get(f"/m/{code}/").status_code == 200 for code in world.private)


def test_a_private_match_is_listed_for_its_players_and_for_staff(ana, beto, staff):
    chair, _ = ana.versus(beto, casual="on")
    chair.does("resign")
    lists = [listed(reader, "/players/Ana/matches/") for reader in (ana, beto, staff)]
    assert lists == [[chair.code], [chair.code], []]
    assert chair.code in staff.read("/admin/gameportal/match/")


def test_a_quiet_front_page_shows_a_board_of_nobodys(guest, stranger):
    chair = guest.create(opponent="computer", level=1, name=SECRET)
    rules, rng = chair.table.game.rules, Random(1)
    while (seat := chair.match.to_move) is not None:
        if seat:
            let_computer_think(chair)
        else:
            chair.plays(rules.notate(rng.choice(rules.legal(chair.table.state))))
    page = stranger.read("/")
    assert ('<g id="showcase"><path' in page, chair.code in page) == (True, False)


def test_a_name_stays_where_it_was_typed(ana, guest):
    def name_in(chair):
        return chair.table.seats[chair.number].name

    Event(ana).enter("Class Name", guest)
    assert name_in(guest.create(opponent="computer")) == ""
    guest.create(name="Friend Name")
    assert name_in(guest.create()) == "Friend Name"
    assert name_in(guest.create(opponent="user", username="Ana")) == ""
    assert name_in(guest.create(name="")) == ""
    link = ana.create()
    assert 'value="Friend Name"' in guest.read(f"/m/{link.code}/")
    assert name_in(guest.join(link)) == ""
    offer = ana.create(opponent="lobby")
    assert "Anyone can see this name" in guest.read(f"/m/{offer.code}/")
    assert name_in(guest.join(offer, name="Nick")) == "Nick"
    assert name_in(guest.create(opponent="lobby")) == "Nick"
    assert name_in(guest.create()) == "Friend Name"


def test_a_guest_sees_their_names_and_clears_them_only_on_purpose(ana, guest):
    Event(ana).enter("Class Name", guest)
    guest.create(name="Friend Name")
    guest.post("/name/", {"name": ""})
    assert "You have played as: Class Name, Friend Name." in guest.read("/name/")
    guest.post("/name/", {"name": "", "clear": ""})
    assert " Name" not in str(everything_stored())


def test_a_tournament_that_staff_unlist_takes_its_matches_along(ana, staff, stranger):
    cup = Event(ana, "One", "Two", is_public="on")
    cup.play_round()
    assert len(listed(stranger, "/matches/")) == 1
    action = {"action": "unlist", "_selected_action": Tournament.objects.get().pk}
    staff.post("/admin/tournaments/tournament/", action)
    assert listed(stranger, "/matches/") == []


@pytest.mark.parametrize("is_public", ["", "on"])
def test_search_engines_are_asked_to_leave_people_out(ana, beto, stranger, is_public):
    match, event = f"/m/{ana.versus(beto)[0].code}/", Event(ana, is_public=is_public).url
    pages = match, f"{match}record/", event, ana.post("/blokus/studies/").url, "/players/Ana/"
    assert {stranger.get(url)["X-Robots-Tag"] for url in (*pages, "/matches/")} == {"noindex"}
    assert "X-Robots-Tag" not in {
        *stranger.get("/").headers,
        *stranger.get("/rules/blokus/").headers,
    }
