import re
from dataclasses import replace
from random import Random

import pytest

from gameportal.api import routes
from gameportal.games import GAMES
from gameportal.models import Match
from gameportal.tournaments.models import Pairing
from tests.support.people import Person, refusal
from tests.support.programs import Program


def duel(first, second, game="blokus", **fields):
    code = first.does("matches/", game=game, **fields)["id"]
    second.does(f"matches/{code}/join/")
    return f"matches/{code}/"


def told(answer):
    assert answer.json()["message"]
    return answer.status_code, answer.json()["code"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.full
def test_two_bots_play_a_whole_rated_game(robby, marvin, nobody, stranger, game):
    match = robby.does("matches/", game=game, opponent="user", username="marvin", clock="300+5")
    path, rng = f"matches/{match['id']}/", Random(1)
    assert [m["id"] for m in marvin.read("me/")["challenges"]] == [match["id"]]
    match = marvin.does(path + "join/")
    while (seat := match["to_move"]) is not None:
        mover, other = (robby, marvin)[seat], (robby, marvin)[1 - seat]
        assert other.read(path)["legal"] == nobody.read(path)["legal"] == []
        match = mover.plays(mover.read(path), rng)
    assert (match["status"], match["rated"]) == ("over", True)
    assert robby.read("me/")["matches"] == []
    (record,) = GAMES[game].records.read(nobody.read(path + "record/")["text"])
    assert len(record.actions) == match["ply"]
    assert "Robby (bot)" in stranger.read("/leaderboard/").partition("· Bots")[2]


def test_refusals_have_the_codes_of_the_pages(robby, marvin, nobody):
    path = duel(robby, marvin)
    act = path + "act/"
    assert told(robby.post(act, action="a1", ply=0)) == (422, "start")
    assert told(robby.post(act, action="e10", ply=3)) == (409, "stale")
    assert told(robby.post(act, action="e10")) == (422, "bad_ply")
    assert told(robby.post(act, action="\ud800", ply=0))[0] == 422
    assert told(marvin.post(act, action="e10", ply=0)) == (422, "not_your_turn")
    assert told(Program.called("Third").post(path + "resign/")) == (403, "not_your_seat")
    assert told(robby.get("matches/nothing/")) == (404, "no_match")
    assert told(robby.get("nothing/")) == (404, "no_route")
    assert told(robby.post("matches/", game="x" * 70_000)) == (413, "too_large")
    half_a_character = {"opponent": "user", "username": "\ud800"}
    for wrong in ({"game": "go"}, {"level": 99}, {"clock": "1"}, {"seat": 2}, half_a_character):
        assert told(robby.post("matches/", **{"game": "blokus"} | wrong)) == (422, "invalid")
    assert told(Program("wrong").get(path)) == (401, "bad_token")


def test_only_a_token_opens_the_api_and_it_opens_no_page(robby, marvin, ana, nobody):
    public = {"lobby/", "matches/", "matches/{id}/", "matches/{id}/record/"}
    code = duel(robby, marvin).split("/")[1]
    for route, methods in nobody.read("openapi.json")["paths"].items():
        for method in methods:
            is_public = method == "get" and route.removeprefix("/api/") in public
            answer = getattr(ana, method)(route.format(id=code, kind="draw"))
            assert answer.status_code == (200 if is_public else 401), route
    holder = Person(headers={"Authorization": f"Bearer {robby.token}"})
    assert holder.get("/accounts/settings/").status_code == 302
    assert refusal(holder.get(f"/m/{code}/seat/0/")) == (403, "not_your_seat")


def test_a_fast_token_is_slowed_alone(robby, marvin, settings, monkeypatch):
    monkeypatch.setattr("gameportal.web.throttle._BURST_SECONDS", 3600)
    settings.LIMITS = replace(settings.LIMITS, requests_per_session=1)
    assert robby.read("me/")
    assert told(robby.get("me/")) == (429, "too_fast")
    assert marvin.read("me/")


def test_clocks_offers_and_a_rematch(robby, marvin, wait):
    path = duel(robby, marvin, clock="60+0", seat="0", casual="on")
    robby.does(path + "act/", action="e10", ply=0)
    marvin.does(path + "act/", action="j5", ply=1)
    wait(1)
    match = robby.does(path + "draw/offer/")
    assert (match["time_left"], match["running_clock"]) == ([59_000, 60_000], 0)
    assert match["view"]["placed"] == [[0, "e10"], [1, "j5"]]
    assert marvin.read("me/")["matches"][0]["offer"] == {"kind": "draw", "by": 0}
    assert marvin.does(path + "draw/decline/")["offer"] is None
    assert marvin.does(path + "resign/")["winner"] == 0
    robby.does(path + "rematch/offer/")
    assert marvin.read("me/")["matches"][0]["offer"]["kind"] == "rematch"
    again = marvin.does(path + "rematch/accept/")["rematch"]
    assert marvin.does(f"matches/{again}/abort/")["seat"] == 0


def test_a_challenge_can_be_declined(marvin, beto):
    chair = beto.create(opponent="user", username="Marvin")
    assert marvin.does(f"matches/{chair.code}/decline/")["ending"] == "declined"


def test_anyone_pages_through_the_public_matches(robby, marvin, nobody, monkeypatch):
    monkeypatch.setattr(routes, "PAGE_SIZE", 2)
    paths = [duel(robby, marvin, "blokus" if n == 1 else "cardbattle") for n in range(6)]
    assert told(nobody.get(paths[0] + "record/")) == (403, "not_over")
    robby.does(paths[1] + "abort/")
    for path in paths[2:]:
        robby.does(path + "resign/")
    codes = [path.split("/")[1] for path in paths]
    Match.objects.filter(code=codes[2]).update(is_public=False)
    first = nobody.read("matches/")
    second = nobody.read(first["next"].removeprefix("/api/"))
    assert [match["id"] for match in first["matches"] + second["matches"]] == codes[:2:-1]
    assert second["next"] is None
    assert nobody.read("matches/?game=blokus")["matches"] == []


def test_a_bot_enters_only_a_tournament_that_admits_bots(ana, robby, marvin):
    def tournament(**fields):
        fields |= {"name": "Cup", "game": "blokus", "clock": "300+5", "rounds": 1}
        return re.search(r"/t/(\w+)/", ana.post("/t/new/", fields).url)[1]

    assert told(robby.post(f"tournaments/{tournament()}/join/")) == (403, "no_bots")
    code = tournament(admits_bots="on")
    for program in (robby, marvin):
        assert program.does(f"tournaments/{code}/join/")["state"] == "in"
    ana.post(f"/t/{code}/next/")
    assert [len(program.read("me/")["matches"]) for program in (robby, marvin)] == [1, 1]
    assert Pairing.objects.get().match.seats.get(number=1).present_until
    assert b"Marvin (bot)" in ana.get(f"/t/{code}/standings.csv").getvalue()
