from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import signing_in
from accounts.models import User

ADDRESS_TAKEN = _("Another account has that address.")


class SignInForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Username or e-mail address")


class SignUpForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].help_text = _("It lets you reset a forgotten password.")

    def save(self, request: Any) -> Any:
        """allauth must not see the address, which is not the account's until it is confirmed."""
        self.typed_address = self.cleaned_data.pop("email", "").lower()
        return super().save(request)

    def validate_unique_email(self, address: str) -> str:
        if User.objects.filter(email=address.lower()).exists():
            raise forms.ValidationError(ADDRESS_TAKEN)
        return address


class ResetForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        """An address that was only typed counts for an account that has no other way back in."""
        address: str = self.cleaned_data["email"].lower()
        owners = User.objects.filter(email=address) or User.objects.filter(
            email="", pending_email=address
        )
        self.users = [u for u in owners if u.is_active and (u.email or not u.is_staff)]
        return address


class ChangePasswordForm(allauth.ChangePasswordForm):  # type: ignore[misc]
    def clean_oldpassword(self) -> None:
        _require_password(self.user, self.cleaned_data["oldpassword"])


class PasswordForm(forms.Form):
    """Asks a signed-in person to prove it."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user

    def clean_password(self) -> None:
        _require_password(self.user, self.cleaned_data["password"])


class AddressForm(PasswordForm):
    email = forms.EmailField(label=_("New address"), max_length=254)
    field_order = ["email"]

    def clean_email(self) -> str:
        address: str = self.cleaned_data["email"].lower()
        if address != self.user.email and User.objects.filter(email=address).exists():
            raise forms.ValidationError(ADDRESS_TAKEN)
        return address


def _require_password(user: User, password: str) -> None:
    if not signing_in.is_password_of(user, password):
        raise forms.ValidationError(_("That is not your password."))
