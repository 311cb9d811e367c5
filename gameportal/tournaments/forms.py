from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names
from gameportal.core.clock import TimeControl
from gameportal.display.wording import clock_name
from gameportal.games import GAMES
from gameportal.tournaments.models import MAX_ENTRANTS, MAX_ROUNDS, USUAL_PAUSE
from gameportal.web.forms import parse_clock

_CLOCKS = ("60+1", "180+2", "300+5", "600+10")
_USUAL_CLOCK = "180+2"
_FURTHEST = timedelta(days=90)


class PlanForm(forms.Form):
    clock = forms.CharField(
        label=_("Clock"), required=False, initial=_USUAL_CLOCK, widget=forms.RadioSelect
    )
    players = forms.IntegerField(
        label=_("About how many players?"),
        required=False,
        initial=20,
        min_value=2,
        max_value=MAX_ENTRANTS,
    )
    rounds = forms.IntegerField(label=_("Rounds"), initial=5, min_value=1, max_value=MAX_ROUNDS)

    def clean_clock(self) -> TimeControl:
        clock = parse_clock(self.cleaned_data["clock"] or _USUAL_CLOCK)
        if clock is None or clock.days:
            raise forms.ValidationError(gettext("A tournament needs a clock of minutes."))
        return clock


class TournamentForm(PlanForm):
    name = forms.CharField(label=_("Name of the tournament"), max_length=60)
    game = forms.ChoiceField(label=_("Game"), widget=forms.RadioSelect)
    is_automatic = forms.BooleanField(label=_("Rounds follow by themselves"), required=False)
    is_rated = forms.BooleanField(label=_("Rated, between accounts"), required=False)
    admits_bots = forms.BooleanField(label=_("Bots may join"), required=False)
    is_public = forms.BooleanField(label=_("Public: listed in the lobby"), required=False)
    starts_at = forms.DateTimeField(
        label=_("Begins by itself at"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}),
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        fields: dict[str, Any] = self.fields
        fields["game"].choices = [(slug, game.title) for slug, game in GAMES.items()]
        fields["game"].initial = next(iter(GAMES))
        fields["clock"].widget.choices = [(clock, clock_name(clock)) for clock in _CLOCKS]
        fields["starts_at"].help_text = timezone.get_current_timezone_name()

    def clean_name(self) -> str:
        if name := names.tidy(self.cleaned_data["name"]):
            return name
        raise forms.ValidationError(self.fields["name"].error_messages["required"])

    def clean_starts_at(self) -> datetime | None:
        moment: datetime | None = self.cleaned_data["starts_at"]
        if moment and not timezone.now() < moment < timezone.now() + _FURTHEST:
            text = gettext("Choose a time in the next %(days)d days.")
            raise forms.ValidationError(text % {"days": _FURTHEST.days})
        return moment

    def columns(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        kept = "name", "game", "rounds", "is_rated", "is_public", "admits_bots"
        return {name: chosen[name] for name in kept} | {
            "clock": str(chosen["clock"]),
            "next_round_at": chosen["starts_at"],
            # One that begins without its organiser must go on without them too.
            "pause": USUAL_PAUSE if chosen["is_automatic"] or chosen["starts_at"] else None,
        }
