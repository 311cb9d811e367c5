"""What people type or choose. An empty field takes its default."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import Player
from gameportal.core.clock import MAX_INCREMENT, MAX_SECONDS, MIN_SECONDS, TimeControl
from gameportal.core.text import UserError
from gameportal.display.phrases import clock_name
from gameportal.games import GAMES, Game

QUICK_CLOCKS = ("180+2", "300+5", "600+10")
_CLOCKS = ("", "60+1", *QUICK_CLOCKS, "1200+20", "1d", "3d", "7d")
_CUSTOM = "custom"


def _parse_clock(text: str) -> TimeControl | None:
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


class SeekForm(NameForm):
    clock = forms.CharField(label=_("Clock"), required=False)

    def clean_clock(self) -> TimeControl | None:
        return _parse_clock(self.cleaned_data["clock"])


class NewMatchForm(NameForm):
    opponent = forms.ChoiceField(
        label=_("Opponent"),
        required=False,
        initial="friend",
        widget=forms.RadioSelect,
        choices=[
            ("computer", _("The computer")),
            ("friend", _("A friend, by link")),
            ("lobby", _("Anyone in the lobby")),
            ("user", _("A player, by name")),
        ],
    )
    level = forms.TypedChoiceField(
        label=_("Level"), required=False, coerce=int, widget=forms.RadioSelect
    )
    username = forms.CharField(label=_("Their username"), required=False, max_length=200)
    seat = forms.ChoiceField(
        label=_("Your side"), required=False, initial="0", widget=forms.RadioSelect
    )
    clock = forms.CharField(label=_("Clock"), required=False, initial="", widget=forms.RadioSelect)
    seconds = forms.IntegerField(
        label=_("Seconds each"), required=False, min_value=MIN_SECONDS, max_value=MAX_SECONDS
    )
    increment = forms.IntegerField(
        label=_("Seconds added per turn"), required=False, min_value=0, max_value=MAX_INCREMENT
    )
    casual = forms.BooleanField(label=_("Unrated"), required=False)

    def __init__(self, game: Game[Any], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.game = game
        fields: dict[str, Any] = self.fields
        fields["level"].choices = [(level, level) for level in game.levels]
        fields["level"].initial = game.usual_level
        fields["seat"].choices = [*enumerate(game.side_names), ("random", _("Either"))]
        clocks = [(clock, clock_name(clock)) for clock in _CLOCKS]
        fields["clock"].widget.choices = [*clocks, (_CUSTOM, _("Custom"))]

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        chosen["level"] = chosen.get("level") or self.game.usual_level
        if chosen.get("clock") == _CUSTOM:
            chosen["clock"] = f"{chosen.get('seconds')}+{chosen.get('increment') or 0}"
        try:
            chosen["clock"] = _parse_clock(chosen.get("clock", ""))
        except forms.ValidationError as error:
            self.add_error("clock", error)
        if chosen.get("opponent") == "user" and "username" in chosen:
            accounts = Player.objects.accounts()
            chosen["invited"] = accounts.filter(name__iexact=chosen["username"]).first()
            if chosen["invited"] is None:
                self.add_error("username", gettext("Nobody has that username."))
        return chosen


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

    def __init__(self, *args: Any, is_personal: bool) -> None:
        super().__init__(*args)
        if not is_personal:
            fields: dict[str, Any] = self.fields
            fields["opponent"].label = _("Player")
            fields["result"].choices = [c for c in fields["result"].choices if c[0] != "lost"]
