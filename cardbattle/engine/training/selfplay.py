"""Plays many games side by side, so that the network weighs a move in each of them at once."""

from typing import NamedTuple

import numpy as np

from cardbattle.engine.features import features_of
from cardbattle.engine.moves import moves_of
from cardbattle.engine.network import Network, chances, log_policy, sample
from cardbattle.engine.play import ILLEGAL, play
from cardbattle.engine.player import SHARPNESS
from cardbattle.engine.position import DRAWN, RUNNING, deal
from gameportal.core.compiler import Array

# The λ of generalised advantage estimation: how far a decision is judged by what came of it,
# rather than by the value at the same seat's next decision.
_TRACE = 0.6


class Decisions(NamedTuple):
    """Each array has a row for each decision."""

    features: Array
    legal: Array
    choices: Array
    log_probabilities: Array
    # The mover's chance as the network saw it, and as the rest of the game showed it.
    chances: Array
    returns: Array


class _Step(NamedTuple):
    games: Array
    seats: Array
    decisions: Decisions


def play_games(
    learner: Network, rival: Network | None, count: int, rng: np.random.Generator
) -> tuple[Decisions, float]:
    """The learner's decisions, and its score.

    With no rival it holds both seats, and the score is the first seat's. A rival's policy is as
    sharp as level 4's, and it moves first in every other game.
    """
    positions = deal(count, rng)
    rivals_seat = np.arange(count) % 2 if rival else np.full(count, -1)
    steps = []
    while (running := positions["result"] == RUNNING).any():
        is_rivals = positions["turn"] % 2 == rivals_seat
        steps.append(_step(learner, 1, positions, np.flatnonzero(running & ~is_rivals), rng))
        if rival:
            _step(rival, SHARPNESS, positions, np.flatnonzero(running & is_rivals), rng)
    results = positions["result"][:, None]
    scores = np.where(results == DRAWN, 0.5, results == np.arange(2))
    _fill_returns(steps, scores)
    decisions = Decisions(*map(np.concatenate, zip(*(s.decisions for s in steps), strict=True)))
    return decisions, float(np.where(rivals_seat == 0, scores[:, 1], scores[:, 0]).mean())


def _step(
    network: Network, sharpness: float, positions: Array, games: Array, rng: np.random.Generator
) -> _Step:
    """Makes a move in each of the games."""
    seats = positions["turn"][games] % 2
    features, moves = features_of(positions, games), moves_of(positions, games)
    outputs, legal = network.outputs(features), moves["kind"] != ILLEGAL
    policy = log_policy(outputs, legal)
    rows, choices = np.arange(len(games)), sample(sharpness * policy, rng.random(len(games)))
    play(positions, games, moves[rows, choices])
    returns = np.empty(len(games), np.float32)
    decisions = Decisions(
        features, legal, choices, policy[rows, choices], chances(outputs), returns
    )
    return _Step(games, seats, decisions)


def _fill_returns(steps: list[_Step], scores: Array) -> None:
    """Each seat follows its own values: the other seat's do not know its hand."""
    later = scores.copy()
    for games, seats, decisions in reversed(steps):
        decisions.returns[:] = later[games, seats]
        later[games, seats] = _TRACE * decisions.returns + (1 - _TRACE) * decisions.chances
