"""Level 4's move, and its opinion of a position. Both need only the mover's view."""

from functools import cache
from pathlib import Path
from random import Random

import numpy as np

from cardbattle.engine.features import features_of
from cardbattle.engine.finish import winning_move
from cardbattle.engine.moves import moves_of
from cardbattle.engine.network import Network, chances, log_policy, sample
from cardbattle.engine.play import ILLEGAL, action_of
from cardbattle.engine.position import pack
from cardbattle.rules import Action, View
from gameportal.core.compiler import Array

WEIGHTS = Path(__file__).with_name("weights.npz")
# Training keeps trying poor moves. Raising the policy to this power drops them, but still mixes
# the close ones, so that a face-down card cannot be read.
SHARPNESS = 3
_ONLY_GAME = np.zeros(1, np.int64)


def choose(view: View, rng: Random) -> Action:
    position = _movers_position(view)
    if (move := winning_move(position)) is not None:
        return action_of(move)
    moves = moves_of(position, _ONLY_GAME)
    policy = log_policy(_outputs(position), moves["kind"] != ILLEGAL)
    return action_of(moves[0, sample(SHARPNESS * policy, np.array([rng.random()]))[0]])


def chance(view: View) -> float:
    """The mover's chance of winning against an equal, by what they can see. A draw counts half."""
    return float(chances(_outputs(_movers_position(view)))[0])


def _movers_position(view: View) -> Array:
    if view.outcome or view.seat != view.turn.seat:
        raise ValueError("The network knows only the view of a seat that is to move.")
    return pack(view)


def _outputs(position: Array) -> Array:
    return network().outputs(features_of(position, _ONLY_GAME))


@cache
def network() -> Network:
    return Network.read(WEIGHTS)
