"""What the portal relies on in every registered game."""

import json
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gameportal.core.rules import IllegalActionError, MalformedActionError, states
from tests.support.games import random_game


@pytest.mark.parametrize("seed", range(8))
def test_states_and_actions_survive_storage(game, seed):
    rules = game.rules
    record, history = random_game(rules, seed)
    assert list(states(rules, record.setup, record.actions)) == history
    for state in history:
        assert rules.load(json.loads(json.dumps(rules.dump(state)))) == state
        assert (rules.to_move(state) is None) == (rules.outcome(state) is not None)
        for action in rules.legal(state)[::7]:
            assert rules.parse(rules.notate(action)) == action
            assert len(rules.notate(action)) <= 64
    assert rules.outcome(history[-1]).reason in game.endings


def test_exactly_the_legal_actions_are_accepted(game):
    rules, rng = game.rules, Random(1)
    _, history = random_game(rules, 1)
    everything = list({action: 0 for state in history for action in rules.legal(state)})
    for state in history:
        legal = set(rules.legal(state))
        for action in rng.sample(everything, min(60, len(everything))):
            if action in legal:
                assert rules.apply(state, action) != state
            else:
                with pytest.raises(IllegalActionError):
                    rules.apply(state, action)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(text=st.text() | st.from_regex(r"(attack|switch|place|[a-z]\d+,?)( ?\w{1,3}){0,4}"))
def test_any_text_is_an_action_or_a_clear_error(game, text):
    try:
        action = game.rules.parse(text)
    except MalformedActionError:
        return
    assert game.rules.parse(game.rules.notate(action)) == action


def test_the_computer_chooses_legally_from_a_view_alone(game):
    _, history = random_game(game.rules, 3)
    for level in game.levels[:5]:
        for state in history[:-1:9]:
            view = game.rules.view(state, game.rules.to_move(state))
            assert game.choose(view, level, Random(0)) in game.rules.legal(state)
