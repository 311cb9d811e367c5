import secrets
from datetime import timedelta
from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import Club, Player
from accounts.names import BOT_SUFFIX, MAX_LENGTH
from accounts.players import Viewer
from gameportal.core.clock import TimeControl
from gameportal.display.wording import shown_name
from gameportal.games import GAMES, Game
from gameportal.models import Match
from gameportal.tournaments.standings import Meeting

ORIGIN = "tournament"
MAX_ROUNDS, MAX_ENTRANTS = 20, 256
USUAL_PAUSE = 30
_NEAR = timedelta(minutes=15)
# No vowel, so no word, and nothing that a projector makes look like something else.
CODE_LETTERS = "cdfhjkmnprtvwxy34679"


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(7))


def as_code(typed: str) -> str:
    return "".join(char for char in typed.lower() if char.isascii() and char.isalnum())


class Stage(models.TextChoices):
    GATHERING = "gathering", _("Not yet begun")
    PLAYING = "playing", _("In a round")
    BETWEEN = "between", _("Between rounds")
    OVER = "over", pgettext_lazy("a tournament", "Over")


class Ending(models.TextChoices):
    PLAYED = "played", _("Every round has been played.")
    FINISHED = "finished", _("The organiser finished the tournament.")
    TOO_FEW = "too_few", _("Fewer than two players were left to pair.")
    ALL_MET = (
        "all_met",
        _("No further round can be paired without a repeated game or a second bye."),
    )
    ABSENT = "absent", _("Too many players stayed away for another round to be paired.")
    ABANDONED = "abandoned", _("The organiser did not come back.")


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def open_to(self, viewer: Viewer) -> Self:
        """As for a match."""
        if viewer.is_staff:
            return self
        if viewer.school_class:
            return self.filter(club=viewer.school_class)
        return self.filter(~Q(club__is_class=True) | Q(club__leader=viewer.player_id or 0))


class Tournament(models.Model):
    code = models.CharField(_("id"), max_length=16, unique=True, default=new_code)
    name = models.CharField(_("name"), max_length=60)
    organiser = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="organised", verbose_name=_("organiser")
    )
    # All of its players are entered, and nobody else.
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="tournaments")
    game = models.CharField(_("game"), max_length=32)
    clock = models.CharField(_("clock"), max_length=16, blank=True)
    rounds = models.PositiveSmallIntegerField(_("rounds"))
    games_per_round = models.PositiveSmallIntegerField(db_default=1, default=1)
    # False for those that were ranked by the tie-breaks of 2023, and keep their ranks.
    caps_unplayed_rounds = models.BooleanField(db_default=True, default=True)
    is_rated = models.BooleanField(_("rated"), default=False)
    is_public = models.BooleanField(_("public"), default=False)
    admits_bots = models.BooleanField(_("admits bots"), default=False)
    # Otherwise a latecomer waits to be admitted.
    admits_latecomers = models.BooleanField(_("open to latecomers"), default=True)
    # Seconds after which a round follows by itself.
    pause = models.PositiveSmallIntegerField(_("pause"), null=True)

    stage = models.CharField(_("status"), max_length=16, choices=Stage, default=Stage.GATHERING)
    round = models.PositiveSmallIntegerField(_("round"), default=0)
    next_round_at = models.DateTimeField(_("next round"), null=True)
    # While a round that is due waits for players.
    gives_up_at = models.DateTimeField(null=True)
    ending = models.CharField(_("ending"), max_length=16, choices=Ending, blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    changed_at = models.DateTimeField(auto_now=True)

    # While a large round's tables are being set, pages wait to hear of them all at once.
    has_more_to_set = False

    objects = TournamentQuerySet.as_manager()

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        indexes = [models.Index(fields=["stage", "is_public"], name="tournament_listed")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.code])

    @property
    def kind(self) -> Game[Any]:
        return GAMES[self.game]

    @property
    def time_control(self) -> TimeControl | None:
        return TimeControl.parse(self.clock) if self.clock else None

    @property
    def is_by_days(self) -> bool:
        return self.clock.endswith("d")

    @property
    def is_live(self) -> bool:
        return bool(self.clock) and not self.is_by_days

    @property
    def awaits_arrivals(self) -> bool:
        return bool(self.club_id) and not self.is_by_days and self.stage != Stage.OVER

    @property
    def until_near(self) -> timedelta | None:
        """How long its first round is still too far off for anyone to sit and wait."""
        if self.round or self.next_round_at is None:
            return None
        return max(self.next_round_at - _NEAR - timezone.now(), timedelta()) or None

    @property
    def whole_rounds(self) -> int:
        return self.round - (self.stage == Stage.PLAYING)

    def is_run_by(self, player_id: int | None) -> bool:
        return player_id is not None and player_id == self.organiser_id


