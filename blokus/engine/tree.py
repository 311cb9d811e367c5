"""Monte Carlo search (PUCT) of a graph of positions, with the network in place of playouts.

Threads share one graph without locks. Each adds to its own part of the arrays, and a node's
value is always worked out afresh from its edges, so a lost update does not last.
"""

import math

import numpy as np

from blokus.engine.compiler import kernel
from blokus.engine.graph import BEYOND, MOST_EDGES, PRIOR_UNIT, ROOT, Graph, key_of, slot_of
from blokus.engine.network import READING, final_value, mover_value, read_position
from blokus.engine.policy import RANKING, keep_best, rank_moves
from blokus.engine.position import OVER, POSITION, copy, lead, play
from blokus.engine.shapes import PIECE_COUNT
from blokus.engine.vectors import fence
from gameportal.core.compiler import Array, Struct, inner, layout

# Most nodes never need more edges than this. One that does gets four times as many.
_FIRST_EDGES, _WIDENING = 5, 4
_MANY_VISITS = 500
_LONGEST_PATH = 2 * PIECE_COUNT + 1
# What one simulation can add.
_SPARE_EDGES = 2 * MOST_EDGES

# One thread's working memory.
WORKSPACE = layout(
    ranking=RANKING,
    reading=READING,
    position=POSITION,
    # Each step's node, and which of its edges was taken.
    path=(np.int32, (_LONGEST_PATH, 2)),
    next_node=np.int64,
    end_node=np.int64,
    next_edge=np.int64,
    end_edge=np.int64,
    exploration=np.float64,
    doubt=np.float64,
    first_play_penalty=np.float64,
    flatness=np.float64,
    greed=np.float64,
)


@inner
def _rough_exp(power: float) -> np.float32:
    """For a power up to 0. Unlike `math.exp`, a loop of these becomes vector code."""
    result = max(np.float32(1) + np.float32(power) * np.float32(1 / 256), np.float32(0.9))
    for _ in range(8):
        result *= result
    return result


