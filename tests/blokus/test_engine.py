from dataclasses import replace
from functools import cache
from random import Random

import numpy as np
import pytest

from blokus import records, rules
from blokus.engine import mirror, player, tree, weights
from blokus.engine.compiler import new_struct
from blokus.engine.position import position_of
from blokus.engine.shapes import placement_of
from blokus.engine.solver import solve
from blokus.rules import Placement
from blokus.rules.board import START_CELLS
from gameportal.core.rules import states
from tests.support.games import oracle, random_game


def generated(state):
    desk = new_struct(tree.DESK)
    length = tree.rank(position_of(state), weights.read(), desk)
    return sorted(rules.notate(placement_of(move)) for move in desk["ranking"]["moves"][:length])


def test_the_move_generator_agrees_with_the_rules():
    games = [records.read(row["record"])[0] for row in oracle("blokus")]
    games += [random_game(rules, seed)[0] for seed in range(12)]
    for game in games:
        for state in list(states(rules, {}, game.actions))[:-1]:
            assert generated(state) == sorted(map(rules.notate, rules.legal(state)))


@cache
def best_lead(state):
    """Violet's lead at the end, by trying everything."""
    if state.turn is None:
        violet, orange = rules.scores(state)
        return orange - violet
    leads = [best_lead(replace(rules.apply(state, m), placed=())) for m in rules.legal(state)]
    return min(leads) if state.turn else max(leads)


@pytest.mark.parametrize("seed", range(15))
def test_the_solver_agrees_with_brute_force(seed):
    # Well-played games leave a crowded board, where brute force can finish.
    state, engine = rules.start({}), at_level(4, seed)
    while sum(o.bit_count() for seat in (0, 1) for _, o in state.fits(seat)) > 25:
        state = rules.apply(state, engine(state))
    solution = solve(state, weights.read(), 10**7)
    assert solution.exact
    assert solution.margin * (-1 if state.turn else 1) == best_lead(state)
    assert best_lead(rules.apply(state, solution.move)) == best_lead(state)


def play(violet, orange):
    state = rules.start({})
    while state.turn is not None:
        state = rules.apply(state, (orange if state.turn else violet)(state))
    return state


def at_level(level, seed):
    rng = Random(seed)
    return lambda state: player.choose_move(state, level, rng)


def score(first, second, games):
    """For the first, with colours alternating."""
    total = 0
    for number in range(games):
        seat = number % 2
        winner = rules.outcome(play(*((second, first) if seat else (first, second)))).winner
        total += 0.5 if winner is None else winner == seat
    return total / games


def big_pieces_towards_the_centre(rng):
    def appeal(move):
        distance = np.mean([abs(x - 6.5) + abs(y - 6.5) for x, y in move.cells])
        return len(move.cells), -distance, rng.random()

    return lambda state: max(rules.legal(state), key=appeal)


def test_level_1_loses_most_games_to_a_simple_player():
    assert score(at_level(1, 0), big_pieces_towards_the_centre(Random(0)), 20) < 0.4


def test_searching_beats_not_searching():
    assert score(at_level(6, 0), at_level(4, 0), 10) >= 0.8


@pytest.mark.parametrize("flip", mirror.MIRRORS)
@pytest.mark.parametrize("level", [1, 3, 6])
def test_a_copycat_cannot_copy_to_the_end(level, flip):
    for seed in range(4):
        state, engine = rules.start({}), at_level(level, seed)
        while state.turn == 0:
            move = engine(state)
            state = rules.apply(state, move)
            if (copy := Placement(move.piece, mirror.image(move.mask, flip))) in rules.legal(state):
                state = rules.apply(state, copy)
        assert state.turn == 1


def test_it_varies_its_openings_and_uses_both_start_points():
    firsts = {at_level(6, seed)(rules.start({})) for seed in range(12)}
    assert len(firsts) > 3
    assert all(any(cell in move.cells for move in firsts) for cell in START_CELLS)


def test_threads_share_one_search():
    state = random_game(rules, 0, 8)[1][-1]
    assert player.choose_move(state, 7, Random(0), threads=2) in rules.legal(state)


def test_the_weights_stay_small():
    assert weights.SHIPPED.stat().st_size < 2_000_000
