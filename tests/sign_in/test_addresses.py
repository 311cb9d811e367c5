import re

import pytest
from django.core import mail

from accounts.models import User
from tests.accounts.test_names import sign_up
from tests.players.test_accounts import sign_in
from tests.support.environment import PASSWORD
from tests.support.people import Person, let_worker_work, refusal


def sent():
    let_worker_work()
    messages, mail.outbox[:] = mail.outbox[:], []
    return {message.to[0]: message.body for message in messages}


def link_in(body):
    return re.search(r"http://testserver(\S+)", body)[1]


def may_reset(address):
    Person().post("/accounts/password/reset/", {"email": address})
    return "/key/" in sent()[address]


def change(person, address, password=PASSWORD):
    return person.post("/accounts/email/", {"email": address, "password": password})


def test_the_old_address_holds_until_its_owner_confirms_the_new(ana, beto, stranger):
    old, new = "ana@example.org", "anna@example.org"
    change(ana, new)
    mails = sent()
    assert new in mails[old]
    link = link_in(mails[new])
    assert stranger.post(link).url.startswith("/accounts/login/")
    assert refusal(beto.post(link)) == (403, "other_account")
    ana.read(link)
    assert (may_reset(old), may_reset(new), sign_in(stranger, new)) == (True, False, False)
    assert [ana.post(link).url for _ in "12"] == ["/accounts/email/"] * 2
    assert list(sent()) == [old]
    assert (may_reset(old), may_reset(new), sign_in(stranger, new)) == (False, True, True)


@pytest.mark.parametrize(
    ("address", "password"), [("a@example.org", "x"), ("Beto@example.org", PASSWORD)]
)
def test_a_wrong_password_or_anothers_address_changes_nothing(ana, beto, address, password):
    assert change(ana, address, password).status_code == 422
    assert User.objects.values_list("email", "pending_email").get(username="Ana") == (
        "ana@example.org",
        "",
    )
    assert sent() == {}


def test_a_link_dies_with_a_later_address_and_with_a_lost_race(ana, beto):
    change(ana, "typo@example.org")
    stale = link_in(sent()["typo@example.org"])
    links = [
        change(p, "both@example.org") and link_in(sent()["both@example.org"]) for p in (ana, beto)
    ]
    assert refusal(ana.post(stale)) == (404, "old_link")
    beto.post(links[1])
    assert refusal(ana.post(links[0])) == (409, "address_taken")


def test_a_new_account_plays_at_once_and_confirms_later(db):
    person, _ = sign_up("Zoë", email="Zoe@example.org")
    assert person.create().table.seats[0].has_account
    link = link_in(sent()["zoe@example.org"])
    assert "We have sent a link to zoe@example.org" in person.read("/")
    assert "is not confirmed yet" in person.read("/accounts/settings/")
    assert sign_in(Person(), "zoe@example.org")
    Person().post(link)
    assert User.objects.get().email == "zoe@example.org"
    assert "is not confirmed yet" not in person.read("/accounts/settings/")


def reset_link(address):
    Person().post("/accounts/password/reset/", {"email": address})
    return link_in(sent()[address])


def test_an_address_that_was_never_confirmed_still_leads_back_in(db):
    sign_up("Zoë", email="zoe@example.org")
    person = Person()
    form = person.get(reset_link("zoe@example.org")).url
    person.post(form, {"password1": "edge-to-edge!", "password2": "edge-to-edge!"})
    assert sign_in(person, "Zoë", "edge-to-edge!")
    assert User.objects.values_list("email", "pending_email").get() == ("zoe@example.org", "")


def test_mending_a_mistyped_address_shuts_its_owner_out(stranger):
    person, _ = sign_up("Zoë", email="typo@example.org")
    confirmation, reset = link_in(sent()["typo@example.org"]), reset_link("typo@example.org")
    change(person, "zoe@example.org")
    assert "out of date" in stranger.read(reset, follow=True)
    assert refusal(stranger.post(confirmation)) == (404, "old_link")
    assert not may_reset("typo@example.org")


