from dataclasses import replace

import pytest

from accounts.models import Player
from gameportal.models import Match
from tests.support.people import let_worker_keep_time, refusal


def test_the_defaults_are_a_friend_the_first_seat_and_no_clock(guest):
    chair = guest.create()
    assert (chair.number, chair.match.listed, chair.match.clock) == (0, False, "")
    assert 'data-ply="0" data-status="waiting"' in chair.page


def test_looking_makes_no_guest_and_takes_no_seat(ana, stranger):
    chair = ana.create()
    assert "csrftoken" in stranger.get("/").cookies
    assert "Ana invites you" in stranger.read(f"/m/{chair.code}/")
    assert (Player.objects.count(), chair.match.status) == (1, "waiting")


def test_a_friend_joins_with_only_a_name(ana, guest):
    host = ana.create(seat=1)
    friend = guest.join(host, name="  Zoë \u202e")
    assert (friend.number, host.match.status, host.match.rated) == (0, "playing", False)
    assert host.table.seats[0].name == "Zoë"


def test_a_second_joiner_is_told_and_a_double_click_is_not(ana, beto, guest):
    host, friend = ana.versus(beto)
    late = guest.post(f"/m/{host.code}/join/")
    assert refusal(late) == (409, "seat_taken")
    assert "Someone else took that seat first." in late.text
    assert beto.join(host).url == friend.url


def test_one_person_can_hold_both_seats_unrated(ana):
    first, second = ana.versus(ana)
    first.plays()
    second.plays()
    assert (first.match.ply, first.match.rated) == (2, False)


@pytest.mark.parametrize(
    "fields",
    [
        {"clock": "9+0"},
        {"clock": "soon"},
        {"level": "10", "opponent": "computer"},
        {"seat": "2"},
        {"opponent": "cat"},
        {"opponent": "user", "username": "nobody"},
        {"opponent": "user", "username": "ana"},
        {"name": "x" * 41},
    ],
)
def test_a_wrong_field_is_named_and_nothing_is_made(ana, fields):
    answer = ana.post("/play/blokus/", fields)
    assert (answer.status_code, Match.objects.count()) == (422, 0)
    assert "errorlist" in answer.text


@pytest.mark.parametrize(
    ("fields", "clock"),
    [
        ({"clock": "10+0"}, "10+0"),
        ({"clock": "300 5"}, "300+5"),
        ({"clock": "3d"}, "3d"),
        ({"clock": "custom", "seconds": 45, "increment": 2}, "45+2"),
    ],
)
def test_clocks_that_can_be_chosen(ana, fields, clock):
    assert ana.create(**fields).match.clock == clock


def test_an_open_match_can_be_cancelled(ana, beto):
    chair = ana.create(opponent="lobby")
    assert f"join-{chair.code}" in beto.read("/")
    chair.does("abort")
    assert chair.code not in beto.read("/")
    assert refusal(beto.post(f"/m/{chair.code}/join/")) == (409, "closed")


def test_open_matches_expire(ana, wait):
    listed, private = ana.create(opponent="lobby"), ana.create()
    wait(3601)
    let_worker_keep_time()
    assert (listed.match.ending, private.match.status) == ("expired", "waiting")
    wait(24 * 3600)
    let_worker_keep_time()
    assert private.match.ending == "expired"
    assert "<h1>Nobody joined in time.</h1>" in ana.read(f"/m/{private.code}/")


def test_the_lobby_hides_invitations_and_puts_my_turn_first(ana, beto, stranger):
    my_turn, _ = ana.versus(beto)
    their_turn, _ = ana.versus(beto, seat=1)
    private = ana.create()
    page = ana.read("/").partition("<main")[2]
    assert page.index(my_turn.url) < page.index(their_turn.url)
    public = stranger.read("/")
    assert (my_turn.code in public, private.code in public) == (True, False)


def test_a_challenge_is_for_one_person_who_sees_it_on_any_page(ana, beto, guest):
    chair = ana.create(opponent="user", username="beto")
    assert "Ana challenges you" in beto.read("/leaderboard/")
    again = ana.post("/play/blokus/", {"opponent": "user", "username": "Beto"})
    assert again.context["form"].errors == {
        "username": ["You have already challenged that player."]
    }
    assert refusal(guest.post(f"/m/{chair.code}/join/")) == (403, "not_invited")
    beto.post(f"/m/{chair.code}/decline/")
    assert "The challenge was declined." in chair.page


@pytest.mark.parametrize(
    ("limit", "opponent"),
    [("open_matches", "friend"), ("computer_matches", "computer"), ("new_matches", "lobby")],
)
def test_limits_on_matches(ana, settings, limit, opponent):
    settings.LIMITS = replace(settings.LIMITS, **{limit: 2})
    answers = [ana.post("/play/blokus/", {"opponent": opponent}) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [302, 302, 429]


def test_one_player_holds_only_so_many_matches(ana, beto, guest, settings):
    settings.LIMITS = replace(settings.LIMITS, running_matches=2)
    ana.versus(beto)
    guest.versus(ana)
    for url in ("/play/blokus/", "/seek/blokus/", f"/m/{beto.create().code}/join/"):
        assert refusal(ana.post(url)) == (429, "too_many_matches")
