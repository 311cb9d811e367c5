import re

from tests.support.environment import PASSWORD
from tests.support.people import let_worker_keep_time, play_on, refusal

DAY = 24 * 3600


def test_a_challenges_link_tells_each_reader_what_they_can_do(ana, beto, staff, stranger):
    url = f"/m/{ana.create(opponent='user', username='Beto').code}/"
    for reader, words in (
        (ana, "Waiting for Beto to accept"),
        (staff, "Only Beto can accept"),
        (stranger, "Sign in as Beto to accept"),
    ):
        main = reader.read(url).partition("<main")[2].partition("</main")[0]
        assert words in main
        assert "<button" not in main
    assert ">Accept<" in beto.read(url).partition("<main")[2]
    assert "Your challenge to Beto" in ana.read("/")


def test_an_invitation_survives_signing_up(ana, stranger):
    url = f"/m/{ana.create().code}/"
    sign_in = re.search(r'href="(/accounts/login/[^"]*)"', stranger.read(url))[1]
    (sign_up,) = set(re.findall(r'href="(/accounts/signup/[^"]*)"', stranger.read(sign_in)))
    fields = {"username": "Zoë", "password1": PASSWORD, "password2": PASSWORD}
    assert stranger.post(sign_up, fields).url == url


def test_my_table_asks_me_to_sign_in_and_brings_me_back(ana, beto, stranger):
    chair, _ = ana.versus(beto)
    answer = stranger.get(chair.url)
    assert (answer.status_code, "Sign in as Ana to return" in answer.text) == (403, True)
    link = re.search(r'primary" href="(/accounts/login/[^"]*)"', answer.text)[1]
    assert stranger.post(link, {"login": "Ana", "password": PASSWORD}).url == chair.url


def test_what_waits_for_an_answer_in_a_match_of_days_lasts_a_week(ana, beto, wait):
    ways = {"opponent": "friend"}, {"opponent": "lobby"}, {"opponent": "user", "username": "Beto"}
    waiting = [ana.create(clock="3d", **way) for way in ways]
    over, _ = ana.versus(beto, clock="3d")
    over.does("resign")
    over.does("rematch/offer")
    for days, status, offer in ((6.9, "waiting", "rematch"), (0.2, "over", "")):
        wait(days * DAY)
        let_worker_keep_time()
        assert ([chair.match.status for chair in waiting], over.match.offer) == (
            [status] * 3,
            offer,
        )


def test_without_a_clock_a_win_is_claimed_after_a_weeks_silence(ana, beto, wait):
    violet, orange = chairs = ana.versus(beto)
    play_on(chairs, 2)
    wait(6.9 * DAY)
    assert refusal(orange.tries("claim")) == (409, "not_abandoned")
    wait(0.2 * DAY)
    assert refusal(violet.tries("claim")) == (409, "not_abandoned")
    assert "do-claim" in orange.page
    orange.does("claim")
    assert (orange.match.ending, orange.match.winner) == ("abandoned", 1)
