import logging
import re
import smtplib
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends import smtp
from django.core.mail.message import make_msgid
from django.core.mail.utils import DNS_NAME
from django.utils import timezone
from django.utils.encoding import force_str

from gameportal.config.logs import surviving
from gameportal.jobs import pulse
from gameportal.jobs.queue import Queue, job

_PERMANENT, _TOO_MANY_RECIPIENTS = 500, 552
# RFC 3463: an unknown or a full mailbox is no fault of the site's, unlike x.1.7 and x.1.8.
_RECIPIENTS_FAULT = re.compile(r"\d\.(1\.([0-46]|10)|2\.\d+)\b")
# RFC 5321, 4.5.3.2. Giving up on a server that is only slow would send it another copy.
_SECONDS_FOR_A_STEP = 600
_FILES_KEPT = timedelta(days=7)

logger = logging.getLogger(__name__)


def send_later(message: EmailMessage, player_id: int | None = None) -> None:
    """Plain text only. With its id fixed here, a mail that is sent twice is shown once."""
    fields = {name: getattr(message, name) for name in ("subject", "body", "from_email", "to")}
    headers = {"Message-ID": make_msgid(domain=str(DNS_NAME)), **message.extra_headers}
    send.add(fields | {"headers": headers}, player_id=player_id)


@job("mail.send", Queue.MAIL, lease=timedelta(minutes=30))
def send(fields: dict[str, Any]) -> None:
    """A 5xx about this mail is final (RFC 5321, 4.2.1). Anything else is tried again."""
    try:
        with get_connection() as backend:
            if isinstance(backend, smtp.EmailBackend):
                backend.connection.sock.settimeout(_SECONDS_FOR_A_STEP)  # type: ignore[union-attr]
            EmailMessage(**fields, connection=backend).send()
    except smtplib.SMTPRecipientsRefused as error:
        _refused("the recipient", *next(iter(error.recipients.values())), is_of_recipient=True)
    except smtplib.SMTPSenderRefused as error:
        _refused("the sender (check EMAIL_FROM and EMAIL_URL)", error.smtp_code, error.smtp_error)
    except smtplib.SMTPDataError as error:
        _refused("the message", error.smtp_code, error.smtp_error)
    except OSError:
        _note(pulse.MAIL_FAILED)
        raise
    else:
        _note(pulse.MAIL_SENT)


def _refused(what: str, code: int, reply: bytes | str, *, is_of_recipient: bool = False) -> None:
    words = re.sub(r"\S+@\S+", "***", " ".join(force_str(reply, errors="replace").split()))
    if not (is_of_recipient and _RECIPIENTS_FAULT.match(words)):
        _note(pulse.MAIL_FAILED)
    refusal = f"The mail server refused {what}: {code} {words}"
    # RFC 5321, 4.5.3.1.10: there, 552 stands for 452.
    if code < _PERMANENT or (is_of_recipient and code == _TOO_MANY_RECIPIENTS):
        raise ConnectionError(refusal)
    logger.error("%s. The mail is dropped.", refusal)


def _note(name: str) -> None:
    """For the admin's first page. Failing at this must not send a mail twice."""
    with surviving("Noting how a mail went"):
        pulse.beat(name)


# The name is stored, so it stays although the job is no longer among the players'.
@job("players.tidy_mail", Queue.TIDYING, every=timedelta(hours=6))
def tidy_mail_files() -> None:
    """Without a mail server, mail is written to files, which hold addresses and reset links."""
    if directory := getattr(settings, "EMAIL_FILE_PATH", None):
        for path in Path(directory).glob("*.log"):
            if path.stat().st_mtime < (timezone.now() - _FILES_KEPT).timestamp():
                path.unlink(missing_ok=True)
