import socket

import pytest

from gameportal.jobs.models import Job
from tests.support.environment import PASSWORD
from tests.support.mail import send_mail_to, smtp_server
from tests.support.people import let_worker_work


def ask_for_reset(person):
    assert person.post("/accounts/password/reset/", {"email": "ana@example.org"}).status_code == 302


def test_no_request_waits_for_a_silent_mail_server_and_the_mail_is_retried(
    ana, stranger, settings, wait
):
    settings.EMAIL_TIMEOUT = 0.05
    with socket.create_server(("127.0.0.1", 0)) as silent:
        send_mail_to(settings, silent.getsockname()[1])
        ask_for_reset(stranger)
        silent.setblocking(False)
        with pytest.raises(BlockingIOError):
            silent.accept()
        let_worker_work()
        silent.accept()[0].close()
    settings.EMAIL_TIMEOUT = 30
    with smtp_server() as inbox:
        send_mail_to(settings, inbox.port)
        wait(5)
        let_worker_work()
    assert [message["To"] for message in inbox] == ["ana@example.org"]
    assert not Job.objects.exists()


def test_unsent_mail_goes_with_the_account(ana, stranger, mailoutbox):
    ask_for_reset(stranger)
    assert Job.objects.exists()
    ana.post("/accounts/delete/", {"password": PASSWORD})
    let_worker_work()
    assert mailoutbox == []
