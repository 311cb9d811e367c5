"""Finds drills in the computer's games. It loads numba."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from random import Random

from blokus import rules
from blokus.coach import measuring, virtues
from blokus.coach.drill import Drill
from blokus.coach.faults import MISTAKE
from blokus.engine.analysis import best_moves
from blokus.engine.player import choose_move
from blokus.engine.playouts import Playouts
from blokus.rules import PIECES, Placement, State
from gameportal.core.coaching import Remark

KEEPING = "keep-a-piece"
IDEAS = (*virtues.TESTS, KEEPING)

_LEVELS = 3, 4, 5
_PLIES = range(2, 21)
_WEIGHED, _ROUNDS = 64, ((12, 28), (36, 14), (150, 14))
_FIRST_LOOK = ((20, 1),)
# The search must agree: its move follows the idea, and is worth this much more than the wrong one.
_DEEP_SEARCH, _SEARCHED_GAP = 20_000, 0.04
# In squares: what the tempting move must cost, and the lead beyond which a game is no contest.
_CLEARLY, _DECIDED = 5, 20


def from_own_games(seed: int, made: Sequence[Drill], each: int) -> Iterator[Drill]:
    """Goes on after those that are made, until every idea has so many. No game gives one twice."""
    counts = Counter(drill.idea for drill in made)
    seen = {drill.start.covered for drill in made}
    for game in count(made[-1].game + 1 if made else 1):
        if not (wanted := sorted((i for i in IDEAS if counts[i] < each), key=counts.__getitem__)):
            return
        for state in _positions(Random(f"{seed} {game}")):
            if state.covered not in seen and (drill := _drill_in(state, wanted, game)):
                wanted.remove(drill.idea)
                counts[drill.idea] += 1
                seen.add(state.covered)
                yield drill


def _positions(rng: Random) -> Iterator[State]:
    state, level = rules.start({}), rng.choice(_LEVELS)
    while state.turn is not None and len(state.placed) < _PLIES.stop:
        if len(state.placed) in _PLIES:
            yield state
        state = rules.apply(state, choose_move(state, level, rng))


def _drill_in(state: State, wanted: Sequence[str], game: int) -> Drill | None:
    """Each look is dearer than the one before, and most positions fail the first."""
    seat, moves = state.turn or 0, measuring.plausible(state, _WEIGHED)
    ideas = [idea for idea in wanted if _may_show(state, idea, moves)]
    if not ideas:
        return None
    playouts = Playouts(state)
    glimpse = measuring.race(playouts, moves[:10], _FIRST_LOOK)
    if not any(_looks_clear(state, idea, glimpse, moves[0]) for idea in ideas):
        return None
    leads = measuring.race(playouts, moves, _ROUNDS)
    best = next(iter(leads))
    right = [move for move in list(leads)[: _ROUNDS[-1][1]] if leads[move] > leads[best] - MISTAKE]
    # If all that lasted are right, there may be more, and of any kind.
    if len(right) == _ROUNDS[-1][1] or abs(leads[best]) > _DECIDED:
        return None
    for idea in ideas:
        worse = [move for move in moves if leads[move] <= leads[best] - _CLEARLY]
        if not (found := _lesson_of(state, idea, right, worse)):
            continue
        remark, wrong, follows = found
        if measuring.judge(state, wrong, best).cost < _CLEARLY:
            return None
        (searched,) = best_moves(state, _DEEP_SEARCH, count=1)
        (doubted,) = best_moves(state, _DEEP_SEARCH // 4, count=1, only=[wrong])
        if not follows(searched.move) or searched.value - doubted.value < _SEARCHED_GAP:
            return None
        right = list(dict.fromkeys([*right, searched.move]))
        big = [m for m in rules.legal(state) if _size(m) >= _size(best) and follows(m)]
        return Drill(
            idea,
            rules.pieces_of(state, 0),
            rules.pieces_of(state, 1),
            seat,
            " ".join(map(rules.notate, right)),
            rules.notate(wrong),
            [(mark.kind, mark.where) for mark in remark.marks],
            round(sum(move in right for move in big) / len(big), 2),
            game,
        )
    return None


def _may_show(state: State, idea: str, moves: Sequence[Placement]) -> bool:
    if idea == KEEPING:
        return len(state.placed) >= 12
    follow = (bool(virtues.TESTS[idea](state, state.turn or 0, move)) for move in moves)
    return next(follow) and not all(follow)


def _looks_clear(state: State, idea: str, leads: dict[Placement, float], first: Placement) -> bool:
    """`first` is the move that looked best at a glance."""
    close = [move for move, lead in leads.items() if lead > max(leads.values()) - MISTAKE / 2]
    if idea == KEEPING:
        return all(move.piece != first.piece for move in close)
    return all(virtues.TESTS[idea](state, state.turn or 0, move) for move in close)


def _lesson_of(
    state: State, idea: str, right: Sequence[Placement], worse: Sequence[Placement]
) -> tuple[Remark, Placement, Callable[[Placement], bool]] | None:
    """If every right move follows the idea: its marks, a move that does not, and the test."""
    if idea == KEEPING:
        spent = next((m for m in worse if all(m.piece != each.piece for each in right)), None)
        if not spent or (fault := measuring.judge(state, spent, right[0]).fault).idea != idea:
            return None
        return Remark(idea, fault.marks[-1:]), spent, lambda move: move.piece != spent.piece
    test, seat = virtues.TESTS[idea], state.turn or 0

    def follows(move: Placement) -> bool:
        return bool(test(state, seat, move))

    wrong = next((move for move in worse if not follows(move)), None)
    if wrong and all(map(follows, right)) and (remark := test(state, seat, right[0])):
        return remark, wrong, follows
    return None


def _size(move: Placement) -> int:
    return PIECES[move.piece].size
