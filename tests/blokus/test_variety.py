from collections import deque
from dataclasses import replace
from functools import reduce
from random import Random

import numpy as np
import pytest

from blokus import defeats, rules
from blokus.engine import mirror, player, variety, weights
from blokus.engine.levels import LEVELS
from blokus.engine.search import Search
from gameportal.matches import turns
from gameportal.matches.changes import changing
from tests.support.people import Chair, let_computer_think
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
    assert not avoided(replace(after(MOVES[:8]), turn=1), lost)
    assert not avoided(lost, lost)


def test_it_still_moves_when_every_move_has_lost():
    state = after(MOVES[:8])
    moves = list(rules.legal(state))
    assert variety.untried_moves(state, [state.with_piece(0, move) for move in moves]) == moves


def searched():
    """With one clear favourite, and two rivals 0.01 and 0.5 behind."""
    search = Search(weights.read(), nodes=2_000)
    search.begin(after(MOVES[:4]), np.random.default_rng(0))
    search.visits[:3], search.values[:3] = (100, 3, 2), (0.5, 0.49, 0)
    return search


@pytest.mark.parametrize(
    ("simulations", "value", "played"), [(20, 0.45, {0, 1}), (20, 0.43, {0}), (5, 0.45, {0})]
)
def test_a_close_rival_is_played_if_it_holds_up_in_its_own_search(simulations, value, played):
    def pick(seed):
        def run():
            search.run(simulations)
            search.values[0] = value

        search = searched()
        return variety.tried_move(search, 0.06, Random(seed), run)

    assert set(map(pick, range(8))) == set(map(searched().placement, played))


def test_level_9_varies_where_one_move_takes_nearly_all_the_search(monkeypatch):
    def replies(level):
        monkeypatch.setitem(LEVELS, 9, level)
        monkeypatch.setattr(player, "_remembered", deque(maxlen=0))
        return {
            player.choose_move(after(MOVES[:ply]), 9, Random(seed), clock=lambda: 0.0)
            for ply in (1, 5, 6)
            for seed in range(6)
        }

    brief = replace(LEVELS[9], simulations=1_500, glances=60, noise=0, nodes=5_000)
    assert len(replies(brief)) > len(replies(replace(brief, rival_margin=0)))


def opened(person, level=9):
    """The computer is violet, and is to place its fifth piece."""
    chair = person.create(opponent="computer", level=level, seat=1)
    with changing(chair.code) as table:
        for move in MOVES[:8]:
            turns.play(table, move)
    return chair


def finished(chair, winner=1):
    with changing(chair.code) as table:
        while (seat := table.state.turn) is not None:
            pick = max if seat == winner else min
            turns.play(table, pick(rules.legal(table.state), key=lambda move: len(move.cells)))
    assert chair.match.winner == winner
    return chair.table.state


def test_only_the_top_levels_own_defeats_are_recalled(guest):
    lost = finished(opened(guest))
    finished(opened(guest), winner=0)
    finished(opened(guest, level=8))
    assert defeats.recall(9, 0) == [lost]
    assert defeats.recall(9, 1) == defeats.recall(8, 0) == []


def test_a_defeat_from_a_set_up_position_is_not_recalled(guest):
    lost = finished(original := opened(guest))
    again = Chair(guest, guest.post(f"/blokus/{original.code}/9/play/", {"level": 9}))
    finished(again)
    assert [seat.level for seat in again.table.seats] == [9, None]
    assert defeats.recall(9, 0) == [lost]


@pytest.mark.parametrize("limit", ["_LATEST_MATCHES", "_MOST_DEFEATS"])
def test_old_defeats_are_forgotten(guest, monkeypatch, limit):
    monkeypatch.setattr(defeats, limit, 1)
    finished(opened(guest))
    with changing((chair := opened(guest)).code) as table:
        turns.play(table, MOVES[8])
    latest = finished(chair)
    assert defeats.recall(9, 0) == [latest]


def test_on_the_site_level_9_does_not_repeat_the_move_of_a_lost_game(guest, monkeypatch):
    sure = replace(LEVELS[9], simulations=0, glances=1, noise=0, solver_effort=0)
    monkeypatch.setitem(LEVELS, 9, sure)

    def fifth_move():
        let_computer_think(chair := opened(guest))
        return chair, chair.table.state.placed[8]

    chair, first = fifth_move()
    assert fifth_move()[1] == first
    finished(chair)
    assert fifth_move()[1] != first
