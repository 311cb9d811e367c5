"""The ideas, in words. `faults.py` and `virtues.py` have the tests under which each is said."""

from django.utils.translation import gettext_lazy as _

from gameportal.coach import Idea

IDEAS = {
    "big-first": Idea(
        fault=_("A small piece spent early"),
        task=_("Find a strong place for a piece of five."),
        hint=_("Play a piece of five from a ring."),
        praise=_("A big piece, while it still fits."),
    ),
    "areas": Idea(
        fault=_("An area given up"),
        task=_("An open area is at stake. Get into it."),
        hint=_("Head for the green squares."),
        praise=_("That opens up a new area."),
    ),
    "blocks": Idea(
        fault=_("A block missed"),
        task=_("Your opponent has a good corner. Block it."),
        hint=_("Block your opponent's corner at a ring."),
        praise=_("That blocks a corner of your opponent's."),
    ),
    "leaks": Idea(
        fault=_("A leak left open"),
        task=_("Your opponent can slip between your pieces. Cover what lies behind."),
        hint=_("The ring is a leak. Cover the squares that it leads to."),
        praise=_("That leaves little room behind the leak."),
    ),
    "ways-out": Idea(
        fault=_("Shut in"),
        task=_("There is a gap in your opponent's wall. Slip through it."),
        hint=_("Slip through the wall at the ring."),
        praise=_("That slips through your opponent's wall."),
    ),
    "urgent-first": Idea(
        fault=_("A move that could wait"),
        task=_("Play where your opponent can play too."),
        hint=_("Both of you can reach the green squares."),
        praise=_("That takes squares which both of you could reach."),
    ),
    "last-place": Idea(
        fault=_("A big piece left with no place"),
        task=_("One of your big pieces is running out of places. Play it."),
        hint=_("The marked piece is running out of places."),
        praise=_("That piece had almost no places left."),
    ),
    "keep-a-piece": Idea(
        fault=_("A piece that a later place needed"),
        task=_("One piece is needed for later. Find a good move with another."),
        hint=_("Keep the piece for the outlined place, which comes later. Play another."),
        praise=_("That keeps the piece for later."),
    ),
}

SENTENCES = {
    "": _("Another move would have done more."),
    "spent-small": _("You spent a piece of %(size)d while pieces of 5 still fitted."),
    "left-a-leak": _("Your opponent can slip between your pieces, at the ring."),
    "way-closed": _("The ring was your way through the wall, and this answer closes it."),
    "shut-in": _("This answer shuts you in. You could have kept twice the room."),
    "spent-needed": _("Later on, only that piece could have filled the outlined place."),
    "stranded": _("The marked piece still had a place. After this it fits nowhere."),
    "could-wait": _("Your opponent could not reach that place yet, so it could wait."),
    "no-block": _("Your opponent can now play at the ring. You could have blocked that."),
    "gave-an-area": _("You gave up the red squares."),
}
