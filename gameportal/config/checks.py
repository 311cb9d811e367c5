"""Mistakes that `manage.py check --deploy` points out."""

from typing import Any

from django.conf import settings
from django.core.checks import CheckMessage, Warning, register


@register(deploy=True)
def mail_is_sent(**kwargs: Any) -> list[CheckMessage]:
    if "filebased" not in settings.EMAIL_BACKEND:
        return []
    return [
        Warning(
            "Password reset e-mails are written to files, not sent.",
            hint="Set EMAIL_URL and EMAIL_FROM.",
            id="gameportal.W001",
        )
    ]
