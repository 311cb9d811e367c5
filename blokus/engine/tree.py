"""Monte Carlo tree search (PUCT), with the network in place of playouts.

Threads share one tree without locks. Each adds nodes to its own part of the array, and a lost
update only blurs a mean.
"""

import math

import numpy as np

from blokus.engine.compiler import Array, Struct, inner, kernel, layout
from blokus.engine.network import READING, read_position, violet_value
from blokus.engine.policy import RANKING, keep_best, rank_moves
from blokus.engine.position import OVER, POSITION, copy, play
from blokus.engine.shapes import PIECE_COUNT
from blokus.engine.vectors import fence

UNSEEN = -1
MAX_CHILDREN = 32
_LOGIT_SPREAD = 6.0

# Children are adjacent and sorted by prior. `total` sums values for violet.
NODE = layout(
    move=np.uint16,
    turn=np.int8,
    children=np.uint8,
    first_child=np.int32,
    prior=np.float32,
    visits=np.int32,
    total=np.float32,
)
# One thread's working memory.
DESK = layout(
    ranking=RANKING,
    reading=READING,
    position=POSITION,
    path=(np.int32, 2 * PIECE_COUNT + 1),
    next_node=np.int64,
    end_node=np.int64,
    exploration=np.float64,
    first_play_penalty=np.float64,
    flatness=np.float64,
)


@inner
def _expand(nodes: Array, node: Struct, weights: Struct, desk: Struct) -> None:
    ranking = desk.ranking
    read_position(desk.position, weights, desk.reading)
    length = rank_moves(desk.position, weights, desk.reading, ranking)
    length = keep_best(ranking, length, MAX_CHILDREN, _LOGIT_SPREAD)
    top, total = ranking.logits[0], 0.0
    for index in range(length):
        ranking.logits[index] = math.exp(np.float32((ranking.logits[index] - top) / desk.flatness))
        total += ranking.logits[index]
    for index in range(length):
        child = nodes[desk.next_node + index]
        child.move, child.prior = ranking.moves[index], ranking.logits[index] / total
        child.turn, child.first_child, child.visits, child.total = UNSEEN, 0, 0, 0
    node.children = length
    fence()
    node.first_child = desk.next_node
    desk.next_node += length


@inner
def _select(nodes: Array, node: Struct, visits: int, mean: float, desk: Struct) -> int:
    sign = 1 - 2 * node.turn
    reach = desk.exploration * math.sqrt(visits)
    first: int = node.first_child
    fence()
    best, best_score = first, -1e9
    for index in range(first, first + node.children):
        child = nodes[index]
        if child.visits == 0:
            # No later child has been tried either, and none has a higher prior.
            score = sign * mean - desk.first_play_penalty + reach * child.prior
            return index if score > best_score else best
        score = sign * child.total / child.visits + reach * child.prior / (1 + child.visits)
        if score > best_score:
            best, best_score = index, score
    return best


@inner
def _simulate(root: Struct, nodes: Array, weights: Struct, desk: Struct) -> None:
    copy(root, desk.position)
    node, depth = nodes[0], 0
    visits, mean = node.visits, node.total / node.visits
    desk.path[0] = 0
    while node.turn != UNSEEN and node.turn != OVER:
        desk.position.turn = node.turn
        if not node.first_child:
            _expand(nodes, node, weights, desk)
        loss = 2 * node.turn - 1
        depth += 1
        desk.path[depth] = _select(nodes, node, visits, mean, desk)
        node = nodes[desk.path[depth]]
        visits, mean = node.visits, node.total / max(node.visits, 1)
        # Counted as lost until its value is known, so that other threads look elsewhere.
        node.visits += 1
        node.total += loss
        play(desk.position, node.move)
    value = violet_value(desk.position, weights, desk.reading)
    node.turn = desk.position.turn
    nodes[0].visits += 1
    nodes[0].total += value
    for step in range(depth):
        nodes[desk.path[step + 1]].total += value - (2 * nodes[desk.path[step]].turn - 1)


@kernel
def simulate(root: Struct, nodes: Array, weights: Struct, desk: Struct, times: int) -> bool:
    """Returns False once the thread's part of the array is full."""
    for _ in range(times):
        if desk.next_node + MAX_CHILDREN * len(desk.path) > desk.end_node:
            return False
        _simulate(root, nodes, weights, desk)
    return True


@kernel
def rank(root: Struct, weights: Struct, desk: Struct) -> int:
    """Leaves the mover's moves and their scores in `desk.ranking`. Returns their number."""
    read_position(root, weights, desk.reading)
    return rank_moves(root, weights, desk.reading, desk.ranking)


@kernel
def glance(root: Struct, moves: Array, weights: Struct, desk: Struct, values: Array) -> None:
    """The network's value for the mover after each move."""
    for index in range(len(moves)):
        copy(root, desk.position)
        play(desk.position, moves[index])
        values[index] = violet_value(desk.position, weights, desk.reading) * (1 - 2 * root.turn)
