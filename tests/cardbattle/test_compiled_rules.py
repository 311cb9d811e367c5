"""The engine's copy of the rules must agree with the real ones, and with the original program."""

import numpy as np
import pytest

from cardbattle import rules
from cardbattle.engine.cards import CARDS
from cardbattle.engine.moves import moves_of
from cardbattle.engine.play import ILLEGAL, MOVE, action_of, play
from cardbattle.engine.position import DRAWN, RUNNING, deal, pack
from cardbattle.rules import EndTurn, Place
from tests.support.games import oracle, random_game

FIRST = np.zeros(1, np.int64)


def legal_moves(positions):
    """By action. The engine offers one free slot for a card, so the others are added here."""
    row, position = moves_of(positions, FIRST)[0], positions[0]
    zone = position["sides"][position["turn"] % 2]["zone"]
    moves = []
    for move in row[row["kind"] != ILLEGAL]:
        slots = [move["slot"]]
        if isinstance(action_of(move), Place):
            slots = np.flatnonzero(zone["card"] < 0)
            assert move["slot"] in slots
        moves += [np.array([(move["kind"], slot, move["other"])], MOVE) for slot in slots]
    by_action = {action_of(move[0]): move for move in moves}
    assert len(by_action) == len(moves)
    return by_action


def contents(positions):
    """Without the cards that linger in a deck after they were drawn."""
    positions = positions.copy()
    for side in positions[0]["sides"]:
        side["deck"][side["deck_size"] :] = 0
    return positions.tobytes()


def assert_every_action_agrees(state):
    moves = legal_moves(pack(state))
    assert set(moves) == set(rules.legal(state))
    for action, move in moves.items():
        positions = pack(state)
        play(positions, FIRST, move)
        assert contents(positions) == contents(pack(rules.apply(state, action))), action


@pytest.mark.parametrize("row", oracle("cardbattle"))
def test_the_oracles(row):
    def trace_row():
        position = positions[0]
        turn = [None, 0]
        if position["result"] == RUNNING:
            turn = [position["turn"] % 2, len(legal_moves(positions))]
        return [*turn, *position["sides"]["barriers"]]

    positions = pack(rules.start(row["record"]))
    trace = [trace_row()]
    for action in row["record"]["actions"]:
        play(positions, FIRST, legal_moves(positions)[rules.parse(action)])
        trace.append(trace_row())
    assert trace == row["trace"]
    assert {0: 0, 1: 1}.get(positions[0]["result"]) == row["winner"]


@pytest.mark.parametrize("seed", range(10))
def test_every_action_of_a_random_game(seed):
    for state in random_game(rules, seed)[1][:-1]:
        assert_every_action_agrees(state)


@pytest.mark.parametrize("seed", range(3))
def test_every_action_on_the_brink_of_a_draw_and_with_no_decks(seed):
    for state in random_game(rules, seed)[1][:-1]:
        assert_every_action_agrees(state._replace(turn=state.turn._replace(quiet_before=19)))
        empty = tuple(side._replace(deck=()) for side in state.sides)
        assert_every_action_agrees(state._replace(sides=empty))


def test_twenty_quiet_turns_are_a_draw():
    positions, results = deal(1, np.random.default_rng(0)), []
    for _ in range(20):
        play(positions, FIRST, legal_moves(positions)[EndTurn()])
        results.append(positions[0]["result"])
    assert results == [RUNNING] * 19 + [DRAWN]


def test_a_new_game_is_one_that_the_rules_could_deal():
    positions = deal(2, np.random.default_rng(0))
    decks = []
    for side in positions[0]["sides"]:
        hand = [card for number, card in enumerate(CARDS) if side["hand"] >> number & 1]
        deck = [CARDS[number] for number in reversed(side["deck"])]
        barriers = sorted({*CARDS} - {*hand, *deck})
        decks.append([card.code for card in barriers + hand + deck])
    assert [len(set(deck)) for deck in decks] == [52, 52]
    assert contents(positions[:1]) == contents(pack(rules.start({"decks": decks})))
    assert len(set(positions["sides"]["hand"].flat)) == 4
