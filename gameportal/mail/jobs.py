import logging
import smtplib
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.message import make_msgid
from django.core.mail.utils import DNS_NAME
from django.utils import timezone

from gameportal.jobs.queue import Queue, job

_PERMANENT = 500
_FILES_KEPT = timedelta(days=7)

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


# The name is stored, so it stays although the job is no longer among the players'.
@job("players.tidy_mail", Queue.TIDYING, every=timedelta(hours=6))
def tidy_mail_files() -> None:
    """Without a mail server, mail is written to files, which hold addresses and reset links."""
    if directory := getattr(settings, "EMAIL_FILE_PATH", None):
        for path in Path(directory).glob("*.log"):
            if path.stat().st_mtime < (timezone.now() - _FILES_KEPT).timestamp():
                path.unlink(missing_ok=True)
