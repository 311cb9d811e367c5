"""Work, tournaments and deletion."""

import json
from dataclasses import asdict
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Club, Player
from gameportal.core.coaching import Judgement, Remark
from gameportal.games import GAMES
from gameportal.learning.models import Review
from gameportal.models import Match
from tests.classes.school import School, sheet, tournament_of
from tests.support.environment import PASSWORD
from tests.support.people import Chair, Person, everything_stored, play_on, refusal, unzipped
from tests.tournaments.test_course import settle

WEEK = 7 * 24 * 3600
COACH = GAMES["blokus"].coach


@pytest.fixture
def school(ana):
    school = School(ana, "Zoë", "Omar", "=Li", "Sam")
    for name in ("Zoë", "Omar"):
        school.signs_in(name)
    return school


def solve_puzzles(pupil, *numbers):
    for number in numbers:
        pupil.solves(f"/blokus/puzzles/{number}/", COACH.puzzles[number - 1])


def test_the_teacher_sets_work_and_sees_who_did_it(school, ana, wait):
    zoe, omar = school.people.values()
    solve_puzzles(omar, 1)
    wait(1)
    for work in ("blokus corners", "blokus 3", "blokus 3"):
        ana.post(f"{school.url}work/", {"work": work})
    assert ana.post(f"{school.url}work/", {"work": "blokus nothing"}).status_code == 422
    steps = COACH.lessons["corners"].steps
    zoe.solves(f"/learn/blokus/corners/?step={len(steps)}", steps[-1].exercise)
    solve_puzzles(zoe, 1, 2, 3)
    solve_puzzles(omar, 1, 2)
    assert [count for _, count in omar.get("/").context["set_work"]] == [0, 1]
    assert ana.read(school.url).count("done by 1 of 4") == 2
    wait(WEEK - 60)
    ana.post(f"{school.url}work/", {"work": "blokus 5"})
    solve_puzzles(omar, 3)
    assert [str(each) for each, _ in omar.get("/").context["set_work"]] == ["Blokus Duo: 5 puzzles"]
    report = {row["name"]: [*row.values()][-3:] for row in sheet(ana, f"{school.url}report.csv")}
    assert report == {
        "'=Li": ["0", "0", "0"],
        "Omar": ["0", "1", "1"],
        "Sam": ["0", "0", "0"],
        "Zoë": ["1", "3", "0"],
    }


def test_the_teacher_alone_sees_ratings_and_the_costliest_idea(school, ana):
    zoe, omar = school.people.values()
    chair = Chair(zoe, zoe.post("/ladder/blokus/"))
    chair.plays()
    chair.does("resign")
    fault = Remark("blocks")
    step = asdict(Judgement(0, "e10", 0, "e9,e10", cost=9, fault=fault))
    Review.objects.update_or_create(match=chair.match, defaults={"steps": [step]})
    rating = str(round(zoe.get("/progress/").context["games"][0][0].skill.value))
    rows = {row["name"]: row for row in sheet(ana, f"{school.url}report.csv")}
    idea = str(COACH.ideas["blocks"].fault)
    assert (rows["Zoë"]["blokus_rating"], rows["Zoë"]["blokus_idea"]) == (rating, idea)
    assert rows["Omar"]["blokus_rating"] == ""
    for words in (f"<b>{rating}</b>", idea):
        assert words in ana.read(school.url)
        assert words in ana.read(school.path_of("Zoë"))
        assert words not in omar.read(school.url)


def test_a_tournament_takes_one_press_and_pairs_those_who_are_here(school, ana, wait):
    event = school.tournament(game="cardbattle")
    assert school.tournament().url == event.url
    assert event.url in school.people["Zoë"].read("/")
    assert "Paired once they are here: =Li, Sam" in ana.read(event.url)
    event.play_round()
    assert set(event.points) == {"Zoë", "Omar"}
    ana.post(f"{school.url}pupils/", {"pupils": "New"})
    for name in ("Sam", "New"):
        school.signs_in(name)
    settle()
    event.play_round()
    event.does("finish")
    again = school.tournament()
    assert (again.row.game, again.row.name) == ("cardbattle", "Year 5 · 2")
    again.play_round()
    table = {row["name"]: row for row in sheet(ana, f"{school.url}season.csv")}
    assert (table["Zoë"]["rank"], table["Zoë"]["points"], table["Zoë"]["tournaments"]) == (
        "1",
        "3",
        "2",
    )
    assert (len(table), sum(float(row["points"]) for row in table.values())) == (4, 5)
    assert "The season" in school.people["Omar"].get("/t/", follow=True).text
    wait(1)
    ana.post(f"{school.url}new-season/")
    assert sheet(ana, f"{school.url}season.csv") == []


def test_a_pupil_who_has_handed_the_tablet_on_is_not_paired(school):
    event = school.tournament()
    event.play_round()
    settle()
    school.signs_in("Sam", school.people.pop("Omar"))
    event.does("next")
    pairing = event.row.pairings.get(round=2)
    assert {pairing.first.name, pairing.second.name} == {"Zoë", "Sam"}