def test_a_lockout_ignores_the_host_says_how_long_and_ends_with_a_reset(ana, wait):
    def attempt(login, password, port):
        fields = {"login": login, "password": password}
        return Person().post("/accounts/login/", fields, headers={"Host": f"127.0.0.1:{port}"})

    for port, login in enumerate(["Ana", "ana", "ANA", "ana@example.org", "\uff21na"]):
        assert "not correct" in attempt(login, "wrong", port).text
    wait(130)
    assert "Try again in 3 minutes" in attempt("Ana", PASSWORD, 9).text
    assert (
        "Try again in 3" in ana.post("/accounts/password/change/", {"oldpassword": PASSWORD}).text
    )
    person = Person()
    person.post("/accounts/password/reset/", {"email": "ana@example.org"})
    form = person.get(link_in(sent()["ana@example.org"])).url
    person.post(form, {"password1": "edge-to-edge!", "password2": "edge-to-edge!"})
    assert sign_in(person, "Ana", "edge-to-edge!")


@pytest.mark.parametrize(
    ("public", "start"),
    [("", "http://127.0.0.1:8000/"), ("https://a.example", "https://a.example/")],
)
def test_links_lead_to_the_site_whatever_the_host_header_says(
    ana, stranger, settings, public, start
):
    settings.PUBLIC_URL = public
    forged = {"headers": {"Host": "127.0.0.1:3"}, "SERVER_PORT": "8000"}
    stranger.post("/accounts/password/reset/", {"email": "ana@example.org"}, **forged)
    assert f"{start}accounts/password/reset/key/" in sent()["ana@example.org"]


def test_a_class_signs_up_signs_in_and_resets_from_one_address(db):
    for number in range(30):
        assert not sign_up(f"pupil{number}", email=f"{number}@example.org")[1]
        assert sign_in(Person(), f"pupil{number}")
        answer = Person().post("/accounts/password/reset/", {"email": f"{number}@example.org"})
        assert answer.status_code == 302


def test_pages_errors_and_mails_speak_in_the_sites_voice(ana, stranger, settings):
    settings.SITE_NAME, spanish = "Club Norte", {"headers": {"Accept-Language": "es"}}
    wrong = {
        "login": "Ana",
        "password": "x",
        "email": "x",
        "username": "a" * 50,
        "password1": "1234",
    }
    texts = [
        stranger.post(f"/accounts/{p}/", wrong, **spanish).text
        for p in ("login", "signup", "password/reset")
    ]
    texts += [
        ana.post(f"/accounts/{p}/", wrong, **spanish).text for p in ("email", "password/change")
    ]
    texts += [
        ana.read(f"/accounts/{p}/", **spanish)
        for p in ("logout", "inactive", "password/reset/done")
    ]
    for address in ("ana@example.org", "nobody@example.org"):
        stranger.post("/accounts/password/reset/", {"email": address}, **spanish)
    words = "usted|[Ss]u contraseña|Introduzca|Ingrese|Asegúrese|Escoja|Por favor|Ha olvidado|Debe"
    formal = rf"\b({words})\b"
    for text in [*texts, *sent().values()]:
        assert not re.findall(formal, text)
        assert "Club Norte" in text
        assert "Game Portal" not in text


def test_sign_up_can_be_closed(db, settings):
    settings.SIGNUP_IS_OPEN = False
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    assert (
        "takes no new accounts"
        in Person().post("/accounts/signup/", {"username": "Zoë", **passwords}).text
    )
    assert not User.objects.exists()
    assert "/accounts/signup/" not in Person().read("/accounts/login/")


def test_staff_are_not_reset_through_an_address_that_was_only_typed(staff):
    User.objects.update(email="", pending_email="typo@example.org")
    assert not may_reset("typo@example.org")
