"""Scheduled starts, waiting for players, slow clocks and return games."""

from datetime import timedelta

import pytest
from django.utils import timezone

from gameportal.matches import archive
from gameportal.tournaments import rounds, seating
from gameportal.tournaments.jobs import end_forgotten
from tests.support.people import Person, refusal, unzipped
from tests.tournaments.event import Event
from tests.tournaments.test_course import settle

DAY = 24 * 3600


def in_hours(hours):
    return (timezone.now() + timedelta(hours=hours)).isoformat()


@pytest.fixture
def later(wait):
    def let_pass(*spans):
        for seconds in spans:
            wait(seconds)
            settle()

    return let_pass


def test_a_start_with_one_entrant_waits_for_the_next(ana, later):
    event = Event(ana, "Early", starts_at=in_hours(1))
    later(3601, 600)
    assert "waiting for more players" in ana.read(event.url)
    event.enter("Typing")
    later(0, 11)
    assert len(event.chairs()) == 2


def test_a_start_that_waits_can_be_left_to_the_organiser(ana, later):
    event = Event(ana, "Early", starts_at=in_hours(1))
    later(3601)
    event.does("time", starts_at="")
    later(DAY + 1)
    assert event.row.stage == "gathering"


def test_one_that_nobody_else_came_to_ends_after_a_day_and_shows_its_entrant(ana, later):
    event = Event(ana, "Early", starts_at=in_hours(1))
    later(3601, DAY + 1)
    assert (event.row.ending, list(event.points)) == ("too_few", ["Early"])


@pytest.mark.parametrize("returning", ["", "ABCD"])
def test_a_round_waits_five_minutes_for_the_absent_with_no_countdown(ana, later, returning):
    event = Event(ana, *"ABCD", is_automatic="on")
    event.does("next")
    later(61, 31, 100)
    assert (event.row.stage, event.row.next_round_at) == ("between", None)
    for name in returning:
        event.does("join", event.people[name])
    later(0, 201)
    assert (event.row.round, event.row.ending) == ((2, "") if returning else (1, "absent"))


def test_the_time_can_be_changed_and_entrants_are_told(ana, later):
    event = Event(ana, "A", "B", starts_at=in_hours(72))
    assert "Come back a few minutes before" in event.people["A"].read(event.url)
    assert "Start now, before the time" in ana.read(event.url)
    assert event.tries("time", starts_at=in_hours(-1)).status_code == 422
    event.does("time", starts_at=in_hours(96))
    assert "has been moved" in event.people["A"].read("/")
    later(73 * 3600)
    assert event.row.round == 0
    event.does("time", starts_at=in_hours(1))
    later(3601)
    assert event.row.round == 1
    assert refusal(event.tries("time", starts_at=in_hours(1))) == (409, "begun")


def test_a_latecomer_is_told_which_round_is_theirs(ana):
    event = Event(ana, "A", "B")
    event.does("next")
    assert "your next game is in round 2" in event.enter("Late").read(event.url)
    assert "your game against B is on" in event.people["A"].read(event.url)


@pytest.mark.parametrize("clock", ["none", "3d"])
def test_a_slow_round_lasts_while_it_is_played_or_until_it_is_ended(ana, later, clock):
    event = Event(ana, "A", "B", clock=clock, rounds=1)
    event.does("next")
    for chair in event.chairs() * 4:
        later(2 * DAY)
        chair.plays()
    end_forgotten.work()
    assert event.row.stage == "playing"
    event.does("end-round")
    assert event.points == {"A": 0.5, "B": 0.5}


def test_a_round_of_two_games_swaps_the_sides(ana):
    event = Event(ana, *"ABC", rounds=1, games_per_round=2)
    event.does("next")
    first, second = event.chairs()
    second.does("resign")
    settle()
    assert [chair.person for chair in event.chairs()] == [second.person, first.person]
    assert event.row.stage == "playing"
    event.chairs()[0].does("resign")
    settle()
    assert (event.row.ending, sorted(event.points.values())) == ("played", [0, 2, 2])
    assert [row["result"] for row in event.sheet("results")] == ["first", "second", "bye", "bye"]


def test_a_return_game_that_cannot_be_played_is_still_scored(ana):
    event = Event(ana, *"ABCD", rounds=1, games_per_round=2)
    event.does("next")
    for chair in event.chairs():
        chair.plays()
    event.does("withdraw", event.people[event.row.pairings.first().first.name])
    settle()
    event.does("end-round")
    results = [row["result"] for row in event.sheet("results")]
    assert results == ["second", "first_forfeit", "draw", "draw"]


@pytest.mark.parametrize("game", ["blokus", "cardbattle"])
def test_records_carry_the_event_and_the_round_through_an_import(ana, game):
    name = "Copa [de] otoño " + "x" * 44
    event = Event(ana, "A", "B", name=name, game=game)
    event.play_round()
    ((file_name, text),) = unzipped(ana.get(f"{event.url}records.zip")).items()
    assert f"copa-de-otono-{'x' * 44}-round-1-{game}-" in file_name
    reader = Person()
    reader.post("/import/", {"text": text})
    (again,) = unzipped(reader.get("/history/export/")).values()
    _, (record,) = archive.read(again)
    assert (record.event, record.round, record.notes) == (name, "1", ())


def test_a_sheet_in_spanish_opens_in_a_spanish_spreadsheet(ana):
    event = Event(ana, "A", "B", rounds=1)
    event.does("next")
    event.does(f"results/{event.row.pairings.get().pk}", result="draw")
    spanish = {"headers": {"Accept-Language": "es"}}
    assert "standings.csv?lang=es" in ana.read(event.url, **spanish)

    def lines(query):
        answer = ana.get(f"{event.url}standings.csv{query}", **spanish)
        return answer.getvalue().decode("utf-8-sig").replace('"', "").splitlines()[:2]

    assert lines("") == [
        "rank,name,points,buchholz,sonneborn_berger,status",
        "1,A,0.5,0.5,0.25,in",
    ]
    assert lines("?lang=es") == [
        "Puesto;Jugador;Puntos;Buchholz;Sonneborn-Berger;Estado",
        "1;A;0,5;0,5;0,25;juega",
    ]


def test_tables_are_set_a_few_at_a_time_and_a_job_finishes_after_a_crash(ana, later, monkeypatch):
    monkeypatch.setattr(seating, "TABLES_AT_ONCE", 1)
    event = Event(ana, *"ABCDEF")
    with monkeypatch.context() as crashing:
        crashing.setattr(rounds, "_set_every_table", lambda tournament: None)
        event.does("next")
    assert len(event.chairs()) == 2
    assert sum("board is being set" in each.read(event.url) for each in event.people.values()) == 4
    later(11)
    assert len(event.chairs()) == 6


@pytest.mark.parametrize("games", [1, 2])
def test_a_board_that_was_never_set_gives_points_only_by_forfeit(ana, monkeypatch, games):
    monkeypatch.setattr(seating, "TABLES_AT_ONCE", 1)
    monkeypatch.setattr(rounds, "_set_every_table", lambda tournament: None)
    event = Event(ana, *"ABCDEF", games_per_round=games)
    event.does("next")
    left = event.row.pairings.get(board=3, leg=1)
    event.row.entrants.filter(pk=left.first_id).update(state="withdrawn")
    event.does("end-round")
    assert event.points == dict.fromkeys("ABCDEF", 0) | {left.second.name: games}
    assert event.row.entrants.filter(state="absent").count() == 2
