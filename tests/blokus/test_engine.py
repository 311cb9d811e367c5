import json
from dataclasses import replace
from functools import cache, reduce
from itertools import count
from random import Random

import numpy as np
import pytest

from blokus import records, rules
from blokus.engine import book, mirror, player, tree, weights
from blokus.engine.analysis import best_moves
from blokus.engine.chances import chance
from blokus.engine.mirror import SYMMETRIES, image
from blokus.engine.position import position_of
from blokus.engine.search import Search, Style
from blokus.engine.shapes import placement_of
from blokus.engine.solver import solve, winning_moves
from blokus.rules.board import START_CELLS
from gameportal.core.compiler import new_struct
from gameportal.core.rules import states
from gameportal.games import GAMES
from tests.support.games import oracle, random_game


def generated(state):
    workspace = new_struct(tree.WORKSPACE)
    length = tree.rank(position_of(state), weights.read(), workspace)
    return sorted(
        rules.notate(placement_of(move)) for move in workspace["ranking"]["moves"][:length]
    )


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


@cache
def ending(seed):
    """Well-played games leave a crowded board, where brute force can finish."""
    state, engine = rules.start({}), at_level(4, seed)
    while sum(o.bit_count() for seat in (0, 1) for _, o in state.fits(seat)) > 25:
        state = rules.apply(state, engine(state))
    sign = -1 if state.turn else 1
    return state, {move: sign * best_lead(rules.apply(state, move)) for move in rules.legal(state)}


@pytest.mark.parametrize("seed", range(15))
def test_the_solver_agrees_with_brute_force(seed):
    state, margins = ending(seed)
    solution = solve(state, 10**7)
    assert solution.exact
    assert solution.margin == margins[solution.move] == max(margins.values())
    assert winning_moves(state, 10**7) == [move for move in margins if margins[move] > 0]


def test_a_search_proves_most_small_wins_and_nothing_false():
    proved = []
    for state, margins in map(ending, range(15)):
        search = Search(weights.read(), nodes=20_000)
        search.begin(state, np.random.default_rng(0))
        search.run(20_000)
        for index, (least, most) in enumerate(zip(*search.bounds, strict=True)):
            assert least <= margins[search.placement(index)] <= most
        if max(margins.values()) > 0:
            assert margins[search.placement(search.favourite)] > 0
            proved.append(search.bounds[0].max() > 0)
    assert np.mean(proved) > 0.5


@pytest.mark.parametrize("seed", range(15))
def test_the_analysis_of_an_ending_is_exact(seed):
    state, margins = ending(seed)
    verdicts = best_moves(state)
    assert [each.margin for each in verdicts] == sorted(margins.values(), reverse=True)[:3]
    for each in [*verdicts, *best_moves(state, only=[min(margins, key=margins.get)])]:
        assert each.margin == margins[each.move]
        assert each.chance == (np.sign(each.margin) + 1) / 2
        final = reduce(rules.apply, each.line, state)
        assert final.turn is None
        assert best_lead(final) == each.margin * (-1 if state.turn else 1)


def test_the_solver_admits_when_it_cannot_finish():
    for plies in (0, 14):
        state = random_game(rules, 0, 14)[1][plies]
        assert winning_moves(state, 500) is None
        assert solve(state, 500) is None
        assert solve(state, 10**12, has_time=lambda: False) is None


def test_a_finished_game_has_no_best_move():
    state = random_game(rules, 0)[1][-1]
    assert best_moves(state) == winning_moves(state, 100) == []
    with pytest.raises(ValueError, match="over"):
        solve(state, 100)


def test_the_analysis_gives_three_moves_with_legal_lines():
    state = random_game(rules, 1, 6)[1][-1]
    verdicts = best_moves(state, 600)
    assert verdicts == best_moves(state, 600)
    assert len({each.move for each in verdicts}) == 3
    assert 1 > verdicts[0].chance >= verdicts[1].chance >= verdicts[2].chance > 0
    for each in verdicts:
        assert each.line[0] == each.move
        assert len(reduce(rules.apply, each.line, state).placed) > 8


def test_wasting_the_smallest_piece_lowers_the_chance():
    state = rules.start({})
    (wasteful,) = best_moves(state, 600, only=[rules.parse("e10")])
    assert wasteful.chance < best_moves(state, 600)[0].chance - 0.2


def test_the_best_moves_are_no_images_of_each_other():
    moves = [verdict.move for verdict in best_moves(rules.start({}), 600)]
    assert len({min(image(move.mask, turn) for turn in SYMMETRIES) for move in moves}) == 3


def test_a_value_becomes_a_chance():
    state = reduce(
        rules.apply, map(rules.parse, ["e10,f10,f9,g9,f8", "j5", "h8,h7,h6,i7,g7"]), rules.start({})
    )
    assert chance(best_moves(state, 600)[0].value, 3) < 0.2
    assert chance(0, 10) == 0.5
    assert chance(0.3, 4) == pytest.approx(1 - chance(-0.3, 4))
    assert chance(0.3, 4) < chance(0.3, 28)


def test_a_search_builds_on_an_earlier_one():
    state, rng = random_game(rules, 2, 8)[1][-1], np.random.default_rng(0)
    earlier, later = (Search(weights.read(), nodes=5000) for _ in range(2))
    earlier.begin(state, rng)
    earlier.run(4000)
    state = rules.apply(state, earlier.placement(earlier.favourite))
    later.learn_from(earlier, state)
    later.begin(state, rng)
    later.run(200)
    assert later.visits.sum() > 600
    assert len(reduce(rules.apply, later.line(later.favourite), state).placed) > 12


