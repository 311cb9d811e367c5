"""What the worker does with a mail server's answers, and what people are told."""

import pytest
from django.core.mail import EmailMessage
from django.core.management import CommandError, call_command

from gameportal.jobs import pulse
from gameportal.jobs.models import Job
from gameportal.mail.jobs import send_later
from tests.support.mail import send_mail_to, smtp_server
from tests.support.people import let_worker_work


@pytest.fixture
def inbox(settings, db):
    with smtp_server() as inbox:
        send_mail_to(settings, inbox.port)
        yield inbox


def send():
    send_later(EmailMessage("Hello", "Text", to=["li@example.org"]))
    let_worker_work()


@pytest.mark.parametrize(
    ("step", "reply", "is_retried", "is_the_sites_fault"),
    [
        ("RCPT", "550 5.1.1 <li@example.org>: User unknown", False, False),
        ("RCPT", "554 5.7.1 <li@example.org>: Relay access denied", False, True),
        ("RCPT", "552 Too many recipients", True, True),
        ("RCPT", "450 4.2.0 Greylisted", True, False),
        ("RCPT", "553 5.1.8 Sender address rejected", False, True),
        ("RCPT", "450 4.1.8 Sender address rejected", True, True),
        ("MAIL", "553 5.1.8 Sender address rejected", False, True),
        ("MAIL", "451 Try later", True, True),
        ("DATA", "554 5.6.0 Refused", False, True),
        ("DATA", "452 No room", True, True),
    ],
)
def test_a_refusal(inbox, staff, caplog, wait, step, reply, is_retried, is_the_sites_fault):
    inbox.refusals[step] = reply
    send()
    assert Job.objects.filter(name="mail.send").exists() == is_retried
    assert reply.replace("<li@example.org>:", "***") in caplog.text
    assert "li@example.org" not in caplog.text
    assert ("Mail is failing" in staff.read("/admin/")) == is_the_sites_fault
    inbox.refusals.clear()
    wait(6)
    send()
    assert (len(inbox), "Mail is failing" in staff.read("/admin/")) == (1 + is_retried, False)


@pytest.mark.full
def test_a_server_that_is_slow_to_accept_gets_one_copy(inbox, settings):
    settings.EMAIL_TIMEOUT, inbox.seconds_to_accept = 5, 11
    send()
    assert (len(inbox), Job.objects.filter(name="mail.send").exists()) == (1, False)


def test_with_no_server_nobody_is_told_that_mail_was_sent(ana, guest, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    settings.CONTACT_ADDRESS = "host@example.org"
    done = guest.post("/accounts/password/reset/", {"email": "ana@example.org"}, follow=True)
    for page in (guest.read("/accounts/password/reset/"), done.text):
        assert "no mail server" in page
        assert "mailto:host@example.org" in page.partition("<footer")[0]
    assert "We have written" not in done.text
    assert "no mail server" in ana.post("/accounts/email/", {"resend": ""}, follow=True).text


def test_a_test_mail_says_how_it_went_and_ends_the_warning(inbox, staff, settings, wait):
    inbox.refusals["RCPT"] = "554 5.7.1 Relay access denied"
    send()
    with pytest.raises(CommandError, match="Relay access denied"):
        call_command("sendtestemail", "li@example.org")
    assert "Mail is failing" in staff.read("/admin/")
    inbox.refusals.clear()
    wait(1)
    call_command("sendtestemail", "li@example.org")
    assert (len(inbox), "Mail is failing" in staff.read("/admin/")) == (1, False)
    settings.EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    with pytest.raises(CommandError, match="no mail server"):
        call_command("sendtestemail", "li@example.org")
    assert "No mail is sent" in staff.read("/admin/")


def test_the_admin_sees_what_keeps_people_from_playing(staff):
    assert "worker: none has been seen" in staff.read("/admin/")
    pulse.beat(pulse.WORKER)
    assert "not working as it should" not in staff.read("/admin/")


def test_the_admin_sees_an_old_backup(staff, wait):
    assert "No backup has been made" in staff.read("/admin/")
    pulse.beat(pulse.BACKUP)
    assert 'id="backup"' not in staff.read("/admin/")
    wait(3 * 24 * 3600)
    assert "The last backup was made" in staff.read("/admin/")
