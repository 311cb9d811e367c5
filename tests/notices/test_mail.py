import re
from zoneinfo import ZoneInfo

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from tests.notices.test_notices import DAY, challenge
from tests.support.mail import send_mail_to, smtp_server
from tests.support.people import let_worker_work


def subscribe(person, language="en", verified=True):
    EmailAddress.objects.update_or_create(
        user=person.user, email=person.user.email, defaults={"primary": True, "verified": verified}
    )
    assert person.post("/notices/mail/", {"by_mail": "on", "language": language}).status_code == 302


@pytest.fixture
def mails(settings):
    """Each call lets the worker send, and returns what a real mail server has received since."""
    with smtp_server() as inbox:
        send_mail_to(settings, inbox.port)

        def since_last():
            let_worker_work()
            received, inbox[:] = inbox[:], []
            return received

        yield since_last


def summary(messages):
    return [(m["To"].partition("@")[0], m["Subject"].partition("] ")[2]) for m in messages]


def test_a_match_of_days_from_challenge_to_result(ana, beto, mails, wait):
    subscribe(ana)
    subscribe(beto, "es")
    first = challenge(ana, game="cardbattle")
    assert summary(mails()) == [("beto", "Ana te desafía")]
    second = beto.join(first)
    assert summary(mails()) == [("ana", "Your match with Beto has begun")]
    first.plays(f"place {first.table.state.sides[0].hand[0].code} attack 1")
    first.plays("end")
    assert summary(mails()) == [("beto", "Te toca contra Ana")]
    wait(2 * DAY)
    assert mails() == []
    wait(DAY / 3)
    assert summary(mails()) == [("beto", "Se te acaba el tiempo contra Ana")]
    wait(DAY / 2)
    assert mails() == []
    second.plays("end")
    (turn,) = mails()
    assert f"http://testserver{first.url}" in turn.get_content()
    first.does("resign")
    assert "You lost" in first.page
    assert summary(mails()) == [("beto", "Has ganado a Ana")]
    wait(10 * DAY)
    assert mails() == []


def test_mail_waits_until_i_have_left_and_is_dropped_if_i_saw_the_notice(ana, beto, mails, wait):
    subscribe(beto)
    beto.connects()
    seen, _unseen = challenge(ana), beto.versus(ana)
    assert mails() == []
    beto.post(f"/m/{seen.code}/decline/")
    beto.leaves()
    wait(601)
    assert summary(mails()) == [("beto", "Your match with Ana has begun")]


def test_none_unless_asked_and_confirmed(ana, beto, mails):
    subscribe(beto, verified=False)
    beto.join(challenge(ana)).does("resign")
    assert mails() == []


def test_challenges_cannot_fill_an_inbox(ana, beto, mails):
    subscribe(beto)
    received = []
    for _ in range(12):
        chair = challenge(ana)
        received += mails()
        chair.does("abort")
    assert len(received) == 10


def test_one_click_unsubscribes(ana, beto, mails, settings):
    settings.PUBLIC_URL = "https://games.example.org"
    subscribe(beto)
    chair = challenge(ana)
    (mail,) = mails()
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    path = re.fullmatch(r"\s*<https://games.example.org(\S+)>", mail["List-Unsubscribe"])[1]
    program = Client(enforce_csrf_checks=True)
    assert "Stop the notices" in program.get(path).text
    assert program.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    beto.join(chair)
    chair.plays()
    assert mails() == []


def test_a_turn_that_i_saw_and_left_is_mailed_with_its_deadline_in_my_zone(ana, beto, mails, wait):
    subscribe(beto)
    violet, orange = ana.versus(beto, clock="3d")
    beto.connects()
    orange.looks()
    violet.plays()
    beto.cookies["timezone"] = "America/Mexico_City"
    assert "Your turn" in orange.page
    assert mails() == []
    beto.leaves()
    wait(601)
    (turn,) = mails()
    due = violet.match.due_at.astimezone(ZoneInfo("America/Mexico_City"))
    assert f"until {due:%a} {due.day} {due:%b, %H:%M} (America/Mexico_City)" in turn.get_content()
