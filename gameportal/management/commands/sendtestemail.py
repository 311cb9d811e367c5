from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import sendtestemail

from gameportal.config.mail import has_server
from gameportal.jobs import pulse


class Command(sendtestemail.Command):
    """Django's own is silent, even when the mail only goes to a file."""

    def handle(self, *args: Any, **options: Any) -> None:
        if not has_server():
            raise CommandError("There is no mail server. Set EMAIL_URL.")
        try:
            super().handle(*args, **options)
        except OSError as error:
            advice = "check EMAIL_URL and EMAIL_FROM"
            raise CommandError(f"The mail was not accepted ({advice}): {error}") from error
        pulse.beat(pulse.MAIL_SENT)
        self.stdout.write("The mail server accepted it.")
