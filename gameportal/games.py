"""What a game gives the portal, and the registry that each game's app joins in `ready()`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from django.utils.translation import gettext_lazy as _

from gameportal.coach import Coach
from gameportal.core.coaching import Mark
from gameportal.core.rating import FirstMove
from gameportal.core.records import RecordFormat
from gameportal.core.rules import Json, Outcome, Rules
from gameportal.core.text import Text

if TYPE_CHECKING:
    from django.db.models import QuerySet
    from django_stubs_ext import StrOrPromise

    from accounts.models import Player
    from gameportal.models import Match, Move, Position
    from gameportal.web.downloads import File

View = TypeVar("View")


@dataclass(frozen=True)
class Scene(Generic[View]):
    """All that a game may use to draw a position for one viewer."""

    view: View
    names: tuple[str, str]
    # The seat at the viewer's edge of the table, and whether the viewer is playing from it.
    near: int = 0
    is_playing: bool = False
    is_replay: bool = False
    hint: str = ""
    marks: Sequence[Mark] = ()


class MoveDescription(NamedTuple):
    """An action as a viewer may know it: "placed a card face down"."""

    seat: int
    text: str
    # HTML that the move list shows in place of the words.
    picture: str = ""
    # Whether the other seat then had to pass.
    forced_pass: bool = False


class Game(ABC, Generic[View]):
    """A game also has templates in a folder named after its slug: see docs/architecture.md."""

    slug: str
    title: str
    tagline: "StrOrPromise"
    # For the import page: "a .blksgf file".
    record_kinds: "StrOrPromise"
    score_name: "StrOrPromise"
    side_names: tuple["StrOrPromise", "StrOrPromise"]
    # How an invitation says which side is free.
    side_offers: tuple["StrOrPromise", "StrOrPromise"] = _("You move first"), _("You move second")
    # A sentence for each reason that the rules give for an outcome.
    endings: Mapping[str, "StrOrPromise"]
    rules: Rules[Any, Any, View]
    records: RecordFormat
    match_model: type["Position"]
    move_model: type["Move"]
    # The module of its own pages, which are mounted under its slug.
    urls = ""
    # Its own rows on the page "Learn".
    learning_template = ""
    levels: range
    usual_level: int
    hint_level: int
    # From this level on a thought takes seconds, and the worker keeps room for quicker ones.
    first_slow_level: int | None = None
    first_move = FirstMove()
    # A game with secrets has no takebacks, and no record until it is over.
    has_secrets = False
    # With one it has reviews, lessons, puzzles and a ladder.
    coach: Coach | None = None
    # Whether its table has a field `#typed-move`.
    takes_typed_moves = False

    @abstractmethod
    def draw(self, scene: Scene[View]) -> dict[str, Any]:
        """The context of the game's `position.jinja`."""

    @abstractmethod
    def picture(self, view: View) -> str:
        """The position as an SVG that needs no stylesheet."""

    @abstractmethod
    def describe_last_move(self, view: View) -> MoveDescription | None: ...

    @abstractmethod
    def turn_number(self, view: View) -> int:
        """Changes whenever a turn ends."""

    @abstractmethod
    def choose(self, view: View, level: int, rng: Random) -> Any:
        """The computer's action. Only the worker calls this. A game with a ladder has a level 0."""

    def choose_on_site(
        self, view: View, level: int, rng: Random, is_wanted: Callable[[], bool]
    ) -> Any:
        """The same, but it may draw on the site's matches, and give any answer once unwanted."""
        return self.choose(view, level, rng)

    def as_json(self, view: View) -> Json:
        """What the API tells a program of the position."""
        return {}

    def legal_in(self, view: View) -> list[str]:
        """In the record's notation, given the view of the seat that is to move."""
        return [self.rules.notate(action) for action in self.rules.legal(view)]

    def is_slow(self, strength: float) -> bool:
        return self.first_slow_level is not None and strength > self.first_slow_level - 1

    def pause(self, view: View) -> float:
        """Seconds that the computer waits before it thinks, so that a person can follow."""
        return 0.3

    def points(self, view: View) -> tuple[int, int] | None:
        """The score that a result leads with. More is better."""
        return None

    def margin(self, view: View, outcome: Outcome) -> float:
        """By how much the first seat won a match that was played to its end."""
        own, other = self.points(view) or (0, 0)
        return 0 if outcome.winner is None else max(abs(own - other), 1) * (1 - 2 * outcome.winner)

    def describe_margin(self, ending: str, own: int, other: int) -> str:
        """The score in words, if it decided the match: "66 squares to 59"."""
        return ""

    def began_from_position(self, view: View) -> bool:
        """Such a match's rematch is another try: the same set-up, and the same sides."""
        return False

    def seal(self, setup: Json) -> str:
        """A hash that commits the server to what chance decided."""
        return ""

    def copies_among(self, running: "QuerySet[Any]", view: View) -> Iterable[tuple[int, bool]]:
        """The ids of the running matches that this position stands in for, each with whether chance
        is ruled out. A game whose matches cannot be copied has none."""
        return ()

    def keep_annotations(self, text: str, matches: list["Match | None"]) -> list[Text]:
        """Given an imported file with variations or comments, and the match of each of its games
        that has some. Returns what the importer is told."""
        return []

    def personal_data(self, player: "Player") -> Iterable["File"]:
        """What it stores about a person besides their matches."""
        return ()

    def warm_up(self) -> None:
        """Slow preparations, made once by the worker before it calls `choose`."""


GAMES: dict[str, Game[Any]] = {}


def register(game: Game[Any]) -> None:
    GAMES[game.slug] = game