def test_the_lead_of_an_earlier_search_does_not_end_a_new_one_at_once():
    search = Search(weights.read(), nodes=5000)
    search.begin(random_game(rules, 2, 8)[1][-1], np.random.default_rng(0))
    search.visits[0] = 10**6
    # Each look at the clock finds a second gone.
    player._run(search, 10**6, 10, 20, count().__next__, lambda: True)
    assert search.visits.sum() == 10**6 + 100


def test_a_search_that_is_not_wanted_stops_at_its_next_look(db, monkeypatch):
    state, steps, run = random_game(rules, 2, 12)[1][-1], [], Search.run
    monkeypatch.setattr(Search, "run", lambda search, step: steps.append(step) or run(search, step))
    move = GAMES["blokus"].choose_on_site(state, 9, Random(0), is_wanted=lambda: False)
    assert (len(steps), move in rules.legal(state)) == (1, True)


def test_doubt_widens_only_a_long_search():
    def visits(doubt, simulations):
        search = Search(weights.read(), nodes=5000, style=Style(doubt=doubt))
        search.begin(random_game(rules, 2, 8)[1][-1], np.random.default_rng(0))
        search.run(simulations)
        return search.visits

    assert visits(0.7, 400).tolist() == visits(0, 400).tolist()
    assert np.count_nonzero(visits(0.7, 3000)) > np.count_nonzero(visits(0, 3000))


def test_a_full_graph_stops_the_search():
    search = Search(weights.read(), nodes=10, threads=2)
    search.begin(state := rules.start({}), np.random.default_rng(0))
    assert not search.run(10**6)
    assert search.placement(search.favourite) in rules.legal(state)


def test_the_master_plays_a_whole_game_and_beats_a_beginner():
    final = play(at_level(3, 0), lambda state: player.think(state, 0.01, Random(0)))
    assert rules.outcome(final).winner == 1


def test_it_thinks_long_only_until_it_has_won(monkeypatch):
    levels = []
    monkeypatch.setattr(player, "_choose", lambda state, level, *rest: levels.append(level))
    for violet, orange in ((["e10,e11"], ["j5"]), (["e10"], ["j5,j4"])):
        state = reduce(rules.apply, map(rules.parse, violet + orange), rules.start({}))
        for used in (state.used, (state.used[0], 2 ** len(rules.PIECES) - 1)):
            player.choose_move(replace(state, used=used), 9, Random(0))
    assert [level.is_master for level in levels] == [True, False, True, True]


def test_level_9_opens_from_its_book_in_several_ways():
    firsts = {at_level(9, seed)(rules.start({})) for seed in range(20)}
    assert len(firsts) > 3
    assert len({move.piece for move in firsts}) > 1
    assert firsts <= set(book.sound_moves(rules.start({})))


def test_a_resumed_book_is_the_same(tmp_path):
    whole, stopped = tmp_path / "whole", tmp_path / "stopped"
    assert len(list(book.build(whole, 3, 100))) == 3
    next(book.build(stopped, 3, 100))
    assert len(list(book.build(stopped, 3, 100))) == 2
    assert whole.read_text() == stopped.read_text()
    firsts = book.sound_moves(rules.start({}), whole)
    assert all(any(cell in move.cells for move in firsts) for cell in START_CELLS)


@pytest.mark.parametrize("symmetry", mirror.SYMMETRIES)
def test_a_book_serves_the_leading_side_in_every_symmetry(tmp_path, symmetry):
    pages = {"e10": {"j5,j4": -0.5}, "e10 j5,j4": {"f9,g9": 0.5, "d9,d8": 0.48, "f11,g11": 0.4}}
    (path := tmp_path / "book").write_text(json.dumps(pages))
    first, second, *sound = (
        mirror.image_of(move, symmetry)
        for move in map(rules.parse, ("e10", "j5,j4", "f9,g9", "d9,d8"))
    )
    state = rules.apply(rules.start({}), first)
    assert book.sound_moves(state, path) == []
    assert book.sound_moves(rules.apply(state, second), path) == sound


@pytest.mark.parametrize(
    "text",
    ["", "[]", '{"a1": {"e10": 0}}', '{"": {}}', '{"": {"e10": "0"}}', '{"": {"e10": 1, "a1": 0}}'],
)
def test_another_file_is_not_overwritten_with_a_book(tmp_path, text):
    (path := tmp_path / "notes").write_text(text)
    with pytest.raises(book.NotABookError):
        next(book.build(path, 1, 10))
    assert path.read_text() == text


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
            if (copy := mirror.image_of(move, flip)) in rules.legal(state):
                state = rules.apply(state, copy)
        assert state.turn == 1


def test_it_varies_its_openings_and_uses_both_start_points():
    firsts = {at_level(6, seed)(rules.start({})) for seed in range(12)}
    assert len(firsts) > 3
    assert all(any(cell in move.cells for move in firsts) for cell in START_CELLS)


def test_threads_share_one_search():
    state = random_game(rules, 0, 8)[1][-1]
    assert player.choose_move(state, 7, Random(0), threads=2) in rules.legal(state)


def test_the_weights_and_the_book_stay_small():
    assert sum(path.stat().st_size for path in (weights.BEST, weights.BASIC, book.SHIPPED)) < 2e6
