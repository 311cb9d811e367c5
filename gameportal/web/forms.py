"""Fields that several features ask for."""

from typing import Self

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names
from gameportal.core.clock import TimeControl
from gameportal.core.text import UserError


def parse_clock(text: str) -> TimeControl | None:
    try:
        return TimeControl.parse(text) if text not in ("", "none") else None
    except UserError as error:
        raise forms.ValidationError(error.text.render(gettext)) from error


def first_error(form: forms.Form) -> str:
    name, errors = next(iter(form.errors.items()))
    return f"{form[name].label}: {errors[0]}" if name in form.fields else str(errors[0])


class NameForm(forms.Form):
    name = forms.CharField(label=_("Your name"), max_length=names.MAX_LENGTH, required=False)

    def clean_name(self) -> str:
        return names.tidy(self.cleaned_data["name"])

    def seen_by(self, *, strangers: bool) -> Self:
        """Says, under the field, who will see the name."""
        self.fields["name"].help_text = name_hint(for_strangers=strangers)
        return self


def name_hint(*, for_strangers: bool) -> str:
    if for_strangers:
        return gettext("Anyone can see this name. A nickname is safest.")
    return gettext("Only those who have the link will see this name.")