class State(models.TextChoices):
    IN = "in", pgettext_lazy("a tournament's player", "playing")
    ASKING = "asking", _("asks to join")
    RESTING = "resting", _("sits out a round")
    ABSENT = "absent", _("absent")
    WITHDRAWN = "withdrawn", _("withdrew")
    REMOVED = "removed", _("removed")


class Entrant(models.Model):
    """A place in a tournament. It outlives its player, so that the others' tie-breaks stand."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="entries")
    name = models.CharField(_("name"), max_length=MAX_LENGTH, blank=True)
    is_bot = models.BooleanField(db_default=False, default=False)
    was_renamed = models.BooleanField(default=False)
    state = models.CharField(_("status"), max_length=16, choices=State, default=State.IN)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="entrant_once")
        ]

    def __str__(self) -> str:
        name = shown_name(self.name) or gettext("Deleted account")
        return name + BOT_SUFFIX * self.is_bot

    @property
    def pairings(self) -> "models.QuerySet[Pairing]":
        return Pairing.objects.filter(Q(first=self) | Q(second=self))

    @property
    def is_ready(self) -> bool:
        return self.state == State.IN and self.player_id is not None

    @property
    def is_expected(self) -> bool:
        return self.may_return and self.state != State.ASKING

    @property
    def may_return(self) -> bool:
        return self.state not in (State.WITHDRAWN, State.REMOVED) and self.player_id is not None


class Result(models.TextChoices):
    FIRST = "first", "1\u20130"
    DRAW = "draw", "½\u2013½"
    SECOND = "second", "0\u20131"
    FIRST_BY_FORFEIT = "first_forfeit", _("1\u20130 by forfeit")
    SECOND_BY_FORFEIT = "second_forfeit", _("0\u20131 by forfeit")
    NEITHER = "neither", _("0\u20130, not played")
    BYE = "bye", _("Bye")


PLAYED: dict[str, tuple[float, float]] = {
    Result.FIRST: (1, 0),
    Result.DRAW: (0.5, 0.5),
    Result.SECOND: (0, 1),
}
POINTS = PLAYED | {
    Result.FIRST_BY_FORFEIT: (1, 0),
    Result.SECOND_BY_FORFEIT: (0, 1),
    Result.NEITHER: (0, 0),
    Result.BYE: (1, 0),
}


class Pairing(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pairings")
    round = models.PositiveSmallIntegerField(_("round"))
    board = models.PositiveSmallIntegerField(_("board"))
    # 2 for a round's return game, whose match begins when the first has ended.
    leg = models.PositiveSmallIntegerField(db_default=1, default=1)
    first = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    second = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+")
    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="pairing")
    # Empty while it is being played.
    result = models.CharField(_("result"), max_length=16, choices=Result, blank=True)

    class Meta:
        verbose_name = _("pairing")
        verbose_name_plural = _("pairings")
        ordering = ["round", "board", "leg"]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "round", "board", "leg"], name="game_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.round}.{self.board}"

    @property
    def meeting(self) -> Meeting:
        points = POINTS.get(self.result)
        number = (self.round - 1) * self.tournament.games_per_round + self.leg
        return Meeting(number, self.first_id, self.second_id, points, self.result in PLAYED)

    def seat_of(self, entrant: Entrant) -> int:
        return int(entrant.pk == self.second_id)
