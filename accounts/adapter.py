from typing import Any

from allauth.account.adapter import DefaultAccountAdapter

_SELF_EVIDENT = ("account/messages/logged_in.txt", "account/messages/logged_out.txt")


class MailError(Exception):
    """The mail server is away, or refused the message."""


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def send_mail(self, *args: Any) -> None:
        try:
            super().send_mail(*args)
        except OSError as error:
            raise MailError(error) from error

    def add_message(
        self, request: Any, level: int, message_template: str = "", *args: Any, **kwargs: Any
    ) -> None:
        """The header already shows who is signed in."""
        if message_template not in _SELF_EVIDENT:
            super().add_message(request, level, message_template, *args, **kwargs)
