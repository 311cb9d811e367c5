"""Whether mail can leave the site, which `manage.py check --deploy` asks too."""

from email.utils import parseaddr
from typing import Any

from django.conf import settings
from django.core.checks import CheckMessage, Warning, register


def has_server() -> bool:
    """Without one, mail is written to files."""
    return "filebased" not in settings.EMAIL_BACKEND


@register(deploy=True)
def mail_is_sent(**kwargs: Any) -> list[CheckMessage]:
    if has_server():
        return []
    return [
        Warning(
            "Password reset e-mails are written to files, not sent.",
            hint="Set EMAIL_URL and EMAIL_FROM.",
            id="gameportal.W001",
        )
    ]


@register(deploy=True)
def sender_is_real(**kwargs: Any) -> list[CheckMessage]:
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].partition("@")[2]
    if not has_server() or "." in domain.removesuffix(".localdomain"):
        return []
    return [
        Warning(
            f"Mail servers refuse a sender such as {settings.DEFAULT_FROM_EMAIL}.",
            hint="Set EMAIL_FROM to an address at your own domain.",
            id="gameportal.W002",
        )
    ]
