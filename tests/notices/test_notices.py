import json

import pytest

from gameportal.core.text import Text
from gameportal.live.presence import FOR_NOW
from gameportal.models import Seat
from gameportal.notices import board
from gameportal.notices.fragments import Bell
from gameportal.notices.models import Notice
from tests.support.environment import PASSWORD
from tests.support.people import let_worker_keep_time, let_worker_work, play_on, unzipped

DAY = 24 * 3600


def told(person):
    return [item.text for item in Bell(person.player.pk).load()["items"]]


def challenge(ana, **fields):
    return ana.create(opponent="user", username="Beto", clock="3d", **fields)


def test_each_step_of_a_match_replaces_the_last(ana, beto):
    violet = challenge(ana)
    assert (told(ana), told(beto)) == ([], ["Ana challenges you"])
    orange = beto.join(violet)
    assert (told(ana), told(beto)) == (["Your match with Beto has begun"], [])
    violet.plays()
    assert (told(ana), told(beto)) == ([], ["Your turn against Ana"])
    assert 'class="count">1<' in beto.read("/leaderboard/")
    orange.does("resign")
    assert told(ana) == ["You beat Beto"]
    assert 'class="count"' not in orange.page
    orange.does("rematch/offer")
    assert (told(ana), told(beto)) == (["Beto offers a rematch"], [])


def test_a_challenge_that_is_declined_withdrawn_or_expires(ana, beto, wait):
    challenge(ana).does("abort")
    assert told(ana) == told(beto) == []
    beto.post(f"/m/{challenge(ana).code}/decline/")
    challenge(ana)
    wait(8 * DAY)
    let_worker_keep_time()
    assert told(ana) == ["Your challenge to Beto has expired", "Beto declined your challenge"]
    assert told(beto) == ["A challenge from Ana has expired"]


def test_nobody_is_told_what_they_see_unless_they_had_just_gone(ana, beto, guest, wait):
    chairs = ana.versus(beto, clock="1d")
    Seat.objects.update(present_until=FOR_NOW)
    play_on(chairs, 2)
    assert not Notice.objects.exists()
    ana.leaves()
    wait(7)
    let_worker_work()
    assert (told(ana), told(beto)) == (["Your turn against Beto"], [])


def test_quick_matches_give_no_turns_and_the_computer_nothing(ana, beto, guest):
    play_on(chairs := ana.versus(beto, clock="60+0"), 3)
    assert Bell(ana.player.pk).load()["call"].url == chairs[0].url
    guest.create(opponent="computer").does("resign")
    assert list(Notice.objects.values_list("kind", flat=True)) == ["began"]


def test_a_notice_is_put_aside_by_its_reader_alone(ana, beto):
    for _ in range(3):
        ana.versus(beto)
    first, second, third = Notice.objects.order_by("pk")
    beto.post(f"/notices/{third.pk}/all-aside/")
    ana.post(f"/notices/{first.pk}/aside/")
    assert list(Notice.objects.order_by("pk")) == [second, third]
    ana.post(f"/notices/{second.pk}/all-aside/")
    assert list(Notice.objects.all()) == [third]


def test_the_next_match_is_the_most_pressing_that_waits_for_me(ana, beto):
    _, slow, pressing, *_ = (ana.versus(beto, clock=c)[0] for c in ("", "3d", "1d", "60+0"))
    ana.create(opponent="computer")
    pressing_url, slow_url = (
        s.match.seat_url(s.number) for s in Bell(ana.player.pk).load()["awaited"]
    )
    assert (pressing_url, slow_url) == (pressing.url, slow.url)


def test_another_feature_can_tell_a_player_something_in_their_language(ana):
    text = Text("Sign in as %(name)s to return to this match.", name="<b>")
    board.tell(ana.player.pk, text)
    assert "como &lt;b&gt;" in ana.read("/", headers={"Accept-Language": "es"})


@pytest.mark.parametrize("login", ["Ana", "Beto"])
def test_a_guest_keeps_their_notices_on_signing_in(ana, beto, guest, login):
    guest.versus(ana)[1].does("resign")
    guest.post("/accounts/login/", {"login": login, "password": PASSWORD})
    assert len(told(guest)) == 1


def test_notices_are_in_the_download_and_go_with_the_account(ana, beto):
    challenge(ana)
    (notice,) = json.loads(unzipped(beto.get("/accounts/data/"))["notices.json"])["notices"]
    assert notice["text"] == "Ana challenges you"
    ana.versus(beto)
    ana.post("/accounts/delete/", {"password": PASSWORD})
    assert told(beto) == ["You beat Deleted account"]
    beto.post("/accounts/delete/", {"password": PASSWORD})
    assert not Notice.objects.exists()
