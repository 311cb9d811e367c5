import json
import re
from dataclasses import replace

from accounts.models import Player, User
from gameportal.models import Rating
from tests.support.environment import PASSWORD
from tests.support.people import let_worker_work, play_on, unzipped


def sign_in(person, login, password=PASSWORD):
    person.post("/accounts/login/", {"login": login, "password": password})
    return "_auth_user_id" in person.session


def test_a_guest_who_signs_up_keeps_their_matches(guest, ana):
    running, over, waiting = guest.versus(ana)[0], guest.versus(ana)[0], guest.create()
    over.does("resign")
    guest.post(
        "/accounts/signup/", {"username": "Zoë", "password1": PASSWORD, "password2": PASSWORD}
    )
    running.plays()
    assert over.code in guest.read("/history/")
    assert [chair.table.seats[0].name for chair in (running, over, waiting)] == ["Zoë"] * 3
    assert not Player.objects.filter(user=None).exists()


def test_signing_out_gives_up_the_seat_until_signing_in(ana, beto):
    chair, _ = ana.versus(beto)
    ana.post("/accounts/logout/")
    assert chair.tries("act", action="e10", ply=0).status_code == 403
    assert sign_in(ana, "ana")
    chair.plays()


def test_failed_sign_ins_are_throttled_in_the_admin_too(ana, stranger):
    for _ in range(5):
        assert not sign_in(stranger, "Ana", "wrong")
    assert not sign_in(stranger, "Ana")
    assert stranger.post("/admin/login/").url.startswith("/accounts/login/")


def test_a_password_is_reset_by_e_mail(ana, stranger, mailoutbox):
    stranger.post("/accounts/password/reset/", {"email": "Ana@example.org"})
    let_worker_work()
    form = stranger.get(re.search(r"http://\S+/key/\S+", mailoutbox[0].body)[0]).url
    stranger.post(form, {"password1": "edge-to-edge!", "password2": "edge-to-edge!"})
    assert sign_in(stranger, "Ana", "edge-to-edge!")
    assert ana.get("/accounts/settings/").status_code == 302


def test_my_data(ana, beto):
    chairs = ana.versus(beto)
    play_on(chairs, 2)
    chairs[1].does("resign")
    bundle = unzipped(ana.get("/accounts/data/"))
    account = json.loads(bundle["account.json"])
    assert (account["email"], account["ratings"][0]["wins"]) == ("ana@example.org", 1)
    assert any(name.endswith(f"{chairs[0].code}.blksgf") for name in bundle)


def test_deleting_an_account_leaves_the_opponent_the_matches_without_the_name(ana, beto, staff):
    over, running = ana.versus(beto), ana.versus(beto, "cardbattle")
    challenge = beto.create(opponent="user", username="Ana")
    play_on(over, 2)
    over[1].does("resign")
    over[0].does("rematch/offer")
    assert ana.post("/accounts/delete/", {"password": "wrong"}).status_code == 422
    ana.post("/accounts/delete/", {"password": PASSWORD})
    assert not User.objects.filter(username="Ana").exists()
    assert {rating.player.name for rating in Rating.objects.all()} == {"Beto"}
    assert (running[1].match.winner, challenge.match.ending) == (1, "cancelled")
    for url in ("/history/", over[1].url, running[1].url, f"/m/{over[1].code}/"):
        assert "Deleted account" in beto.read(url)
        assert not re.search(r"\bAna\b", beto.read(url))
    assert "Ana" not in beto.read(f"/m/{over[1].code}/record/")
    assert over[1].tries("rematch/accept").status_code == 409


def test_account_forms_share_a_limit_for_each_address(stranger, settings):
    settings.LIMITS = replace(settings.LIMITS, account_forms=2)
    paths = "login", "signup", "password/reset"
    assert [stranger.post(f"/accounts/{path}/").status_code for path in paths] == [200, 200, 429]
