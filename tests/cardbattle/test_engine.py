import subprocess
import sys
from random import Random

import numpy as np
import pytest

from cardbattle import rules
from cardbattle.engine import player
from cardbattle.engine.features import features_of
from cardbattle.engine.finish import winning_move
from cardbattle.engine.moves import moves_of
from cardbattle.engine.position import pack
from cardbattle.rules import Attack, EndTurn
from tests.cardbattle.secrets import reshuffled
from tests.cardbattle.test_rules import after, dealt
from tests.support.environment import ROOT
from tests.support.games import random_game
from tests.support.people import let_computer_think


def network_input(source):
    positions, first = pack(source), np.zeros(1, np.int64)
    return features_of(positions, first).tobytes(), moves_of(positions, first).tobytes()


def movers_view(state):
    return rules.view(state, state.turn.seat)


def with_barriers(state, *counts):
    sides = zip(state.sides, counts, strict=True)
    return state._replace(sides=tuple(side._replace(standing=count) for side, count in sides))


@pytest.mark.parametrize("seed", range(10))
def test_training_on_whole_positions_shows_the_network_only_the_movers_view(seed):
    for state in random_game(rules, seed)[1][:-1]:
        twin = reshuffled(state, state.turn.seat, Random(0))
        assert network_input(state) == network_input(twin) == network_input(movers_view(state))


def test_the_input_tells_the_movers_own_face_down_cards_apart():
    actions = "place {} defence 1, end, end"
    two, king = (after(dealt("2S KS", "8D"), actions.format(card)) for card in ("2S", "KS"))
    assert network_input(two)[0] != network_input(king)[0]


def test_the_chance_follows_the_hand_and_the_barriers():
    strong, weak = dealt("KS KH KD QC QS", "8D"), dealt("AS 2H 2D 3C 4S", "8D")
    assert player.chance(movers_view(weak)) < 0.4 < 0.7 < player.chance(movers_view(strong))
    state = after(dealt("9S 5H", "8D"), "place 5H defence 2, end, place 8D defence 2, end")
    behind, ahead = (player.chance(movers_view(with_barriers(state, n, 6 - n))) for n in (1, 5))
    assert behind < player.chance(movers_view(state)) < ahead


def test_only_a_seat_that_is_to_move_has_a_chance():
    start, *_, end = random_game(rules, 0)[1]
    for view in rules.view(start, 1), rules.view(start, None), movers_view(end):
        with pytest.raises(ValueError, match="to move"):
            player.chance(view)


def test_it_does_not_always_open_a_hand_in_the_same_way():
    views = [movers_view(rules.start(rules.new_setup(Random(deal)))) for deal in range(20)]
    openings = [{player.choose(view, Random(seed)) for seed in range(10)} for view in views]
    assert sum(len(actions) > 1 for actions in openings) >= 5


def can_win_at_once(state):
    """By the real rules, and without trying a face-down card."""
    if state.outcome:
        return True
    targets = state.sides[1 - state.turn.seat].zone
    return any(
        can_win_at_once(rules.apply(state, action))
        for action in rules.legal(state)
        if action != EndTurn()
        and not (isinstance(action, Attack) and not targets[action.target].face_up)
    )


def test_it_takes_a_sure_win_in_this_turn_and_imagines_none():
    wins = 0
    for seed in range(4):
        for state in random_game(rules, seed)[1][:-1:3]:
            state = with_barriers(state, *[1 + seed % 3] * 2)
            is_won = can_win_at_once(state)
            assert is_won == (winning_move(pack(movers_view(state))) is not None)
            if is_won:
                wins, turn = wins + 1, state.turn
                while not state.outcome:
                    state = rules.apply(state, player.choose(movers_view(state), Random(0)))
                assert (state.outcome.winner, state.turn.number) == (turn.seat, turn.number)
    assert wins >= 10


def test_the_weights_are_under_a_megabyte():
    assert player.WEIGHTS.stat().st_size < 1e6


@pytest.mark.full
def test_the_site_starts_without_numba():
    script = "import sys, gameportal.asgi, gameportal.urls; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert "cardbattle.bot" in loaded
    assert "numba" not in loaded


def test_it_plays_a_match_on_the_site(guest):
    chair = guest.create("cardbattle", opponent="computer", level=4)
    assert "Level 4" in chair.page
    while (seat := chair.match.to_move) is not None:
        if seat == chair.number:
            chair.plays("end")
        else:
            let_computer_think(chair)
    assert chair.match.winner == 1 - chair.number
