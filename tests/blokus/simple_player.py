"""A player who knows nothing but some of the lessons' rules, to show that each is worth knowing."""

from blokus import rules
from blokus.rules import PIECES, geography
from blokus.rules.board import corner_neighbours, edge_neighbours

# Each rule, and those that both players know besides. Walls, and so leaks, need a few.
RULES = {
    "big-first": set(),
    "areas": {"big-first"},
    "blocks": {"big-first"},
    "urgent-first": {"big-first"},
    "ways-out": {"big-first", "blocks"},
    "last-place": {"big-first", "blocks"},
    "leaks": {"big-first", "blocks", "ways-out"},
    "keep-a-piece": {"big-first", "blocks"},
}
_LOOKED_AT = 10


def pair_for(rule):
    return RULES[rule] | {rule}, RULES[rule]


def choose(state, known, rng):
    """Some rules are seen at a glance. The others need a look at the board after the move."""
    seat, other = state.turn, 1 - state.turn
    theirs, unreached = (
        geography.reach(state, other),
        state.free(seat) & ~geography.reach(state, seat),
    )
    corners, free = theirs & state.anchors(other), state.free(seat)

    def opened(move):
        beside = edge_neighbours(move.mask)
        near = corner_neighbours(move.mask) & free & ~beside & ~move.mask
        for _ in range(3):
            near |= edge_neighbours(near) & unreached & ~beside
        return (near & unreached).bit_count()

    def leaking(after):
        return geography.reach_from(after, other, geography.gaps(after, other)).bit_count()

    def still_fitting(after):
        fitting = {turned.piece for turned, _origins in after.fits(seat)}
        return sum(PIECES[piece].size for piece in fitting) + after.covered[seat].bit_count()

    def kept_for_later(after):
        """The squares that its biggest pieces would then fill, where the other cannot reach."""
        for _ in range(2):
            safe = [m for m in rules.legal(after) if not m.mask & theirs]
            after = after.with_piece(seat, max(safe, key=lambda m: m.piece)) if safe else after
        return after.covered[seat].bit_count()

    at_a_glance = {
        "big-first": lambda move: 6 * PIECES[move.piece].size,
        "areas": lambda move: opened(move) / 4,
        "blocks": lambda move: 3 * (move.mask & corners).bit_count(),
        "urgent-first": lambda move: (move.mask & theirs).bit_count(),
    }
    afterwards = {
        "ways-out": lambda after: geography.reach(after, seat).bit_count() / 3,
        "leaks": lambda after: -leaking(after) / 2,
        "last-place": lambda after: still_fitting(after) / 2,
        "keep-a-piece": lambda after: kept_for_later(after) if len(after.placed) > 12 else 0,
    }
    glances, looks = (
        [rule for name, rule in each.items() if name in known] for each in (at_a_glance, afterwards)
    )
    worth = {
        move: sum(rule(move) for rule in glances) + rng.random() for move in rules.legal(state)
    }
    best = sorted(worth, key=worth.get, reverse=True)[:_LOOKED_AT]
    return max(
        best,
        key=lambda move: worth[move] + sum(rule(state.with_piece(seat, move)) for rule in looks),
    )
