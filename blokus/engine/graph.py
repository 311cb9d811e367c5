"""The positions that a search has seen. Two orders of the same moves share one node."""

from typing import NamedTuple

import numpy as np

from blokus.engine.compiler import kernel, new_table
from blokus.engine.planes import load as load_plane
from blokus.engine.planes import word
from gameportal.core.compiler import Array, Struct, inner, layout

# Node 0 stands for none. The root is in no slot, because it may have only some of its moves.
ROOT = 1
MOST_EDGES = 255
# No margin is this large.
BEYOND = 100
_EDGES_PER_NODE = 8
# A node with fewer visits is cheaper to find again than to keep.
_WORTH_KEEPING = 3

NODE = layout(
    key=np.uint64,
    # `256 * first + count`, in one word so that threads never see half of a change.
    edges=np.int64,
    visits=np.int32,
    # For violet: the network's value, and the search's.
    guess=np.float32,
    value=np.float32,
    # Of the best move that has no edge yet. It is 0 if all have one, and negative if the
    # rest will never get one.
    next_prior=np.float32,
    turn=np.int32,
    # Violet's final lead is proved to lie between these.
    lower=np.int16,
    upper=np.int16,
)
# A node's edges are adjacent and sorted by prior. `value` is the child's, for the mover.
EDGE = layout(move=np.uint16, prior=np.uint16, child=np.int32, visits=np.int32, value=np.float32)
PRIOR_UNIT = 1 / 65535


class Graph(NamedTuple):
    nodes: Array
    edges: Array
    # A hash table of the nodes' numbers, never more than half full.
    slots: Array


def new_graph(nodes: int) -> Graph:
    """A node takes about 180 bytes, once it is reached."""
    edges = _EDGES_PER_NODE * nodes + MOST_EDGES
    return Graph(new_table(nodes, NODE), new_table(edges, EDGE), new_table(2 * nodes, np.int32))


@inner
def key_of(position: Struct) -> np.uint64:
    key = np.uint64(position.turn + 1)
    for seat in range(2):
        key += np.uint64(position.used[seat]) << np.uint64(8)
        for index in range(4):
            key = (key ^ key >> np.uint64(32)) * np.uint64(0x9E3779B97F4A7C15)
            key ^= np.uint64(word(load_plane(position.covered, seat), index))
            key = (key ^ key >> np.uint64(29)) * np.uint64(0xD6E8FEB86659FD93)
    return key ^ key >> np.uint64(32)


@inner
def slot_of(graph: Graph, key: np.uint64) -> int:
    """The slot that holds the key's node, or else the empty one that should."""
    slot = int(np.int64(key % np.uint64(len(graph.slots))))
    while graph.slots[slot] and graph.nodes[graph.slots[slot]].key != key:
        slot = slot + 1 if slot + 1 < len(graph.slots) else 0
    return slot


@kernel
def find(graph: Graph, position: Struct) -> int:
    """The position's node, or 0."""
    return int(graph.slots[slot_of(graph, key_of(position))])


@kernel
def carry(old: Graph, start: int, new: Graph) -> tuple[int, int]:
    """Copies what follows from a node, nearest first, into at most half of an empty graph.

    Returns the numbers of the first free node and edge.
    """
    done, next_node, next_edge = ROOT + 1, ROOT + 2, MOST_EDGES
    new.nodes[done] = old.nodes[start]
    new.slots[slot_of(new, old.nodes[start].key)] = done
    promised = next_edge + old.nodes[start].edges % 256
    while done < next_node:
        node = new.nodes[done]
        first, count = node.edges // 256, node.edges % 256
        node.edges = 256 * next_edge + count
        for index in range(first, first + count):
            new.edges[next_edge] = old.edges[index]
            edge, child = new.edges[next_edge], old.nodes[old.edges[index].child]
            next_edge += 1
            if edge.child:
                slot = slot_of(new, child.key)
                has_room = 2 * next_node < len(new.nodes) and 2 * promised < len(new.edges)
                if not new.slots[slot] and child.visits >= _WORTH_KEEPING and has_room:
                    new.nodes[next_node], new.slots[slot] = child, next_node
                    next_node += 1
                    promised += child.edges % 256
                edge.child = new.slots[slot]
        done += 1
    return next_node, next_edge
