"""All mail leaves from the worker, so no page waits for a mail server."""

import logging
import smtplib
from datetime import timedelta
from typing import Any

from django.core.mail import EmailMessage
from django.core.mail.message import make_msgid
from django.core.mail.utils import DNS_NAME

from gameportal.jobs.queue import Queue, job

_PERMANENT = 500

logger = logging.getLogger(__name__)


def send_later(message: EmailMessage, player_id: int | None = None) -> None:
    """Plain text only. With its id fixed here, a mail that is sent twice is shown once."""
    fields = {name: getattr(message, name) for name in ("subject", "body", "from_email", "to")}
    headers = {"Message-ID": make_msgid(domain=str(DNS_NAME)), **message.extra_headers}
    send.add(fields | {"headers": headers}, player_id=player_id)


@job("mail.send", Queue.MAIL, lease=timedelta(minutes=2))
def send(fields: dict[str, Any]) -> None:
    try:
        EmailMessage(**fields).send()
    except smtplib.SMTPRecipientsRefused as error:
        if any(code < _PERMANENT for code, _ in error.recipients.values()):
            raise
        logger.warning("The mail server refused an address for good")
