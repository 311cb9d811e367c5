from dataclasses import replace
from functools import reduce
from random import Random

import numpy as np
import pytest

from blokus import defeats, rules
from blokus.engine import mirror, variety, weights
from blokus.engine.levels import LEVELS
from blokus.engine.search import Search
from gameportal.games import GAMES
from gameportal.matches import turns
from gameportal.matches.changes import changing
from tests.support.people import let_computer_think
from tests.support.staging import BLOKUS_GAME

MOVES = [rules.parse(move) for move in BLOKUS_GAME]


def after(moves):
    return reduce(rules.apply, moves, rules.start({}))


def avoided(state, lost):
    return set(rules.legal(state)) - set(variety.untried_moves(state, [lost]))


@pytest.mark.parametrize("symmetry", mirror.SYMMETRIES)
@pytest.mark.parametrize("ply", [8, 11])
def test_a_lost_game_is_left_however_it_is_turned(symmetry, ply):
    turned = [mirror.image_of(move, symmetry) for move in MOVES]
    assert avoided(after(turned[:ply]), after(MOVES)) == {turned[ply]}


def test_a_lost_game_is_known_in_another_order():
    reordered = [MOVES[index] for index in (0, 1, 6, 3, 2, 5, 4, 7)]
    assert avoided(after(reordered), after(MOVES)) == {MOVES[8]}


def test_only_its_own_later_moves_in_that_very_position_are_blamed():
    lost = after(MOVES)
    assert not avoided(after(MOVES[:7]), lost)
    assert not avoided(after([*MOVES[:7], rules.parse("h7")]), lost)
    assert not avoided(after(MOVES[:8]), replace(lost, preset=9))
    assert not avoided(lost, lost)


def searched():
    search = Search(weights.read(), nodes=2_000)
    search.begin(after(MOVES[:4]), np.random.default_rng(0))
    search.run(300)
    return search


def test_a_rival_is_played_only_if_it_holds_up_in_its_own_search():
    def picks(verdict):
        found = set()
        for seed in range(8):
            search = searched()
            search.visits[search.favourite] = 10_000

            def run(search=search):
                (before,) = search.visits
                search.run(20)
                assert search.visits[0] >= before + 20
                search.values[0] = verdict

            found.add(variety.tried_move(search, 0.9, Random(seed), run))
        return found

    search = searched()
    best = [search.placement(index) for index in search.order[:3]]
    assert picks(1) == set(best)
    assert picks(-9) == {best[0]}


@pytest.fixture
def lost(guest):
    """A match in which level 9, as violet, played badly from its fifth piece on."""
    chair = guest.create(opponent="computer", level=9, seat=1)
    with changing(chair.code) as table:
        for move in MOVES[:8]:
            turns.play(table, move)
        while (seat := table.state.turn) is not None:
            pick = max if seat else min
            turns.play(table, pick(rules.legal(table.state), key=lambda move: len(move.cells)))
    assert chair.match.winner == 1
    return chair.table.state


def test_only_the_top_levels_own_defeats_are_recalled(lost):
    assert defeats.recall(9, 0) == [lost]
    assert defeats.recall(9, 1) == defeats.recall(8, 0) == []


def test_old_defeats_are_forgotten(lost, guest, monkeypatch):
    monkeypatch.setattr(defeats, "_LATEST_MATCHES", 1)
    assert defeats.recall(9, 0) == [lost]
    guest.create(opponent="computer")
    assert defeats.recall(9, 0) == []


def test_on_the_site_level_9_does_not_repeat_the_move_of_a_lost_game(guest, monkeypatch):
    sure = replace(LEVELS[9], simulations=0, glances=1, noise=0, solver_effort=0)
    monkeypatch.setitem(LEVELS, 9, sure)

    def fifth_move():
        chair = guest.create(opponent="computer", level=9, seat=1)
        with changing(chair.code) as table:
            for move in MOVES[:8]:
                turns.play(table, move)
        let_computer_think(chair)
        return chair, chair.table.state.placed[8]

    chair, first = fifth_move()
    assert fifth_move()[1] == first
    with changing(chair.code) as table:
        while (seat := table.state.turn) is not None:
            level = 4 if seat else 1
            turns.play(table, GAMES["blokus"].choose(table.state, level, Random(0)))
    assert chair.match.winner == 1
    assert fifth_move()[1] != first