@inner
def _add_edges(graph: Graph, node: Struct, weights: Struct, workspace: Struct) -> None:
    """Gives the node, whose position has just been read, its first edges or more of them."""
    ranking, span = workspace.ranking, node.edges
    had = span % 256
    length = rank_moves(workspace.position, weights, workspace.reading, ranking)
    top, total, scale = ranking.logits[0], np.float32(0), np.float32(1 / workspace.flatness)
    for index in range(length):
        top = max(top, ranking.logits[index])
    for index in range(length):
        total += _rough_exp((ranking.logits[index] - top) * scale)
    count = min(max(_FIRST_EDGES, _WIDENING * had), MOST_EDGES, length)
    keep_best(ranking, length, count + 1)
    for index in range(count):
        edge = graph.edges[workspace.next_edge + index]
        if index < had:
            graph.edges[workspace.next_edge + index] = graph.edges[span // 256 + index]
        else:
            prior = _rough_exp((ranking.logits[index] - top) * scale) / total
            edge.move, edge.prior = ranking.moves[index], max(prior / PRIOR_UNIT, 1)
            edge.child, edge.visits, edge.value = 0, 0, 0
    fence()
    node.edges = 256 * workspace.next_edge + count
    workspace.next_edge += count
    if count == length:
        node.next_prior = 0
    elif count == MOST_EDGES:
        node.next_prior = -1
    else:
        node.next_prior = max(_rough_exp((ranking.logits[count] - top) * scale) / total, PRIOR_UNIT)


@inner
def _settle(node: Struct, value: float) -> None:
    if node.lower > -BEYOND:
        value = max(value, final_value(node.lower))
    if node.upper < BEYOND:
        value = min(value, final_value(node.upper))
    node.value = value


@inner
def _reach(graph: Graph, known: int, weights: Struct, workspace: Struct) -> int:
    """Finds or makes the node of the workspace's position. A `known` one gets more edges."""
    position, key = workspace.position, key_of(workspace.position)
    slot = slot_of(graph, key)
    found = graph.slots[slot]
    if not known and found and graph.nodes[found].key == key:
        return int(found)
    read_position(position, weights, workspace.reading)
    node = graph.nodes[known if known else workspace.next_node]
    if not known:
        node.key, node.turn, node.visits, node.edges, node.next_prior = key, position.turn, 1, 0, 0
        node.lower = node.upper = lead(position, 0)
        node.guess = 0
    if position.turn != OVER:
        _add_edges(graph, node, weights, workspace)
    if known:
        return known
    if position.turn != OVER:
        node.guess = mover_value(weights, workspace.reading) * (1 - 2 * position.turn)
        # A side that cannot move now never will, so its lead can only shrink.
        if position.turn == 0 or workspace.reading.enemy.move_count:
            node.upper = BEYOND
        if position.turn == 1 or workspace.reading.enemy.move_count:
            node.lower = -BEYOND
    _settle(node, np.float64(node.guess))
    fence()
    graph.slots[slot] = workspace.next_node
    workspace.next_node += 1
    return int(workspace.next_node - 1)


@inner
def _select(graph: Graph, node: Struct, span: int, workspace: Struct) -> int:
    """Which of the edges to take, or their count if a move without one looks best."""
    exploration = workspace.exploration
    if node.visits > _MANY_VISITS:
        exploration += workspace.doubt * math.log(node.visits / _MANY_VISITS)
    reach = np.float32(exploration * math.sqrt(node.visits))
    untried = np.float32((1 - 2 * node.turn) * node.value - workspace.first_play_penalty)
    step = reach * np.float32(PRIOR_UNIT)
    best, best_score = 0, np.float32(-9)
    for index in range(span % 256):
        edge = graph.edges[np.uint64(span // 256 + index)]
        if edge.visits == 0:
            # No later edge has been tried either, and none has a higher prior.
            return index if untried + step * np.float32(edge.prior) > best_score else best
        score = edge.value + step * np.float32(edge.prior) / np.float32(1 + edge.visits)
        if score > best_score:
            best, best_score = index, score
    if node.next_prior > 0 and untried + reach * node.next_prior > best_score:
        return span % 256
    return best


@inner
def _tighten(graph: Graph, node: Struct) -> None:
    """The mover gets at least what any move is proved to give, and at most what all allow."""
    has_all = node.next_prior == 0
    fence()
    span, sign = node.edges, 1 - 2 * node.turn
    least, most = -BEYOND, -BEYOND if has_all else BEYOND
    for index in range(span // 256, span // 256 + span % 256):
        number = graph.edges[index].child
        if number:
            child = graph.nodes[number]
            least = max(least, min(sign * child.lower, sign * child.upper))
            most = max(most, sign * child.lower, sign * child.upper)
        else:
            most = BEYOND
    node.lower = max(node.lower, min(sign * least, sign * most))
    node.upper = min(node.upper, max(sign * least, sign * most))


@inner
def _back_up(graph: Graph, node: Struct, taken: int, child: Struct, greed: float) -> None:
    span, sign = node.edges, 1 - 2 * node.turn
    if taken < span % 256:
        graph.edges[span // 256 + taken].value = sign * child.value
    if child.lower > -BEYOND or child.upper < BEYOND:
        _tighten(graph, node)
    visits, total, most, favourite = 1, sign * node.guess, 0, 0.0
    for index in range(span // 256, span // 256 + span % 256):
        edge = graph.edges[np.uint64(index)]
        if edge.visits == 0:
            break
        visits += edge.visits
        total += edge.visits * edge.value
        if edge.visits > most:
            most, favourite = edge.visits, edge.value
    node.visits = visits
    # A mean counts the moves that were tried and found wanting, which the mover would not play.
    share = greed * most / (most + 8)
    _settle(node, sign * ((1 - share) * total / visits + share * favourite))


@inner
def _simulate(root: Struct, graph: Graph, weights: Struct, workspace: Struct) -> bool:
    """Returns False if it only counted at the root a visit from an earlier search."""
    copy(root, workspace.position)
    number, depth, is_new = ROOT, 0, True
    while True:
        node = graph.nodes[number]
        workspace.position.turn, span = node.turn, node.edges
        fence()
        taken = _select(graph, node, span, workspace)
        if taken == span % 256:
            if workspace.next_edge + _SPARE_EDGES > workspace.end_edge:
                break
            _reach(graph, number, weights, workspace)
            continue
        edge = graph.edges[span // 256 + taken]
        workspace.path[depth, 0], workspace.path[depth, 1] = number, taken
        depth += 1
        # Counted as lost until its value is known, so that other threads look elsewhere.
        edge.value -= (edge.value + 1) / (edge.visits + 1)
        edge.visits += 1
        play(workspace.position, edge.move)
        number = edge.child
        if not number:
            number = edge.child = _reach(graph, 0, weights, workspace)
            break
        child = graph.nodes[number]
        if child.lower == child.upper:
            break
        # Other lines have already told more about this child than this one has asked.
        if child.visits >= edge.visits:
            is_new = depth > 1 or child.visits == 1
            break
    for step in range(depth - 1, -1, -1):
        parent = graph.nodes[workspace.path[step, 0]]
        _back_up(graph, parent, workspace.path[step, 1], graph.nodes[number], workspace.greed)
        number = workspace.path[step, 0]
    return is_new


@inner
def _is_full(workspace: Struct) -> bool:
    return bool(
        workspace.next_node >= workspace.end_node
        or workspace.next_edge + _SPARE_EDGES > workspace.end_edge
    )


@kernel
def simulate(root: Struct, graph: Graph, weights: Struct, workspace: Struct, times: int) -> bool:
    """Returns False once the result is proved, or the thread's part of the graph is full."""
    while times > 0:
        if _is_full(workspace) or graph.nodes[ROOT].lower == graph.nodes[ROOT].upper:
            return False
        times -= _simulate(root, graph, weights, workspace)
    return True


@kernel
def rank(root: Struct, weights: Struct, workspace: Struct) -> int:
    """Leaves the mover's moves and their scores in `workspace.ranking`. Returns their number."""
    read_position(root, weights, workspace.reading)
    return rank_moves(root, weights, workspace.reading, workspace.ranking)


@kernel
def glance(root: Struct, edges: Array, graph: Graph, weights: Struct, workspace: Struct) -> int:
    """Gives each edge its child and the child's value, while there is room. Returns how many."""
    for index in range(len(edges)):
        if _is_full(workspace):
            return index
        edge = edges[index]
        copy(root, workspace.position)
        play(workspace.position, edge.move)
        edge.child = _reach(graph, 0, weights, workspace)
        edge.value = graph.nodes[edge.child].value * (1 - 2 * root.turn)
    return len(edges)
