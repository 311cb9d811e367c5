"""Pieces and moves in words, for someone who cannot see them."""

from django.utils.translation import gettext_lazy as _

from blokus.rules import PIECES, Placement, notate

_SHAPES = {
    "I1": _("a single square"),
    "I2": _("a line of two"),
    "I3": _("a line of three"),
    "V3": _("a corner of three"),
    "I4": _("a line of four"),
    "L4": _("a line of three, with one beside its end"),
    "T4": _("a line of three, with one beside its middle"),
    "O4": _("a block of two by two"),
    "Z4": _("two pairs, side by side and one step apart"),
    "F": _("a line of three, with one beside its middle and one across from it at an end"),
    "I5": _("a line of five"),
    "L5": _("a line of four, with one beside its end"),
    "N": _("a line of three, with a pair that goes on beside its end"),
    "P": _("a block of two by two, with one more"),
    "T5": _("a line of three, with a pair out from its middle"),
    "U": _("a line of three, with one beside each end on the same side"),
    "V5": _("a corner with two arms of three"),
    "W": _("a staircase of five"),
    "X": _("a cross of five"),
    "Y": _("a line of four, with one beside its second square"),
    "Z5": _("a line of three, with one beside each end on opposite sides"),
}


def piece_name(piece: int) -> str:
    name = PIECES[piece].name
    return f"{name}, {_SHAPES[name]}"


def spelt(move: Placement) -> str:
    return notate(move).replace(",", " ")


def named(move: Placement) -> str:
    """Short enough for a list: "F e8"."""
    return f"{PIECES[move.piece].name} {notate(move).partition(',')[0]}"
