from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import Club
from gameportal.core.clock import TimeControl
from gameportal.display.wording import clock_name
from gameportal.games import GAMES
from gameportal.tournaments.models import MAX_ENTRANTS, MAX_ROUNDS, USUAL_PAUSE
from gameportal.tournaments.planning import Plan
from gameportal.web.forms import parse_clock

_CLOCKS = ("60+1", "180+2", "300+5", "600+10", "1200+20", "1d", "3d", "")
USUAL_CLOCK = "180+2"
_FURTHEST = timedelta(days=90)


class PlanForm(forms.Form):
    clock = forms.CharField(
        label=_("Clock"), required=False, initial=USUAL_CLOCK, widget=forms.RadioSelect
    )
    players = forms.IntegerField(
        label=_("About how many players?"),
        required=False,
        initial=20,
        min_value=2,
        max_value=MAX_ENTRANTS,
    )
    rounds = forms.IntegerField(label=_("Rounds"), initial=5, min_value=1, max_value=MAX_ROUNDS)
    games_per_round = forms.TypedChoiceField(
        label=_("Games in a round"),
        choices=[(1, _("One")), (2, _("Two, changing sides"))],
        coerce=int,
        required=False,
        initial=1,
        widget=forms.RadioSelect,
    )

    def clean_clock(self) -> TimeControl | None:
        return parse_clock(self.cleaned_data["clock"] or USUAL_CLOCK)

    def clean_games_per_round(self) -> int:
        return self.cleaned_data["games_per_round"] or 1

    def plan(self) -> Plan:
        """From whichever fields are valid."""
        self.is_valid()
        found = self.cleaned_data
        games = found.get("games_per_round", 1)
        return Plan(found.get("clock"), found.get("players"), games, found.get("rounds"))


class TimeForm(forms.Form):
    starts_at = forms.DateTimeField(
        label=_("Begins by itself at"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        hint = gettext("%(zone)s. Leave it empty to start it yourself.")
        self.fields["starts_at"].help_text = hint % {"zone": timezone.get_current_timezone_name()}

    def clean_starts_at(self) -> datetime | None:
        moment: datetime | None = self.cleaned_data["starts_at"]
        if moment and not timezone.now() < moment < timezone.now() + _FURTHEST:
            text = gettext("Choose a time in the next %(days)d days.")
            raise forms.ValidationError(text % {"days": _FURTHEST.days})
        return moment


def next_name(club: Club) -> str:
    return f"{club.name} · {club.tournaments.count() + 1}"


class TournamentForm(PlanForm, TimeForm):
    name = forms.CharField(label=_("Name of the tournament"), max_length=60)
    game = forms.ChoiceField(label=_("Game"), widget=forms.RadioSelect)
    is_automatic = forms.BooleanField(label=_("Rounds follow by themselves"), required=False)
    is_rated = forms.BooleanField(label=_("Rated, between accounts"), required=False)
    admits_bots = forms.BooleanField(label=_("Bots may join"), required=False)
    is_public = forms.BooleanField(label=_("Public: listed in the lobby"), required=False)

    def __init__(self, posted: Any, club: Club | None) -> None:
        super().__init__(posted)
        self.club = club
        if club:
            players = max(2, club.players.count())
            rounds = Plan(parse_clock(USUAL_CLOCK), players, 1, None).rounds
            self.initial.update(name=next_name(club), players=players, rounds=rounds)
            for name in ("is_public", "admits_bots", *["is_rated"] * club.is_class):
                del self.fields[name]
        fields: dict[str, Any] = self.fields
        fields["game"].choices = [(slug, game.title) for slug, game in GAMES.items()]
        fields["game"].initial = next(iter(GAMES))
        fields["clock"].widget.choices = [(c or "none", clock_name(c)) for c in _CLOCKS]

    def clean_name(self) -> str:
        if name := names.tidy(self.cleaned_data["name"]):
            return name
        raise forms.ValidationError(self.fields["name"].error_messages["required"])

    def columns(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        kept = "name", "game", "rounds", "games_per_round", "is_rated", "is_public", "admits_bots"
        return {name: chosen[name] for name in kept if name in chosen} | {
            "club": self.club,
            "clock": str(chosen["clock"] or ""),
            "pause": USUAL_PAUSE if chosen["is_automatic"] else None,
        }
