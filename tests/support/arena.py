"""Seeded games between two ways of choosing a move."""

from math import sqrt
from random import Random
from statistics import fmean, stdev

from gameportal.games import GAMES
from tests.blokus import simple_player as blokus_player
from tests.cardbattle import simple_player as card_player

SIMPLE = {"blokus": blokus_player, "cardbattle": card_player}


def played(game, players, seed):
    """Each state in turn, with the action taken in it. The last has none."""
    rules, rng = game.rules, Random(seed)
    state = rules.start(rules.new_setup(rng))
    while (seat := rules.to_move(state)) is not None:
        action = players[seat](rules.view(state, seat), rng)
        yield state, action
        state = rules.apply(state, action)
    yield state, None


def level(game, number):
    return lambda view, rng: game.choose(view, number, rng)


def knowing(game, rules):
    return lambda view, rng: SIMPLE[game.slug].choose(view, rules, rng)


def score(game, player, rival, games, seed=1):
    """The player's, and its standard error. Each seed is played from both sides."""

    def result(number, seat):
        *_, (end, _none) = played(
            game, (rival, player) if seat else (player, rival), f"{seed} {number}"
        )
        winner = game.rules.outcome(end).winner
        return 0.5 if winner is None else float(winner == seat)

    pairs = [(result(number, 0) + result(number, 1)) / 2 for number in range(games // 2)]
    return fmean(pairs), stdev(pairs) / sqrt(len(pairs))


def worth_of(slug, rule, games, seed=1):
    game = GAMES[slug]
    return score(
        game, *(knowing(game, rules) for rules in SIMPLE[slug].pair_for(rule)), games, seed
    )
