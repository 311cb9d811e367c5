from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context as current
from django.contrib.sites.shortcuts import get_current_site

from gameportal.jobs.mail import send_later

_SELF_EVIDENT = ("account/messages/logged_in.txt", "account/messages/logged_out.txt")


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        request, user = current.request, context.get("user")
        site = {"request": request, "email": email, "current_site": get_current_site(request)}
        send_later(
            self.render_mail(template_prefix, email, site | context), user and user.player.pk
        )

    def add_message(
        self, request: Any, level: int, message_template: str = "", *args: Any, **kwargs: Any
    ) -> None:
        """The header already shows who is signed in."""
        if message_template not in _SELF_EVIDENT:
            super().add_message(request, level, message_template, *args, **kwargs)
