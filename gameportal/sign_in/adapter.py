"""Where allauth's sign-up, sign-in and reset meet our names, limits and mail."""

from typing import Any
from unicodedata import normalize
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context as current
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import names, signing_in
from accounts.models import NAME_TAKEN, NameClaim, User
from gameportal.core.refusals import ConflictError
from gameportal.core.text import Text
from gameportal.mail.jobs import send_later
from gameportal.sign_in import addresses
from gameportal.web import throttle
from gameportal.web.links import public_url

_SELF_EVIDENT = ("account/messages/logged_in.txt", "account/messages/logged_out.txt")


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return bool(settings.SIGNUP_IS_OPEN)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = normalize("NFKC", username)
        names.validate_username(name)
        if names.is_reserved(name):
            raise ValidationError(_("That name is kept for the site itself."))
        if len(name) > names.MAX_LENGTH or NameClaim.objects.like(name).exists():
            raise ValidationError(NAME_TAKEN)
        return name

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        super().save_user(request, user, form, commit=False)
        try:
            with transaction.atomic():
                user.save()
                if form.typed_address:
                    addresses.ask_to_confirm(request, user, form.typed_address)
        except ValidationError:
            raise ConflictError(
                "name_taken", Text("Someone took that name a moment ago.")
            ) from None
        if form.typed_address:
            addresses.tell_of_link(request, form.typed_address)
        return user

    def authenticate(self, request: HttpRequest, **credentials: str) -> User | None:
        login = credentials.get("username") or credentials.get("email") or ""
        return signing_in.guess(login, credentials["password"])

    def get_reset_password_from_key_url(self, key: str) -> str:
        url = super().get_reset_password_from_key_url(key)
        return public_url(current.request, urlsplit(url).path)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        throttle.limit_mail_to(email)
        user = context.get("user")
        send_later(self.render_mail(template_prefix, email, context), user and user.player.pk)

    def add_message(
        self, request: Any, level: int, message_template: str = "", *args: Any, **kwargs: Any
    ) -> None:
        """The header already shows who is signed in."""
        if message_template not in _SELF_EVIDENT:
            super().add_message(request, level, message_template, *args, **kwargs)
