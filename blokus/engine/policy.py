"""Which moves deserve a look.

A move's score is a sum: over the squares that it covers, the corners that it gains and the
squares along its edges that it gives up, plus a score for the piece. Each square's three
scores are looked up by the pattern of areas that it lies in, and the network adds its own:
the head scores the squares covered, and the tower's first three channels score all three roles.
"""

from functools import reduce
from typing import Any

import numpy as np
from numba import types

from blokus.engine.compiler import intrinsic
from blokus.engine.layers import multiply
from blokus.engine.movegen import list_moves
from blokus.engine.planes import (
    ROWS,
    SQUARES,
    beside,
    east,
    filled,
    list_squares,
    load,
    north,
    planes,
    south,
    store,
    west,
)
from blokus.engine.position import free_squares
from blokus.engine.shapes import MAX_MOVES, PIECE_OF
from blokus.engine.survey import ANCHORS, COVER, FLOOD, ONE_STEP, REACH, TWO_STEPS
from blokus.engine.weights import HEAD_WIDTH, PATTERN_BITS, PHASES, ROLES, has_tower
from blokus.rules.board import STRIDE, cells_of, corner_neighbours, edge_neighbours
from blokus.rules.pieces import ORIENTATIONS
from gameportal.core.compiler import Array, Struct, inner, layout

# Where `scores` holds the pieces, and the squares in each role.
PIECE_SCORES = SQUARES
ROLE_SCORES = np.array([0, HEAD_WIDTH, HEAD_WIDTH + SQUARES])
# Scores that stay zero. They pad every sum to one length, which lets the loop be unrolled.
_ZEROS = HEAD_WIDTH + 2 * SQUARES
SCORE_COUNT = _ZEROS + SQUARES
# Terms count from the square below and left of the origin, so that none is negative.
TERM_ORIGIN = ROWS + 1

RANKING = layout(
    scores=(np.float32, SCORE_COUNT),
    layers=planes(PATTERN_BITS),
    columns=planes(ROWS),
    # The squares in the mover's reach, each with its row of the pattern table.
    squares=(np.uint16, SQUARES),
    patterns=(np.uint16, SQUARES),
    moves=(np.uint16, MAX_MOVES),
    logits=(np.float32, MAX_MOVES),
    square_count=np.int64,
)


def _terms(mask: int) -> list[int]:
    cells = mask << STRIDE + 1
    edges = edge_neighbours(cells) & ~cells
    roles = cells, corner_neighbours(cells) & ~cells & ~edges, edges
    return [
        start + ROWS * y + x
        for start, squares in zip(ROLE_SCORES, roles, strict=True)
        for x, y in cells_of(squares)
    ]


_ALL_TERMS = [_terms(turned.mask) for turned in ORIENTATIONS]
TERM_COUNT = max(map(len, _ALL_TERMS))
TERMS = np.array([(terms + [_ZEROS] * TERM_COUNT)[:TERM_COUNT] for terms in _ALL_TERMS], np.uint16)


@intrinsic
def _sum_terms(typing: Any, scores: Any, corner: Any, terms: Any) -> Any:
    """As a loop, LLVM would make this a vector gather, which is slower than plain loads."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values, offsets = (
            context.make_array(signature.args[at])(context, builder, arguments[at]).data
            for at in (0, 2)
        )
        values, sums = builder.gep(values, [arguments[1]]), []
        for term in range(TERM_COUNT):
            offset = builder.load(builder.gep(offsets, [arguments[1].type(term)]))
            sums.append(
                builder.load(builder.gep(values, [builder.zext(offset, arguments[1].type)]))
            )
            if len(sums) > 3:
                sums.append(builder.fadd(sums.pop(0), sums.pop()))
        return reduce(builder.fadd, sums)

    return types.float32(scores, types.uint64, terms), emit


@inner
def _find_patterns(position: Struct, own: Struct, enemy: Struct, ranking: Struct) -> None:
    free, cover = free_squares(position, position.turn), load(own.areas, COVER)
    layers = (
        load(own.areas, ANCHORS),
        cover,
        beside(free & ~cover),
        east(free, 1) & west(free, 1) | north(free) & south(free),
        (east(free, 1) | west(free, 1)) & (north(free) | south(free)),
        beside(load(position.covered, 1 - position.turn)),
        load(enemy.areas, ANCHORS),
        load(enemy.areas, ONE_STEP),
        load(enemy.areas, TWO_STEPS),
        load(enemy.areas, COVER),
        load(enemy.areas, REACH),
        load(enemy.areas, FLOOD),
    )
    for bit in range(PATTERN_BITS):
        store(ranking.layers, bit, layers[bit])
    phase = min(position.squares[position.turn] // 17, PHASES - 1)
    for column in range(1, ROWS - 1):
        patterns = filled(phase)
        for bit in range(PATTERN_BITS):
            patterns = east(patterns, 1) | west(load(ranking.layers, bit), column) & filled(1)
        store(ranking.columns, column, patterns)
    ranking.square_count = list_squares(load(own.areas, REACH), 0, ranking.squares, 0)
    for index in range(ranking.square_count):
        square = ranking.squares[index]
        ranking.patterns[index] = ranking.columns[square % ROWS, square // ROWS]


@inner
def rank_moves(position: Struct, weights: Struct, reading: Struct, ranking: Struct) -> int:
    """Lists and scores the moves of a position that has been read. Returns their number."""
    scores: Array = ranking.scores
    multiply(reading.first, weights.head, scores)
    for index in range(HEAD_WIDTH, _ZEROS):
        scores[index] = 0
    _find_patterns(position, reading.own, reading.enemy, ranking)
    for index in range(ranking.square_count):
        square, pattern = ranking.squares[index], ranking.patterns[index]
        for role in range(ROLES):
            scores[ROLE_SCORES[role] + square] += weights.patterns[pattern, role]
    if has_tower(weights):
        for index in range(reading.tower.length):
            square = reading.tower.squares[index]
            for role in range(ROLES):
                scores[ROLE_SCORES[role] + square] += reading.tower.stream[square, role]
    length = list_moves(reading.own.fits, ranking.moves)
    for index in range(length):
        orientation = np.uint64(ranking.moves[index] // SQUARES)
        corner = np.uint64(ranking.moves[index] % SQUARES - TERM_ORIGIN)
        piece = scores[np.uint64(PIECE_SCORES + PIECE_OF[orientation])]
        ranking.logits[index] = piece + _sum_terms(scores, corner, TERMS[orientation])
    return length


@inner
def keep_best(ranking: Struct, length: int, limit: int) -> None:
    """Sorts the best moves to the front."""
    moves, logits = ranking.moves, ranking.logits
    kept, worst = 0, np.float32(-1e9)
    for index in range(length):
        move, logit = moves[index], logits[index]
        if logit <= worst:
            continue
        kept = min(kept + 1, limit)
        place = kept - 1
        while place and logits[place - 1] < logit:
            moves[place], logits[place] = moves[place - 1], logits[place - 1]
            place -= 1
        moves[place], logits[place] = move, logit
        if kept == limit:
            worst = logits[kept - 1]
