"""The rules of BattleCard. This module implements `gameportal.core.rules.Rules`."""

from cardbattle.rules.actions import (
    Action,
    Attack,
    AttackBarrier,
    EndTurn,
    Place,
    Switch,
    notate,
    parse,
)
from cardbattle.rules.cards import HIDDEN, PACK, Card, Face, Hidden
from cardbattle.rules.deal import new_setup, seal, start
from cardbattle.rules.diagram import diagram
from cardbattle.rules.fights import Fight
from cardbattle.rules.legality import legal
from cardbattle.rules.play import apply, outcome, scores, to_move
from cardbattle.rules.secrecy import view
from cardbattle.rules.state import Fighter, Side, State, View
from cardbattle.rules.storage import dump, load

__all__ = [
    "HIDDEN",
    "PACK",
    "Action",
    "Attack",
    "AttackBarrier",
    "Card",
    "EndTurn",
    "Face",
    "Fight",
    "Fighter",
    "Hidden",
    "Place",
    "Side",
    "State",
    "Switch",
    "View",
    "apply",
    "diagram",
    "dump",
    "legal",
    "load",
    "new_setup",
    "notate",
    "outcome",
    "parse",
    "scores",
    "seal",
    "start",
    "to_move",
    "view",
]
