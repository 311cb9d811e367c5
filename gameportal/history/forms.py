from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names
from gameportal.games import GAMES


class ImportForm(forms.Form):
    file = forms.FileField(label=_("A file"), required=False, allow_empty_file=True)
    text = forms.CharField(
        label=_("Or paste a record"), required=False, widget=forms.Textarea({"rows": 8})
    )

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["file"] or self.cleaned_data["text"]):
            raise forms.ValidationError(gettext("Choose a file, or paste a record."))


class HistoryForm(forms.Form):
    game = forms.ChoiceField(
        label=_("Game"),
        required=False,
        choices=lambda: [("", _("Any")), *((slug, game.title) for slug, game in GAMES.items())],
    )
    opponent = forms.CharField(label=_("Opponent"), required=False, max_length=names.MAX_LENGTH)
    against = forms.ChoiceField(
        label=_("Against"),
        required=False,
        choices=[("", _("Anyone")), ("people", _("People")), ("computer", _("The computer"))],
    )
    result = forms.ChoiceField(
        label=_("Result"),
        required=False,
        choices=[("", _("Any")), ("won", _("Won")), ("lost", _("Lost")), ("drawn", _("Drawn"))],
    )
    since = forms.DateField(
        label=_("From"), required=False, widget=forms.DateInput({"type": "date"})
    )
    until = forms.DateField(label=_("To"), required=False, widget=forms.DateInput({"type": "date"}))
    # The page starts below this match.
    before = forms.IntegerField(
        required=False, min_value=1, max_value=2**62, widget=forms.HiddenInput
    )


class EveryonesHistoryForm(HistoryForm):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        fields: dict[str, Any] = self.fields
        fields["opponent"].label = _("Player")
        fields["result"].choices = [
            ("", _("Any")),
            ("won", _("Someone won")),
            ("drawn", _("Drawn")),
        ]


class ImportsForm(EveryonesHistoryForm):
    """A record does not say which player is the reader, or whether one is a computer."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        del self.fields["against"], self.fields["result"]
