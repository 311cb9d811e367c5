"""Plays real matches up to positions worth looking at."""

from itertools import count
from random import Random

from blokus import rules as blokus
from cardbattle import bot
from cardbattle import rules as cards
from cardbattle.rules.events import Fought
from tests.support.browsing import act, at_ply, code_of

# Violet's single square is a plain blunder.
BLUNDER = "(;GM[Blokus Duo];B[e8,d9,e9,f9,e10];W[i4,h5,i5,j5,i6];B[d11];W[h7,g8,h8,h9,i9])"
BLOKUS_GAME = [
    "e8,d9,e9,f9,e10",
    "i4,h5,i5,j5,i6",
    "g10,h10,i10,j10,i11",
    "j7,j8,k8,l8,k9",
    "m9,l10,m10,k11,l11",
    "m7,n7,n8,n9,n10",
    "c4,c5,d5,d6,d7",
    "e5,e6,f6,g6,e7",
    "e1,d2,e2,f2,d3",
    "c8,d8,c9,c10,d10",
    "g3,h3,i3,j3,j4",
    "l4,m4,l5,k6,l6",
    "f11,d12,e12,f12,d13",
    "i1,j1,j2,k2,k3",
    "m12,n12,n13,m14,n14",
    "b11,b12,b13,c13,b14",
]


def play_blokus(pages, moves=BLOKUS_GAME):
    for ply, move in enumerate(moves):
        at_ply(pages[ply % 2], ply)
        act(pages[ply % 2], move)
    for page in pages:
        at_ply(page, len(moves))


def deal(site, page, seed):
    """Replaces the match's shuffle with a seeded one. Returns its first state."""
    setup = cards.new_setup(Random(seed))
    state = cards.start(setup)
    site.shell(
        f"Table.read({code_of(page)!r}).position_row.update(setup={setup}, "
        f"state={cards.dump(state)})\n"
        f"Match.objects.filter(code={code_of(page)!r}).update("
        f"seal={cards.seal(setup)!r}, version=F('version') + 1)"
    )
    page.wait_for_selector(f"#hand-{state.sides[0].hand[0].code}")
    return state


def greedy_action(state):
    return bot.choose(cards.view(state, state.turn.seat), 2, Random(0))


def is_lively(state):
    """The first player has just fought, and both still have cards in play."""
    counts = [sum(map(bool, side.zone)) for side in state.sides]
    has_fought = state.events and isinstance(state.events[-1], Fought) and state.turn.seat == 0
    has_hidden = any(f and not f.face_up for side in state.sides for f in side.zone)
    return has_fought and has_hidden and min(counts) >= 1 and sum(counts) >= 4


def _greedy_games(longest):
    """Each seed with its game's actions, cut short at each of its states in turn."""
    for seed in count():
        state, actions = cards.start(cards.new_setup(Random(seed))), []
        while len(actions) < longest and not state.outcome:
            actions.append(greedy_action(state))
            state = cards.apply(state, actions[-1])
            yield seed, actions, state


def short_game():
    """A seed, and a whole game that has all five kinds of action."""
    return next(
        (seed, actions)
        for seed, actions, state in _greedy_games(40)
        if state.outcome and len(set(map(type, actions))) == 5
    )


def play_cards(site, pages):
    seed, actions = next(
        (seed, done) for seed, done, state in _greedy_games(25) if is_lively(state)
    )
    state = deal(site, pages[0], seed)
    for action in actions:
        at_ply(pages[state.turn.seat], state.ply)
        act(pages[state.turn.seat], cards.notate(action))
        state = cards.apply(state, action)
    at_ply(pages[1], state.ply)


def wrong_move(puzzle):
    return next(move for move in blokus.legal(puzzle.start) if move not in puzzle.winning_moves)
