from random import Random
from statistics import mean

import pytest

from cardbattle import bot, rules
from cardbattle.bot import sampling
from cardbattle.bot.arena import play_match
from cardbattle.bot.sketch import guess
from tests.cardbattle.secrets import reshuffled
from tests.support.games import random_game


@pytest.mark.parametrize("level", bot.LEVELS)
def test_reshuffling_what_it_cannot_see_leaves_its_choice_unchanged(level):
    for state in random_game(rules, 4)[1][:60:5]:
        seat = state.turn.seat
        twin = reshuffled(state, seat, Random(0))
        assert twin != state
        choices = {bot.choose(rules.view(s, seat), level, Random(7)) for s in (state, twin)}
        assert len(choices) == 1


def test_a_guessed_deal_holds_no_card_that_is_known_to_be_elsewhere():
    state = random_game(rules, 4)[1][50]
    seat = state.turn.seat
    enemy = guess(rules.view(state, seat), Random(0)).enemy
    guessed = [rules.PACK[c] for c in (*enemy.hand, *enemy.deck, *(p.card for p in enemy.zone))]
    assert state.sides[1 - seat].destroyed
    assert len({*guessed, *state.sides[1 - seat].destroyed}) == 52 - 5


def summary(sketch):
    halves = [
        (
            half.barriers,
            sorted(half.hand),
            sorted((p.card, p.in_attack, p.face_up, p.may_switch, p.may_attack) for p in half.zone),
        )
        for half in (sketch.own, sketch.enemy)
    ]
    return halves, sketch.turn, sketch.may_place, sketch.quiet_turns


@pytest.mark.parametrize("seed", range(5))
def test_the_sketch_keeps_in_step_with_the_rules(seed):
    def sketch_of(state):
        sketch = guess(rules.view(state, None, reveal=True), Random(0))
        for half in (sketch.own, sketch.enemy):
            half.deck.reverse()
        return sketch

    for state in random_game(rules, seed)[1][:-1]:
        for step in sampling.steps(sketch_of(state)):
            sketch = sketch_of(state)
            later = rules.apply(state, sketch.action(step))
            sketch.take(step)
            assert sketch.is_over == bool(later.outcome)
            assert later.outcome or summary(sketch) == summary(sketch_of(later))


@pytest.mark.parametrize(
    ("levels", "games", "least"), [((2, 1), 200, 0.55), ((3, 0), 4, 1), ((4, 2), 200, 0.65)]
)
def test_a_higher_level_wins(levels, games, least):
    assert mean(game.score for game in play_match(levels, games, 1)) >= least
