"""One search of one position: sets up the tree's root, runs it, and reads the result."""

from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from blokus.engine import tree
from blokus.engine.compiler import Array, Struct, new_struct
from blokus.engine.position import position_of
from blokus.engine.shapes import move_of, placement_of
from blokus.rules import Placement, State

_ROOT_CHILDREN = 64
# How far a move's value at first glance shifts its score from the policy.
_GLANCE_WEIGHT = 5.0


@dataclass(frozen=True)
class Style:
    exploration: float = 0.9
    first_play_penalty: float = 0.12
    # Above 1, the priors are flatter than the policy learned them.
    flatness: float = 1.2


class Search:
    def __init__(
        self,
        weights: Struct,
        *,
        nodes: int,
        threads: int = 1,
        style: Style = Style(),
    ) -> None:
        self._weights = weights
        self._style = style
        self._nodes = np.empty(nodes, tree.NODE)
        self._desks = [new_struct(tree.DESK) for _ in range(threads)]
        for desk in self._desks:
            desk["exploration"] = style.exploration
            desk["first_play_penalty"] = style.first_play_penalty
            desk["flatness"] = style.flatness

    def begin(
        self,
        state: State,
        rng: np.random.Generator,
        *,
        only: Collection[Placement] = (),
        glances: int = _ROOT_CHILDREN,
        noise: float = 0.0,
    ) -> None:
        """The policy's best `glances` moves get one evaluation, and the best of those a node."""
        self._root = position_of(state)
        self._sign = -1 if state.turn else 1
        desk = self._desks[0]
        length = tree.rank(self._root, self._weights, desk)
        moves, logits = desk["ranking"]["moves"][:length], desk["ranking"]["logits"][:length]
        if only:
            allowed = np.isin(moves, [move_of(placement) for placement in only])
            moves, logits = moves[allowed], logits[allowed]
        logits = logits / self._style.flatness + noise * rng.gumbel(size=len(moves))
        moves, logits = _best(moves, logits, glances)
        values = np.empty(len(moves))
        tree.glance(self._root, moves, self._weights, desk, values)
        self._plant(*_best(moves, logits + _GLANCE_WEIGHT * values, _ROOT_CHILDREN), values.max())

    def _plant(self, moves: Array, logits: Array, value: float) -> None:
        self._nodes[0] = 0, self._root["turn"], len(moves), 1, 1, 1, self._sign * value
        self._children = self._nodes[1 : 1 + len(moves)]
        self._children[:] = 0, tree.UNSEEN, 0, 0, 0, 0, 0
        priors = np.exp(logits - logits[0])
        self._children["move"], self._children["prior"] = moves, priors / priors.sum()
        bounds = np.linspace(1 + len(moves), len(self._nodes), len(self._desks) + 1, dtype=int)
        for index, desk in enumerate(self._desks):
            desk["next_node"], desk["end_node"] = bounds[index : index + 2]

    def run(self, simulations: int) -> bool:
        """Returns False once the tree is full."""

        def share(desk: Struct) -> bool:
            times = -(-simulations // len(self._desks))
            return tree.simulate(self._root, self._nodes, self._weights, desk, times)

        if len(self._desks) == 1:
            return share(self._desks[0])
        with ThreadPoolExecutor(len(self._desks)) as pool:
            return all(pool.map(share, self._desks))

    @property
    def moves(self) -> Array:
        return self._children["move"]

    @property
    def visits(self) -> Array:
        return self._children["visits"]

    @property
    def values(self) -> Array:
        """For the mover. A move never tried counts as lost."""
        means = self._sign * self._children["total"] / np.maximum(self.visits, 1)
        return np.where(self.visits > 0, means, -1.0)

    @property
    def favourite(self) -> int:
        """The index of the most visited move; between equals, of the better."""
        return int(np.argmax(self.visits + self.values / 4))

    def placement(self, index: int) -> Placement:
        return placement_of(self.moves[index])


def _best(moves: Array, logits: Array, limit: int) -> tuple[Array, Array]:
    order = np.argsort(-logits, kind="stable")[:limit]
    return moves[order], logits[order]
