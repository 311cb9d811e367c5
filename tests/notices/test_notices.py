import json
import re

import pytest

from gameportal.core.text import Text
from gameportal.notices import board
from gameportal.notices.fragments import Bell
from gameportal.notices.models import Notice
from gameportal.notices.wording import shown
from tests.support.environment import PASSWORD
from tests.support.people import let_worker_keep_time, let_worker_work, play_on, unzipped

DAY = 24 * 3600


def told(person):
    """What is, or was, to be sent by mail and push."""
    return [item.text for item in shown(person.player.notices.order_by("-pk"))]


def turns(page):
    """The header's count, and where it leads."""
    tag = re.search(r'<a id="turns" data-count="(\d+)"(?:[^>]* href="(.*?)")?', page)
    return int(tag[1]), tag[2]


def challenge(ana, **fields):
    return ana.create(opponent="user", username="Beto", clock="3d", **fields)


def test_each_step_of_a_match_replaces_the_last(ana, beto):
    violet = challenge(ana)
    assert (told(ana), told(beto)) == ([], ["Ana challenges you"])
    orange = beto.join(violet)
    assert (told(ana), told(beto)) == (["Your match with Beto has begun"], [])
    violet.plays()
    assert (told(ana), told(beto)) == ([], ["Your turn against Ana"])
    assert "Your turn against" in beto.read("/leaderboard/")
    orange.does("resign")
    assert told(ana) == ["You beat Beto"]
    assert 'class="count">1<' in ana.read("/leaderboard/")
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
    for chair in chairs:
        chair.looks()
    chairs[1].does("resign")
    assert not Notice.objects.exists()
    ana.leaves()
    wait(7)
    let_worker_work()
    assert (told(ana), told(beto)) == (["You beat Beto"], [])


def test_quick_matches_give_no_turns_and_the_computer_nothing(ana, beto, guest):
    play_on(chairs := ana.versus(beto, clock="60+0"), 3)
    assert Bell(ana.player.pk).load()["call"].url == chairs[0].url
    guest.create(opponent="computer").does("resign")
    assert list(Notice.objects.values_list("kind", flat=True)) == ["began"]


def test_a_notice_is_put_aside_by_its_reader_alone(ana, beto):
    for _ in range(3):
        ana.versus(beto)[1].does("resign")
    Notice.objects.filter(player=beto.player).delete()
    first, second, third = Notice.objects.order_by("pk")
    beto.post(f"/notices/{third.pk}/all-aside/")
    ana.post(f"/notices/{first.pk}/aside/")
    assert list(Notice.objects.order_by("pk")) == [second, third]
    ana.post(f"/notices/{second.pk}/all-aside/")
    assert list(Notice.objects.all()) == [third]


def test_the_header_counts_my_turns_however_often_i_look_and_reaches_each(ana, beto, stranger):
    untimed, slow, pressing = (ana.versus(beto, clock=c)[0] for c in ("", "3d", "1d"))
    ana.create(opponent="computer")
    ana.create(opponent="local")
    assert turns(ana.read("/learn/")) == (3, pressing.url)
    for here, onward in [(pressing, slow), (slow, untimed), (untimed, pressing)] * 2:
        assert turns(here.page) == (3, onward.url)
    assert "Nothing new" not in ana.read("/learn/")
    pressing.plays()
    assert turns(pressing.page) == (2, slow.url)
    assert (turns(beto.read("/"))[0], turns(stranger.read("/"))) == (1, (0, None))


def test_a_quick_game_calls_from_anywhere_but_its_own_table(ana, beto, wait):
    violet, orange = ana.versus(beto, clock="180+2")
    assert 'id="call"' not in violet.page
    deadline = round(violet.match.due_at.timestamp() * 1000)
    call = re.search(r'Your clock runs.*?data-until="(\d+)"', ana.read("/learn/"))
    assert int(call[1]) == pytest.approx(deadline, abs=1)
    assert re.search("Your game is on.*?3:00 left", beto.read("/learn/"))
    orange.does("abort")
    assert 'id="call"' not in ana.read("/learn/")


@pytest.mark.parametrize(
    ("kind", "text"), [("draw", "Ana offers a draw"), ("takeback", "Ana asks to take a move back")]
)
def test_an_offer_in_a_slow_match_stands_until_it_is_answered(ana, beto, kind, text):
    violet, orange = chairs = ana.versus(beto, clock="3d", casual="on")
    play_on(chairs, 3)
    orange.looks()
    violet.does(f"{kind}/offer")
    assert text not in orange.page
    assert text in beto.read("/learn/")
    orange.does(f"{kind}/decline")
    assert (told(ana), told(beto)) == ([], ["Your turn against Ana"])


def test_whoever_joins_and_then_makes_no_first_move_is_told(ana, beto):
    assert "Your turn" in beto.join(ana.create(seat=1, clock="3d")).page
    assert told(beto) == ["Your turn against Ana"]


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
