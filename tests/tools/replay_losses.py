"""Does a line that beat level 9 beat it again? `python -m tests.tools.replay_losses FILE...`

Each file is from `arena --save`, with level 9 as the first program. Its opponent here knows the
winner's moves by heart, turns them to fit the board, and plays as level 7 where they are illegal.
"""

import argparse
import json
from pathlib import Path
from random import Random

from blokus import rules
from blokus.engine import mirror, player, variety
from gameportal.core.rules import states


def images_of(lost):
    """The game's pieces with their seats, in each of the board's symmetries."""
    return [
        [(seat, mirror.image_of(move, symmetry)) for seat, move in lost.placed]
        for symmetry in mirror.SYMMETRIES
    ]


def likeliest(images, state):
    return max(images, key=lambda image: len(set(image) & set(state.placed)))


def replay(images, seat, defeats, rng):
    """Level 9's margin, and for how many moves the game was the same."""
    state, clock = rules.start({}), player.processor_clock(1)
    while state.turn is not None:
        if state.turn == seat:
            only = variety.untried_moves(state, defeats)
            move = player.choose_move(state, 9, rng, only=only, clock=clock)
        else:
            legal = set(rules.legal(state))
            learned = (m for s, m in likeliest(images, state) if s != seat and m in legal)
            move = next(learned, None) or player.choose_move(state, 7, rng)
        state = rules.apply(state, move)
    pairs = zip(state.placed, likeliest(images, state), strict=False)
    same = next((n for n, (now, then) in enumerate(pairs) if now != then), len(state.placed))
    left = rules.scores(state)
    return left[1 - seat] - left[seat], same


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--tries", type=int, default=2, help="for each lost game")
    parser.add_argument("--forget", action="store_true", help="as `gtp` does, unlike the site")
    options, rng, margins = parser.parse_args(), Random(1), []
    rows = [row for file in options.files for row in file.read_text().splitlines()[1:]]
    for game in (game for game in map(json.loads, rows) if not game["score"]):
        *_, lost = states(rules, {}, game["moves"])
        seat, defeats = int(not game["first_had_violet"]), [] if options.forget else [lost]
        for _ in range(options.tries):
            margin, same = replay(images_of(lost), seat, defeats, rng)
            print(f"{game['margin']:+} became {margin:+}, the same for {same} moves", flush=True)
            margins.append(margin)
    print(f"Level 9 lost {sum(margin < 0 for margin in margins)} of {len(margins)} replays.")


if __name__ == "__main__":
    main()
