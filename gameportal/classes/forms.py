from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names
from gameportal.classes import rosters
from gameportal.classes.models import MAX_PUPILS, Assignment
from gameportal.core.text import UserError
from gameportal.learning.coaches import coach_of, coached_games

_PUZZLES = 3, 5, 10


class NameField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return names.tidy(super().to_python(value) or "")


class ClubForm(forms.Form):
    name = NameField(label=_("Name of the club"), max_length=50)


class PupilForm(forms.Form):
    name = NameField(label=_("Name"), max_length=names.MAX_LENGTH)


class PupilsForm(forms.Form):
    pupils = forms.CharField(
        label=_("Pupils, one to a line"),
        help_text=_(
            "Paste them from a spreadsheet or a list. First names are enough. "
            "Titles, numbers and mail addresses are left out."
        ),
        widget=forms.Textarea({"rows": 8}),
    )

    def clean_pupils(self) -> list[str]:
        try:
            found = rosters.read(self.cleaned_data["pupils"])
        except UserError as error:
            raise forms.ValidationError(error.text.render(gettext)) from error
        if not found:
            raise forms.ValidationError(self.fields["pupils"].error_messages["required"])
        if len(found) > MAX_PUPILS:
            text = gettext("A class takes %(most)d pupils.")
            raise forms.ValidationError(text % {"most": MAX_PUPILS})
        return found


class ClassForm(PupilsForm):
    name = NameField(label=_("Name of the class"), max_length=50)
    field_order = ["name", "pupils"]


class WorkForm(forms.Form):
    work = forms.ChoiceField(label=_("A lesson, or some puzzles"))

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._offered = {
            f"{game.slug} {each.lesson or each.puzzles}": each
            for game in coached_games()
            for each in (
                *(Assignment(game=game.slug, lesson=slug) for slug in coach_of(game).lessons),
                *(Assignment(game=game.slug, puzzles=count) for count in _PUZZLES),
            )
        }
        field: Any = self.fields["work"]
        field.choices = [(key, str(each)) for key, each in self._offered.items()]

    def clean_work(self) -> Assignment:
        return self._offered[self.cleaned_data["work"]]