def test_a_pupil_who_missed_a_game_is_offered_the_way_back(school, wait):
    event = school.tournament()
    event.does("next")
    wait(61)
    settle()
    assert f'hx-post="{event.url}join/"' in school.people["Zoë"].read("/")
    assert "I am back" not in school.signs_in("Sam").read("/")


def test_a_newcomer_brings_back_nobody_who_withdrew_and_may_have_to_ask(school, ana):
    event = school.tournament()
    event.does("withdraw", school.signs_in("Sam"))
    event.does("next")
    event.does("change", latecomers="0")
    ana.post(f"{school.url}pupils/", {"pupils": "New"})
    assert not event.row.entrants.filter(name="Sam").exists()
    assert event.entrant("New").state == "asking"


def test_a_scheduled_one_stays_inside_and_begins_once_two_are_here(school, ana, wait):
    fields = {"name": "Cup", "game": "blokus", "rounds": 2, "is_public": "on", "admits_bots": "on"}
    fields["starts_at"] = (timezone.now() + timedelta(hours=1)).isoformat()
    ana.post(f"/t/new/?club={school.row.code}", fields)
    wait(3601)
    settle()
    for name in ("Zoë", "Sam"):
        school.signs_in(name)
    for seconds in (16, 11):
        wait(seconds)
        settle()
    tournament = school.row.tournaments.get()
    assert (tournament.round, tournament.is_public, tournament.admits_bots) == (1, False, False)


def play_a_term(school):
    zoe, omar = school.people.values()
    school.teacher.post(f"{school.url}work/", {"work": "blokus 3"})
    solve_puzzles(zoe, 1)
    zoe.create(opponent="computer").plays()
    shared = school.match(zoe, omar)
    play_on(shared, 2)
    shared[0].does("say", phrase="hello")
    shared[0].does("resign")
    school.tournament().does("next")
    return shared


def test_removing_a_pupil_deletes_their_data(school, ana):
    shared, (zoe, omar) = play_a_term(school), school.people.values()
    url = f"{school.path_of('Zoë')}remove/"
    assert "cannot be undone" in ana.read(url)
    ana.post(url)
    settle()
    assert "Zoë" not in str(everything_stored())
    assert not Match.objects.filter(against_computer=True).exists()
    assert "Deleted account" in omar.read(f"/m/{shared[0].code}/")
    assert zoe.get(f"/m/{shared[0].code}/").status_code == 404


@pytest.mark.parametrize("with_the_account", [False, True])
def test_deleting_a_class_leaves_nothing(school, ana, with_the_account):
    play_a_term(school)
    (stored,) = json.loads(unzipped(ana.get("/accounts/data/"))["classes.json"])["classes"]
    assert "Zoë" in stored["pupils"]
    assert "Your classes are deleted too" in ana.read("/accounts/delete/")
    ana.post(
        "/accounts/delete/" if with_the_account else f"{school.url}delete/", {"password": PASSWORD}
    )
    settle()
    left = {model._meta.app_label for model, rows in everything_stored().items() if rows}
    assert not left & {"classes", "tournaments", "blokus", "learning", "notices", "phrases"}
    assert (Club.objects.count(), Player.objects.count()) == (0, not with_the_account)
    assert school.people["Zoë"].get("/").context.get("pupil") is None


@pytest.fixture
def club(ana, beto):
    url = ana.post("/clubs/new/", {"name": "Tuesdays"}).url
    assert beto.post(ana.get(url).context["link"]).url == url
    return url


def test_a_club_shares_tournaments_and_a_table_but_no_practice(club, ana, beto, guest):
    outsider = Person.with_account("Cleo")
    link = ana.get(club).context["link"]
    assert guest.post(link).url.startswith("/accounts/login/")
    ana.post(f"{club}new-link/")
    assert (outsider.post(link).status_code, outsider.get(club).status_code) == (404, 404)
    assert ana.get(club).context["link"] not in beto.read(club)
    event = tournament_of(ana, club, {"Ana": ana, "Beto": beto})
    assert "Your club has a new tournament" in beto.read("/")
    assert refusal(event.tries("join", outsider)) == (403, "members_only")
    for person in (ana, beto):
        person.connects()
    event.play_round()
    assert [line.player.name for line in beto.get(club).context["table"]] == ["Ana", "Beto"]
    assert "lines" not in ana.get(club).context
    assert ana.get(f"{club.replace('clubs', 'classes')}report.csv").status_code == 404


def test_a_club_outlives_its_leader_and_its_tournaments_outlive_it(club, ana, beto):
    event = tournament_of(ana, club, {})
    assert beto.post(f"{club}members/{ana.player.pk}/remove/").status_code == 403
    ana.post("/accounts/delete/", {"password": PASSWORD})
    settle()
    assert (event.row.organiser, event.row.stage) == (beto.player, "gathering")
    beto.post(f"{club}members/{beto.player.pk}/remove/")
    assert (Club.objects.count(), event.row.stage) == (0, "over")
