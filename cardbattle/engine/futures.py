"""Plays a position on as level 4 would, in many deals at once. Chances are from 0 to 1."""

import numpy as np

from cardbattle.engine import player
from cardbattle.engine.cards import CARD_COUNT, UNKNOWN
from cardbattle.engine.features import features_of
from cardbattle.engine.moves import moves_of
from cardbattle.engine.network import chances, log_policy, sample
from cardbattle.engine.play import ILLEGAL, move_of, play
from cardbattle.engine.position import DRAWN, RUNNING, pack
from cardbattle.rules import Action, View
from gameportal.core.compiler import Array


def deals(view: View, count: int, seed: int) -> Array:
    """Positions that fit the view, each as likely as any other."""
    (known,), rng = pack(view), np.random.default_rng(seed)
    positions = np.full(count, known)
    for seat, side in enumerate(known["sides"]):
        seen = int(side["hand"] | side["destroyed"])
        pool = [c for c in range(CARD_COUNT) if not (seen >> c & 1 or c in side["zone"]["card"])]
        cards, dealt = rng.permuted(np.tile(pool, (count, 1)), axis=1), positions["sides"][:, seat]
        face_down = np.flatnonzero(side["zone"]["card"] == UNKNOWN)
        held = 0 if side["hand"] else int(side["hand_size"])
        fighters, hand, deck = np.split(cards, np.cumsum([len(face_down), held]), axis=1)
        dealt["zone"]["card"][:, face_down] = fighters
        dealt["hand"] |= (1 << hand).sum(axis=1)
        dealt["deck"][:, : side["deck_size"]] = deck[:, : side["deck_size"]]
    return positions


def chance_after(positions: Array, action: Action) -> float:
    """The mover's, as the network sees it when their next turn begins. That is far steadier
    than the result, and actions that are given the same positions meet the same luck."""
    turn = int(positions["turn"][0])
    return _chance(_after(positions, action), turn % 2, turn + 2)


def final_chance(positions: Array, seat: int, first: Action | None = None) -> float:
    """The seat's, by playing to the end."""
    return _chance(_after(positions, first) if first else positions.copy(), seat)


def _after(positions: Array, action: Action) -> Array:
    after = positions.copy()
    play(after, np.arange(len(after)), np.full(len(after), move_of(action)))
    return after


def _chance(positions: Array, seat: int, last_turn: int = -1) -> float:
    rng, network = np.random.default_rng(0), player.network()
    while True:
        is_running = positions["result"] == RUNNING
        games = np.flatnonzero(is_running & (positions["turn"] != last_turn))
        if not len(games):
            break
        moves = moves_of(positions, games)
        policy = log_policy(
            network.outputs(features_of(positions, games)), moves["kind"] != ILLEGAL
        )
        choices = sample(player.SHARPNESS * policy, rng.random(len(positions))[games])
        play(positions, games, moves[np.arange(len(games)), choices])
    scores = np.where(positions["result"] == DRAWN, 0.5, positions["result"] == seat)
    scores[is_running] = chances(
        network.outputs(features_of(positions, np.flatnonzero(is_running)))
    )
    return float(scores.mean())
