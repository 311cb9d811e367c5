"""What people type or choose. An empty field takes its default."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from gameportal.core.clock import MAX_INCREMENT, MAX_SECONDS, MIN_SECONDS, TimeControl
from gameportal.display.wording import clock_name, level_name
from gameportal.games import Game
from gameportal.models import Match
from gameportal.web.forms import NameForm, parse_clock

QUICK_CLOCKS = ("180+2", "300+5", "600+10", "3d")
_CLOCKS = ("", "60+1", "180+2", "300+5", "600+10", "1200+20", "1d", "3d", "7d")
_CUSTOM = "custom"


class SeekForm(NameForm):
    clock = forms.CharField(label=_("Clock"), required=False)

    def clean_clock(self) -> TimeControl | None:
        return parse_clock(self.cleaned_data["clock"])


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
            ("local", _("Someone beside me")),
        ],
    )
    level = forms.TypedChoiceField(
        label=_("Level"), required=False, coerce=int, widget=forms.RadioSelect
    )
    username = forms.CharField(label=_("Their username"), required=False, max_length=200)
    seat = forms.ChoiceField(
        label=_("Your side"), required=False, initial="0", widget=forms.RadioSelect
    )
    # Our pages send it. A program's `seat` holds even in a rated match.
    fair_sides = forms.BooleanField(required=False, widget=forms.HiddenInput)
    clock = forms.CharField(label=_("Clock"), required=False, initial="", widget=forms.RadioSelect)
    seconds = forms.IntegerField(
        label=_("Seconds each"), required=False, min_value=MIN_SECONDS, max_value=MAX_SECONDS
    )
    increment = forms.IntegerField(
        label=_("Seconds added per turn"), required=False, min_value=0, max_value=MAX_INCREMENT
    )
    casual = forms.BooleanField(label=_("Unrated"), required=False)

    def __init__(
        self, game: Game[Any], *args: Any, player: Player | None = None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.game, self.player = game, player
        fields: dict[str, Any] = self.fields
        fields["name"].help_text = _(
            "If you choose the lobby, anyone can see this name. Otherwise only your opponent, "
            "and those who have the link."
        )
        fields["level"].choices = [(level, level_name(level, game)) for level in game.levels]
        fields["level"].initial = game.usual_level
        fields["seat"].choices = [*enumerate(game.side_names), ("random", _("Either"))]
        clocks = [(clock, clock_name(clock)) for clock in _CLOCKS]
        fields["clock"].widget.choices = [*clocks, (_CUSTOM, _("Custom"))]

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        chosen["level"] = chosen.get("level") or self.game.usual_level
        if chosen.get("clock") == _CUSTOM:
            seconds = chosen.get("seconds")
            if seconds is None and "seconds" not in self.errors:
                self.add_error("seconds", gettext("Say how many seconds each player has."))
            chosen["clock"] = f"{seconds}+{chosen.get('increment') or 0}" if seconds else ""
        try:
            chosen["clock"] = parse_clock(chosen.get("clock", ""))
        except forms.ValidationError as error:
            self.add_error("clock", error)
        if chosen.get("opponent") == "user" and "username" in chosen:
            chosen["invited"] = Player.objects.called(chosen["username"])
            if fault := self._fault_in(chosen["invited"]):
                self.add_error("username", fault)
        return chosen

    def _fault_in(self, invited: Player | None) -> str:
        if invited is None:
            return gettext("Nobody has that username.")
        if invited == self.player:
            return gettext("You cannot challenge yourself.")
        if (
            self.player
            and Match.objects.waiting().filter(creator=self.player, invited=invited).exists()
        ):
            return gettext("You have already challenged that player.")
        return ""
