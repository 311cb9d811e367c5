"""The lessons. Those on the rules ask for any legal move onto a star. Those on ideas are the
easiest drills, and those on endings are puzzles."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from blokus import rules
from blokus.coach import marks
from blokus.rules import PIECES, Placement, State
from blokus.rules.board import mask_of
from blokus.rules.notation import parse_cell
from gameportal.coach import Course, Exercise, Judge, Lesson, Standing, Step
from gameportal.core.coaching import Remark

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_VIOLET, _ORANGE = "e9,d10,e10,f10,e11", "j4,i5,j5,i6,h6"


class Stars(Exercise):
    """Any legal move that covers them all is right."""

    seat = rules.VIOLET

    def __init__(self, start: State, squares: str) -> None:
        self.start, self._stars = start, mask_of(map(parse_cell, squares.split()))

    def play(self, actions: Sequence[str], judge: Judge) -> Course:
        if not actions:
            return Course(self.start, Standing.OPEN)
        after = rules.apply(self.start, move := rules.parse(actions[0]))
        if missed := self._stars & ~move.mask:
            remark = gettext("That move is allowed, but it misses a star.")
            return Course(after, Standing.FAILED, (), remark, marks.on("star", missed))
        return Course(after, Standing.SOLVED, actions[:1], gettext("That is it."))

    def answer(self, course: Course) -> str:
        return rules.notate(self._smallest())

    def hint(self) -> Remark:
        """Stars in the shape of a piece mark that piece too."""
        move = self._smallest()
        is_whole = move.mask == self._stars and PIECES[move.piece].size > 1
        return Remark(marks=marks.on("star", self._stars) + marks.in_tray(move.piece) * is_whole)

    def _smallest(self) -> Placement:
        return next(move for move in rules.legal(self.start) if not self._stars & ~move.mask)


def made_from(drills: Sequence[Exercise], puzzles: Sequence[Exercise]) -> Mapping[str, Lesson]:
    def on(idea: str, title: "StrOrPromise", *texts: "StrOrPromise") -> tuple[str, Lesson]:
        easiest = sorted(
            (each for each in drills if each.idea == idea), key=lambda each: each.level
        )
        return idea, Lesson(title, [Step(*pair) for pair in zip(texts, easiest, strict=False)])

    empty, begun = rules.set_up("", ""), rules.set_up(_VIOLET, _ORANGE)
    # fmt: off
    return dict([
        ("first-piece", Lesson(_("Your first piece"), [
            Step(_("A first piece covers a start point. Pick any piece, drag it onto the star, and press Place."), Stars(empty, "e10")),
            Step(_("Pieces can be turned. Pick the marked one, and turn it with the round arrows to cover every star."), Stars(empty, "e10 e9 e8 f9")),
            Step(_("They can be flipped too. This place needs the button with the two triangles."), Stars(empty, "e10 f10 g10 g9")),
        ])),
        ("corners", Lesson(_("Corner to corner"), [
            Step(_("Each new piece must touch your colour at a corner. The dots show where. Cover the star."), Stars(begun, "g9")),
            Step(_("It may never lie along an edge of your own colour. Start from a dot, and reach the star."), Stars(begun, "i11")),
            Step(_("It may touch the other colour anywhere. Cover the star beside the orange piece."), Stars(begun, "h7")),
        ])),
        ("winning", Lesson(_("Who wins"), [
            Step(_("Whoever covers more squares wins. Find the move that does it."), puzzles[283]),
            Step(_("A side with no move passes. Leave your opponent with none."), puzzles[126]),
        ])),
        on("big-first", _("Big pieces first"),
            _("Big pieces score most, and soon fit nowhere. Play a piece of five from a ring."),
            _("Small pieces fit until the end, so keep them. Play another piece of five."),
            _("Choose a piece of five that reaches towards open space.")),
        on("areas", _("Claim open areas"),
            _("Each piece should open up new room. Play a big one towards the green squares."),
            _("An area goes to whoever has corners there. Get one into the green squares."),
            _("Stretch out, and do not fill in. Head for the green squares.")),
        on("blocks", _("Block their corners"),
            _("Your opponent needs corners too. Cover a ringed one with a big piece."),
            _("A block takes their room and gains yours. Cover a ring."),
            _("Before each move, look for their best corner. Cover it.")),
        on("ways-out", _("Keep room to play"),
            _("Two pieces that meet at a corner leave a gap. Slip through it: cover the ring."),
            _("There is room behind that wall. Go through at the ring, with a big piece."),
            _("Choose the move that leaves you the most room. Here it goes through the ring.")),
        on("leaks", _("Close your leaks"),
            _("The ring is a leak in your wall. You may not cover it, so cover the squares that it leads to."),
            _("A leak that leads nowhere does no harm. Fill the room behind the ring."),
            _("Take the room behind this leak before your opponent does.")),
        on("urgent-first", _("Fight first, fill in later"),
            _("Both of you can reach the green squares. Take them now: your own area will wait."),
            _("A square that you take from your opponent counts twice. Play on the green squares."),
            _("Ask of each move: could it wait? Play one that cannot.")),
        on("last-place", _("Use a piece's last place"),
            _("The marked piece has almost no places left. Play it now. The eye shows where it fits."),
            _("A big piece that stays in your hand costs all its squares. Play the marked one."),
            _("Now and then, check where your big pieces still fit.")),
        on("keep-a-piece", _("Keep the piece you will need"),
            _("Later on, only one piece will fill the outlined place. Keep it, and play another now."),
            _("Plan which piece goes where. Keep the one for the outlined place.")),
        ("endings", Lesson(_("Count the ending"), [
            Step(_("Count squares, and see where your opponent's pieces still fit."), puzzles[330]),
            Step(_("Taking away their place is worth as much as filling one of yours."), puzzles[467]),
            Step(_("The biggest piece is not always the best. Count it out."), puzzles[195]),
        ])),
    ])
    # fmt: on
