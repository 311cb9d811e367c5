from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from gameportal.live.presence import FOR_NOW
from gameportal.lobby.fragments import Company, Seeking, Waiting
from gameportal.models import Match, Rating
from gameportal.notices.models import Notice
from tests.support.environment import PASSWORD
from tests.support.people import Chair, Person, let_worker_work, play_on, refusal


def member(name, rating=1500):
    person = Person.with_account(name)
    Rating.objects.create(player=person.user.player, game="blokus", value=rating)
    return person


def seek(person, clock="300+5", game="blokus", **fields):
    """With a page that stays open. Returns where the person is sent."""
    url = person.post(f"/seek/{game}/", {"clock": clock, **fields}).url
    person.connects()
    return url


def pairs():
    let_worker_work()
    return [
        {seat.name for seat in m.seats.all()}
        for m in Match.objects.playing().order_by("started_at")
    ]


def test_a_guest_and_a_member_meet_unrated(ana, guest):
    assert seek(guest, name="Zoë") == "/"
    assert "Zoë" in ana.read("/")
    assert "/seat/" in seek(ana)
    assert (pairs(), Match.objects.playing().get().rated) == ([{"Ana", "Zoë"}], False)
    assert Waiting().load()["offers"] == []


def test_the_nearest_rating_is_chosen_and_the_range_widens(db, wait):
    for name, rating in (("Far", 2000), ("Near", 1400), ("Nearest", 1560)):
        seek(member(name, rating))
    seek(member("Me"))
    assert pairs() == [{"Me", "Nearest"}]
    wait(8)
    assert len(pairs()) == 1
    wait(2)
    assert pairs()[1] == {"Far", "Near"}
    assert Notice.objects.filter(kind="began").count() == 4
    assert all(match.rated for match in Match.objects.playing())


@pytest.mark.parametrize("seeker_first", [True, False])
def test_a_seek_and_an_open_match_find_each_other(ana, beto, seeker_first):
    steps = [lambda: seek(ana), lambda: beto.create(opponent="lobby", clock="300+5")]
    for step in steps if seeker_first else reversed(steps):
        step()
    assert pairs() == [{"Ana", "Beto"}]


def test_my_listing_offers_cancel_and_theirs_join(ana, beto):
    for _ in range(2):
        seek(ana)
    code = Match.objects.get().code
    assert f"join-{code}" in beto.read("/")
    assert f"join-{code}" not in ana.read("/")
    assert ["Someone wants a game" in person.read("/") for person in (ana, beto)] == [False, True]
    seek(ana, "180+2")
    assert Match.objects.waiting().get().clock == "180+2"


def test_other_clocks_of_the_same_game_are_offered(ana, beto, guest):
    seek(ana)
    seek(beto, "600+10")
    seek(guest, game="cardbattle")
    assert pairs() == []
    for me, other in ((ana, "Beto"), (beto, "Ana")):
        assert [row.host_name for row in Seeking(me.player.pk).load()["others"]] == [other]
    assert "also-join-" in ana.read("/leaderboard/")


def test_my_seek_outlasts_the_computer_but_not_a_person(ana, beto, wait):
    seek(ana)
    chair = ana.create(opponent="computer")
    wait(600)
    assert "Looking for an opponent" in chair.page
    assert "Ana" in Waiting().html()
    ana.versus(beto, clock="60+0")
    let_worker_work()
    assert not Match.objects.waiting().exists()


def test_nobody_is_seated_after_they_have_left_but_they_may_come_back(ana, beto, wait):
    seek(ana)
    code = Match.objects.get().code
    wait(1)
    ana.leaves()
    wait(4)
    assert code not in beto.read("/")
    assert refusal(beto.post(f"/m/{code}/join/")) == (409, "host_away")
    assert (seek(beto), pairs()) == ("/", [])
    ana.connects()
    wait(1)
    assert pairs() == [{"Ana", "Beto"}]


def test_a_listing_of_days_stays_and_one_whose_page_never_came_goes(ana, beto, wait):
    days, timed = (ana.create(opponent="lobby", clock=clock) for clock in ("3d", "60+0"))
    assert 0 < Waiting().stale_after(Waiting().load()) < 21
    wait(21)
    assert [row.match.code for row in Waiting().load()["offers"]] == [days.code]
    # A program that opens no socket can still be joined.
    beto.join(timed)


def test_a_link_gives_its_sender_a_minute_away(ana, beto, wait):
    quick, late = ana.create(clock="60+0"), ana.create(clock="60+0")
    wait(1)
    ana.leaves()
    wait(59)
    beto.join(quick)
    wait(2)
    assert "Ana has stepped away" in beto.read(f"/m/{late.code}/")
    assert "Ana has stepped away" in beto.post(f"/m/{late.code}/join/").text
    Player.objects.update(online_until=FOR_NOW)
    beto.join(late)


def test_idle_games_drop_out_of_watch(ana, beto):
    idle, lively = ana.versus(beto), ana.versus(beto)
    Match.objects.update(clock_read_at=timezone.now() - timedelta(minutes=6))
    play_on(lively, 1)
    assert (
        [row.match.code for row in Company().load()["running"]]
        == [lively[0].code]
        != [idle[0].code]
    )


def test_the_site_remembers_a_guests_level_and_those_beaten(guest):
    def progress():
        return guest.get("/").context["games"][0][1]

    assert progress() == (2, set())
    won, lost = (guest.create(opponent="computer", level=level, seat=1) for level in (3, 5))
    lost.does("resign")
    Match.objects.filter(code=won.code).update(status="over", winner=1)
    assert progress() == (5, {3})
    assert guest.read("/").count("✓") == 1


def test_a_guest_is_asked_for_a_name_once_and_can_change_it(guest, stranger, ana):
    guest.create(opponent="computer")
    assert {*guest.get("/").context["name_hints"]} == {"friends", "strangers"}
    chair = Chair(guest, guest.post("/play/blokus/", {"name": ""}))
    assert {*guest.get("/").context["name_hints"]} == {"strangers"}
    assert "ask-name" not in ana.read("/")
    other = stranger.join(chair)
    assert f"Guest {guest.player.pk}<" in other.page
    guest.post("/name/", {"name": "Zoë"})
    assert "Zoë" in other.page
    assert "ask-name" not in guest.read("/")


@pytest.mark.parametrize("seconds", ["", "5"])
def test_a_custom_clocks_error_is_about_its_own_field(ana, seconds):
    answer = ana.post("/play/blokus/", {"clock": "custom", "seconds": seconds})
    assert list(answer.context["form"].errors) == ["seconds"]


def test_a_guest_who_seeks_and_signs_in_is_paired_as_that_member(guest):
    member("Zoe", 1900)
    seek(guest, name="Visitor")
    guest.post("/accounts/login/", {"login": "Zoe", "password": PASSWORD})
    guest.connects()
    seek(member("Weak", 1200))
    seek(member("Strong", 1950))
    assert pairs() == [{"Zoe", "Strong"}]
    match = Match.objects.playing().get()
    assert (match.rated, {seat.rating for seat in match.seats.all()}) == (True, {1900, 1950})


def test_a_seek_of_days_outlasts_a_quick_game(ana, beto):
    assert 'value="3d"' in ana.read("/")
    for person, clock in (ana, "7d"), (ana, "3d"), (ana, "300+5"), (beto, "300+5"):
        seek(person, clock)
    assert pairs() == [{"Ana", "Beto"}]
    assert [match.clock for match in Match.objects.waiting()] == ["3d"]
