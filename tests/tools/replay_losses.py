"""Does a line that beat level 9 beat it again? `python -m tests.tools.replay_losses FILE...`

Each file is from `arena --save`, with level 9 as the first program. The winner repeats its moves
for as long as the position is one of that game's, in any of the board's symmetries.
"""

import json
import sys
from itertools import accumulate
from pathlib import Path
from random import Random

from blokus import rules
from blokus.engine import mirror, player

TRIES = 10


def line_of(moves):
    """The game's positions, each with the move that was played there."""
    placements = list(map(rules.parse, moves))
    states = list(accumulate(placements, rules.apply, initial=rules.start({})))
    return {
        tuple(mirror.image(mask, symmetry) for mask in state.covered): rules.Placement(
            move.piece, mirror.image(move.mask, symmetry)
        )
        for symmetry in mirror.SYMMETRIES
        for state, move in zip(states, placements, strict=False)
    }


def follow(line, seat, rng):
    """How many moves were played before level 9 left the line, or None if it never did."""
    state, clock = rules.start({}), player.processor_clock(1)
    while state.turn is not None:
        if state.covered not in line:
            return len(state.placed) - 1
        is_own = state.turn == seat
        move = player.choose_move(state, 9, rng, clock=clock) if is_own else line[state.covered]
        state = rules.apply(state, move)
    return None


def main(*files):
    rows = [row for file in files for row in Path(file).read_text().splitlines()[1:]]
    lost = [game for game in map(json.loads, rows) if not game["score"]]
    rng, lengths = Random(1), []
    for game in lost:
        line, seat = line_of(game["moves"]), int(not game["first_had_violet"])
        tries = [follow(line, seat, rng) for _ in range(TRIES)]
        print(f"Lost by {-game['margin']}. Moves repeated: {tries}", flush=True)
        lengths += tries
    print(f"{lengths.count(None)} of {len(lengths)} replays went to the end.")


if __name__ == "__main__":
    main(*sys.argv[1:])
