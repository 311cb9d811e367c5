"""The computer's BattleCard. It is given its seat's view, so it cannot cheat."""

from random import Random

from cardbattle.bot.greedy import greedy_step
from cardbattle.bot.sampling import best_step
from cardbattle.bot.sketch import PLACE, Sketch, guess
from cardbattle.rules import Action, View, legal

LEVELS = range(1, 5)
_CARELESSNESS = 0.6


def choose(view: View, level: int, rng: Random) -> Action:
    if level == 0:
        return rng.choice(legal(view))
    if level == 4:
        # Imported late: numba would add 135 MB to every web process. Nor is it warmed up, since
        # numba compiles one thing at a time, and levels 1 to 3 would wait for the Blokus engine.
        from cardbattle.engine import player

        return player.choose(view, rng)
    sketch = guess(view, rng)
    if level == 3:
        return sketch.action(best_step(view, rng))
    return sketch.action(greedy_step(sketch) if level == 2 else _beginner_step(sketch, rng))


def _beginner_step(sketch: Sketch, rng: Random) -> tuple[int, int, int]:
    """Attacks sensibly, but often plays the first card that comes to hand, and plays it face up."""
    step = greedy_step(sketch)
    if step[0] == PLACE and rng.random() < _CARELESSNESS:
        return PLACE, rng.choice(sketch.own.hand), True
    return step
