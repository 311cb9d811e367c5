"""Plays two levels against each other. Level 0 acts at random."""

import time
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from cardbattle import bot, rules


class Game(NamedTuple):
    # Both for the first level.
    score: float
    longest_thought: float


def play_match(levels: tuple[int, int], games: int, seed: int) -> Iterator[Game]:
    """Each deal is played four times, with the seats and the decks swapped."""
    _load(levels)
    for number in range(games):
        decks = rules.new_setup(Random(f"{seed} deal {number // 4}"))["decks"]
        state = rules.start({"decks": decks[::-1] if number & 2 else decks})
        first_seat, rng, longest = number & 1, Random(f"{seed} game {number}"), 0.0
        while not state.outcome:
            seat, began = state.turn.seat, time.process_time()
            level, view = levels[seat != first_seat], rules.view(state, seat)
            action = bot.choose(view, level, rng)
            if seat == first_seat:
                longest = max(longest, time.process_time() - began)
            state = rules.apply(state, action)
        winner = state.outcome.winner
        yield Game(0.5 if winner is None else float(winner == first_seat), longest)


def _load(levels: tuple[int, int]) -> None:
    """A level's first decision may load or compile it, which is not thinking."""
    view = rules.view(rules.start(rules.new_setup(Random(0))), 0)
    for level in levels:
        bot.choose(view, level, Random(0))
