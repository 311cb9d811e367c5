"""Measures the figures of docs/learning.md: `python -m tests.tools.learning WHAT GAME COUNT`."""

import os
import sys
import time
from collections import Counter
from math import sqrt
from random import Random
from statistics import fmean, stdev

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from gameportal.games import GAMES  # noqa: E402
from gameportal.learning import verdict  # noqa: E402
from gameportal.learning.calibration import margin_of_a_game  # noqa: E402
from tests.support import arena  # noqa: E402

SEED = 2027


def advice(game, games):
    rules = arena.SIMPLE[game.slug].RULES
    for rule in rules:
        print(
            rule,
            "{:.1%} ± {:.1%}".format(*arena.worth_of(game.slug, rule, games, SEED)),
            flush=True,
        )
    for level in range(1, 5):
        found = arena.score(
            game, arena.knowing(game, set(rules)), arena.level(game, level), 100, SEED
        )
        print(f"All of them, against level {level}:", "{:.1%} ± {:.1%}".format(*found), flush=True)


def reviews(game, games):
    """Of games between levels 1 to 4. The stronger side's luck must average 0."""
    ideas, seconds, verdicts, foretold = Counter(), [], [], []
    game.warm_up()
    for number in range(games):
        levels = Random(f"{SEED} {number}").choices(range(1, 5), k=2)
        *moves, (end, _) = arena.played(game, [arena.level(game, n) for n in levels], SEED + number)
        began = time.process_time()
        judged = [game.coach.judge(state, action) for state, action in moves]
        seconds.append(time.process_time() - began)
        for seat in (0, 1):
            own = [j for j in judged if j.seat == seat and j.cost >= game.coach.mistake]
            ideas.update(j.fault.idea for j in sorted(own, key=lambda j: -j.cost)[:3])
        winner, stronger = game.rules.outcome(end).winner, int(levels[1] > levels[0])
        verdicts.append(
            verdict.of(judged, number % 2 if levels[0] == levels[1] else stronger, winner)
        )
        foretold += [
            (50 + j.lead, 50 if winner is None else 100 * (winner == j.seat)) for j in judged
        ]
    print(
        "Moments:",
        ideas.total(),
        {idea or "none": f"{n / ideas.total():.0%}" for idea, n in ideas.most_common()},
    )
    print(f"CPU seconds for a review: {fmean(seconds):.1f}, at most {max(seconds):.1f}")
    if game.coach.has_luck:
        for part in ("result", "luck", "own_mistakes", "their_mistakes", "rest"):
            values = [getattr(each, part) for each in verdicts]
            print(f"{part}: {fmean(values):.1f} ± {stdev(values) / sqrt(games):.1f}")
        for low in range(0, 100, 20):
            band = [pair for pair in foretold if low <= min(pair[0], 99.9) < low + 20]
            print(
                "Foretold {:.0f}%, scored {:.0f}%".format(*map(fmean, zip(*band, strict=True))),
                len(band),
            )


def ladder(game, players):
    """Players of fixed strength climb for 15 games, and then play 10 more."""
    steps = game.coach.ladder
    for strength in game.levels[:6]:
        close, scores = [], []
        for player in range(players):
            skill, rng = steps.newcomer, Random(f"{SEED} {strength} {player}")
            for number in range(25):
                seat, rival = number % 2, steps.strength_for(skill.value)
                margin = margin_of_a_game(
                    game, (rival, strength) if seat else (strength, rival), rng
                )
                skill = steps.after(skill, rival, seat, margin := -margin if seat else margin)
                close += [abs(skill.value - steps.at(strength).rating) <= 150] * (number == 14)
                scores += [(1 + (margin > 0) - (margin < 0)) / 2] * (number > 14)
        print(
            f"Level {strength}: {fmean(close):.0%} within 150, then scored {fmean(scores):.0%}",
            flush=True,
        )


if __name__ == "__main__":
    what, slug, count = sys.argv[1:]
    {"advice": advice, "reviews": reviews, "ladder": ladder}[what](GAMES[slug], int(count))
