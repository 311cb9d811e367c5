"""How well the computer plays at each level."""

from dataclasses import dataclass

from blokus.rules import PIECES


@dataclass(frozen=True)
class Level:
    simulations: int = 0
    # A beginner picks up a piece or two and looks for a decent place for one of them. So they
    # spend small pieces too early and miss blocks, but put nothing down senselessly.
    pieces_noticed: int = len(PIECES)
    # How many moves get a look at the position they lead to.
    glances: int = 1
    # How often a move that looks second best is preferred.
    noise: float = 0.3
    # How many positions the exact solver may visit.
    solver_effort: int = 0
    # The search stops when it has seen this many positions. Each takes about 180 bytes.
    nodes: int = 150_000
    # For this many plies, it picks at random among well searched moves this close to the best.
    varied_plies: int = 4
    varied_margin: float = 0.02
    # With this margin instead, it also gives a less searched move a search of its own.
    rival_margin: float = 0.0
    # Whether it has the best weights, the opening book and a memory of its last search.
    is_master: bool = False


LEVELS = {
    # Nobody plays it alone. It is mixed with level 1, for the ladder's lowest rungs.
    0: Level(pieces_noticed=1, noise=12.0),
    1: Level(pieces_noticed=1, noise=2.5),
    2: Level(pieces_noticed=2, noise=1.5),
    3: Level(pieces_noticed=6, noise=1.0),
    4: Level(glances=2, noise=0.7),
    5: Level(simulations=25, glances=8),
    6: Level(simulations=250, glances=40, solver_effort=1_000),
    7: Level(simulations=3_000, glances=150, solver_effort=15_000),
    8: Level(simulations=120_000, glances=600, solver_effort=600_000),
    9: Level(
        simulations=1_000_000,
        glances=600,
        solver_effort=4_000_000,
        nodes=220_000,
        varied_plies=12,
        varied_margin=0.04,
        rival_margin=0.06,
        is_master=True,
    ),
}
# On a slow or busy host a level searches less rather than answer later than this.
LONGEST_THOUGHT_SECONDS = 2.5
