"""A game against itself, turned into lessons."""

import numpy as np

from blokus import rules
from blokus.engine.network import final_value
from blokus.engine.planes import planes
from blokus.engine.position import POSITION, position_of
from blokus.engine.search import Search, Style
from gameportal.core.compiler import Array, Struct, layout

TARGET_MOVES = 16
# A position, what it turned out to be worth to its mover, and how the search shared its visits.
LESSON = layout(
    position=POSITION,
    moves=(np.uint16, TARGET_MOVES),
    shares=(np.float32, TARGET_MOVES),
    value=np.float32,
    # The squares that each seat had covered when the game ended.
    ending=planes(2),
)
_LONGEST_WILD_OPENING = 7
_VARIED_PLIES = 10
_GLANCES = 24
_STYLE = Style(exploration=0.9, first_play_penalty=0.12, flatness=1.2, greed=0.2)
_ROOT_NOISE = 0.6
# How much of a position's worth comes from later positions, rather than from its own search.
_HINDSIGHT = 0.7


def play_game(weights: Struct, simulations: int, rng: np.random.Generator) -> Array:
    search = Search(weights, nodes=50 * (simulations + _GLANCES), style=_STYLE)
    state = rules.start({})
    # Loose openings teach it the positions that other players bring about.
    for _ in range(max(0, int(rng.integers(-3, _LONGEST_WILD_OPENING + 1)))):
        search.begin(state, rng, glances=1, noise=1.2)
        state = rules.apply(state, search.placement(0))
    lessons = []
    while state.turn is not None:
        search.begin(state, rng, glances=_GLANCES, noise=_ROOT_NOISE)
        search.run(simulations)
        lessons.append(_lesson(state, search))
        choice = search.favourite
        if len(state.placed) < _VARIED_PLIES:
            choice = rng.choice(len(search.visits), p=search.visits / search.visits.sum())
        state = rules.apply(state, search.placement(choice))
    violet_left, orange_left = rules.scores(state)
    game = np.concatenate(lessons)
    game["ending"] = position_of(state)["covered"]
    return _with_hindsight(game, final_value(orange_left - violet_left))


def _lesson(state: rules.State, search: Search) -> Array:
    lesson = np.zeros(1, LESSON)
    best = np.argsort(-search.visits)[:TARGET_MOVES]
    lesson["position"] = position_of(state)
    lesson["moves"][0, : len(best)] = search.moves[best]
    lesson["shares"][0, : len(best)] = search.visits[best] / search.visits[best].sum()
    lesson["value"] = search.values[search.favourite]
    return lesson


def _with_hindsight(lessons: Array, violet_value: float) -> Array:
    signs = 1 - 2 * lessons["position"]["turn"]
    for index in reversed(range(len(lessons))):
        searched = signs[index] * lessons["value"][index]
        violet_value = _HINDSIGHT * violet_value + (1 - _HINDSIGHT) * searched
        lessons["value"][index] = signs[index] * violet_value
    return lessons
