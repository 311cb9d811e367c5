"""A search: sets up the root, runs the simulations, and reads the result."""

from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass

import numpy as np

from blokus.engine import tree
from blokus.engine.graph import BEYOND, EDGE, MOST_EDGES, PRIOR_UNIT, ROOT, carry, find, new_graph
from blokus.engine.position import position_of
from blokus.engine.shapes import move_of, placement_of
from blokus.rules import Placement, State
from gameportal.core.compiler import Array, Struct, new_struct

_ROOT_EDGES = 64
# How far a move's value at first glance shifts its score from the policy.
_GLANCE_WEIGHT = 5.0
# Room for a thread's glances, however few nodes are asked for.
_LEAST_NODES = 2_000


@dataclass(frozen=True)
class Style:
    exploration: float = 0.9
    # How fast exploration grows at a much visited node. Without it, a long search only deepens
    # the lines that a short one chose.
    doubt: float = 0.0
    first_play_penalty: float = 0.12
    # Above 1, the priors are flatter than the policy learned them.
    flatness: float = 1.2
    # How far a node's value leans from the mean of its moves towards its favourite's.
    greed: float = 0.0


class Search:
    """Begun again at a later position, it builds on what it has already seen."""

    def __init__(
        self, weights: Struct, *, nodes: int, threads: int = 1, style: Style = Style()
    ) -> None:
        self._weights = weights
        self._style = style
        self._graph = new_graph(nodes + threads * _LEAST_NODES)
        self._workspaces = [new_struct(tree.WORKSPACE) for _ in range(threads)]
        for workspace in self._workspaces:
            for name, setting in asdict(style).items():
                workspace[name] = setting
        self._share_out(ROOT + 1, MOST_EDGES)

    def _share_out(self, free_node: int, free_edge: int) -> None:
        parts = len(self._workspaces) + 1
        nodes = np.linspace(free_node, len(self._graph.nodes), parts, dtype=int)
        edges = np.linspace(free_edge, len(self._graph.edges), parts, dtype=int)
        for index, workspace in enumerate(self._workspaces):
            workspace["next_node"], workspace["end_node"] = nodes[index : index + 2]
            workspace["next_edge"], workspace["end_edge"] = edges[index : index + 2]

    def learn_from(self, earlier: "Search", state: State) -> None:
        """Before it begins, takes over what another search knows of the position."""
        if start := find(earlier._graph, position_of(state)):
            self._share_out(*carry(earlier._graph, start, self._graph))

    def knows(self, state: State) -> bool:
        return bool(find(self._graph, position_of(state)))

    def begin(
        self,
        state: State,
        rng: np.random.Generator,
        *,
        only: Collection[Placement] = (),
        glances: int = _ROOT_EDGES,
        noise: float = 0.0,
    ) -> None:
        """The policy's best `glances` moves get one evaluation, and the best of those an edge."""
        self._root = position_of(state)
        self._sign = -1 if state.turn else 1
        workspace = self._workspaces[0]
        length = tree.rank(self._root, self._weights, workspace)
        moves, logits = (
            workspace["ranking"]["moves"][:length],
            workspace["ranking"]["logits"][:length],
        )
        if only:
            allowed = np.isin(moves, [move_of(placement) for placement in only])
            moves, logits = moves[allowed], logits[allowed]
        logits = logits / self._style.flatness + noise * rng.gumbel(size=len(moves))
        moves, logits = _best(moves, logits, glances)
        edges = np.zeros(len(moves), EDGE)
        edges["move"] = moves
        seen = tree.glance(self._root, edges, self._graph, self._weights, workspace)
        logits = (logits + _GLANCE_WEIGHT * edges["value"])[:seen]
        self._plant(*_best(edges, logits, _ROOT_EDGES), length)

    def _plant(self, edges: Array, logits: Array, legal_moves: int) -> None:
        priors = np.exp(logits - logits[0])
        edges["prior"] = np.maximum(priors / priors.sum() / PRIOR_UNIT, 1)
        self._edges = self._graph.edges[: len(edges)]
        self._edges[:] = edges
        value, left_out = self._sign * edges["value"].max(), -(len(edges) < legal_moves)
        turn = self._root["turn"]
        self._graph.nodes[ROOT] = 0, len(edges), 1, value, value, left_out, turn, -BEYOND, BEYOND

    def narrow(self, index: int) -> None:
        """Drops all other moves, and keeps what is known of this one."""
        self._plant(self._edges[[index]], np.zeros(1), legal_moves=MOST_EDGES)

    def run(self, simulations: int) -> bool:
        """Returns False once the result is proved or the graph is full."""

        def share(workspace: Struct) -> bool:
            times = -(-simulations // len(self._workspaces))
            return tree.simulate(self._root, self._graph, self._weights, workspace, times)

        if len(self._workspaces) == 1:
            return share(self._workspaces[0])
        with ThreadPoolExecutor(len(self._workspaces)) as pool:
            return all(pool.map(share, self._workspaces))

    @property
    def moves(self) -> Array:
        return self._edges["move"]

    @property
    def visits(self) -> Array:
        return self._edges["visits"]

    @property
    def values(self) -> Array:
        """For the mover. A move never tried has its value at first glance."""
        return self._edges["value"]

    @property
    def bounds(self) -> tuple[Array, Array]:
        """The least and the most by which each move is proved to leave the mover ahead."""
        children = self._graph.nodes[self._edges["child"]]
        ends = self._sign * children["lower"], self._sign * children["upper"]
        return np.minimum(*ends), np.maximum(*ends)

    @property
    def order(self) -> Array:
        """The moves' indices by visits, except that what is proved comes before what is hoped."""
        least, most = self.bounds
        outdone = (most <= least.max()) & (least < least.max())
        unproved = least <= 0 if least.max() > 0 else outdone
        return np.lexsort((-self.values, -self.visits, unproved, outdone))

    @property
    def favourite(self) -> int:
        return int(self.order[0])

    def placement(self, index: int) -> Placement:
        return placement_of(self.moves[index])

    def line(self, index: int) -> list[Placement]:
        """The move, and the most visited moves after it."""
        edge, line = self._edges[index], []
        while True:
            line.append(placement_of(edge["move"]))
            first, count = divmod(int(self._graph.nodes[edge["child"]]["edges"]), 256)
            edges = self._graph.edges[first : first + count]
            edges = edges[edges["child"] > 0]
            if not len(edges):
                return line
            edge = edges[np.argmax(edges["visits"] + edges["value"] / 4)]


def _best(items: Array, logits: Array, limit: int) -> tuple[Array, Array]:
    order = np.argsort(-logits, kind="stable")[:limit]
    return items[order], logits[order]
