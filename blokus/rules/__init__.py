"""The rules of Blokus Duo. This module implements `gameportal.core.rules.Rules`."""

from blokus.rules.notation import notate, parse
from blokus.rules.pieces import PIECES, Placement
from blokus.rules.play import (
    apply,
    diagram,
    dump,
    legal,
    load,
    new_setup,
    outcome,
    pieces_of,
    scores,
    set_up,
    start,
    to_move,
    view,
)
from blokus.rules.state import ORANGE, VIOLET, State

__all__ = [
    "ORANGE",
    "PIECES",
    "VIOLET",
    "Placement",
    "State",
    "apply",
    "diagram",
    "dump",
    "legal",
    "load",
    "new_setup",
    "notate",
    "outcome",
    "parse",
    "pieces_of",
    "scores",
    "set_up",
    "start",
    "to_move",
    "view",
]
