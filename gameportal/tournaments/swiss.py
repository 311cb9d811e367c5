"""Pairs a round, as a matching of the greatest weight among those who have not met."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

import rustworkx

from gameportal.tournaments.standings import Meeting, Standing

# An odd field gains this player, and whoever meets them has the bye.
_BYE = -1
# Costs. Each outweighs whatever all the later ones can add up to.
_THIRD_RUNNING, _HIGHER_BYE, _LOPSIDED, _SCORE_GAP, _SAME_SIDE, _CHANCE = (
    10**n for n in (29, 26, 22, 14, 8, 4)
)
_TRIES_WITH_THE_BEST, _TRIES_WITH_OTHERS, _ENOUGH_TO_CHOOSE_FROM = 30, 200, 10

Pair = frozenset[int]
Round = list[Pair]
Cost = Callable[[Pair], int]


class Sides(NamedTuple):
    """A player's games so far, with 1 for moving first. The lower of two moves first next."""

    twice_running: int = 0
    lead: int = 0
    last: int = 0


def pair(
    field: Sequence[Standing], meetings: Sequence[Meeting], rounds_left: int, random: Random
) -> list[tuple[int, int | None]] | None:
    """`field` is best first, and so are the boards. None if someone would be left over."""
    places = {standing.player: place for place, standing in enumerate(field)}
    players = [*places, *[_BYE] * (len(field) % 2)]
    unmet, sides = _unmet(players, meetings), _sides(meetings)
    cost = _costs(field, unmet, sides, random).__getitem__
    chosen = _cheapest(players, unmet, cost)
    if len(field) < 2 or 2 * len(chosen) < len(players):
        return None
    chosen = _leaving_room(chosen, players, unmet, rounds_left, cost, random)
    games = [sorted(two, key=places.__getitem__) for two in chosen if _BYE not in two]
    boards: list[tuple[int, int | None]] = []
    for game in sorted(games, key=lambda game: places[game[0]]):
        first, second = sorted(game, key=lambda player: (sides[player], random.random()))
        boards.append((first, second))
    return boards + [(max(two), None) for two in chosen if _BYE in two]


def can_pair(field: Sequence[int], meetings: Sequence[Meeting]) -> bool:
    players = [*field, *[_BYE] * (len(field) % 2)]
    found = _cheapest(players, _unmet(players, meetings), lambda two: 0)
    return len(field) > 1 and 2 * len(found) == len(players)


def _unmet(players: Sequence[int], meetings: Iterable[Meeting]) -> list[Pair]:
    """Whoever has won a point without playing gets no bye (FIDE's C.04.1)."""
    met = set()
    for first, second, points, is_played in (meeting[1:] for meeting in meetings):
        two = first, _BYE if second is None else second
        met.add(frozenset(two))
        if points and not is_played and 1 in points:
            met.add(frozenset((two[points.index(1)], _BYE)))
    return [two for two in map(frozenset, combinations(players, 2)) if two not in met]


def _sides(meetings: Iterable[Meeting]) -> dict[int, Sides]:
    sides: dict[int, Sides] = defaultdict(Sides)
    for meeting in sorted(meetings, key=lambda meeting: meeting.round):
        if meeting.second is not None and meeting.is_played:
            for player, side in ((meeting.first, 1), (meeting.second, -1)):
                _, lead, last = sides[player]
                sides[player] = Sides(side * (side == last), lead + side, side)
    return sides


def _costs(
    field: Sequence[Standing], unmet: list[Pair], sides: dict[int, Sides], random: Random
) -> dict[Pair, int]:
    standings = {standing.player: standing for standing in field}
    lowest = field[-1].rank if field else 0

    def cost(one: int, other: int) -> int:
        if one == _BYE:
            return _HIGHER_BYE * (lowest - standings[other].rank)
        a, b = sides[one], sides[other]
        clash = max(0, a.lead * b.lead)
        return (
            _THIRD_RUNNING * (a.twice_running * b.twice_running > 0)
            + _LOPSIDED * (clash > 0 and min(abs(a.lead), abs(b.lead)) > 1)
            + _SCORE_GAP * round(2 * (standings[one].points - standings[other].points)) ** 2
            + _SAME_SIDE * (clash + (a.last * b.last > 0))
        )

    return {two: cost(*sorted(two)) + random.randrange(_CHANCE) for two in unmet}


def _cheapest(players: list[int], pairs: list[Pair], cost: Cost) -> Round:
    """Of the largest matchings."""
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    nodes = dict(zip(players, graph.add_nodes_from(players), strict=True))
    graph.add_edges_from([(nodes[min(two)], nodes[max(two)], 10**32 - cost(two)) for two in pairs])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((frozenset((graph[one], graph[other])) for one, other in found), key=sorted)


def _leaving_room(
    best: Round, players: list[int], unmet: list[Pair], rounds_left: int, cost: Cost, random: Random
) -> Round:
    """The best round can make later ones impossible, so the rest is played out in thought."""
    open_to = Counter(player for two in unmet for player in two)
    goal = min(rounds_left, *open_to.values())
    # By Dirac's theorem, a field can be paired while each may still meet half of it.
    if goal == 1 or all(open_to[p] - goal >= len(players) / 2 for p in players if p != _BYE):
        return best

    def played_out(first: Round) -> list[Round]:
        rounds, left = [first], unmet
        while len(rounds) < goal:
            left = [two for two in left if two not in rounds[-1]]
            following = _cheapest(players, left, lambda two: random.randrange(_CHANCE))
            if 2 * len(following) < len(players):
                break
            rounds.append(following)
        return rounds

    def by_sides_and_chance(two: Pair) -> int:
        return _THIRD_RUNNING * (cost(two) >= _THIRD_RUNNING) + random.randrange(_CHANCE)

    courses = []
    for _ in range(_TRIES_WITH_THE_BEST):
        courses.append(played_out(best))
        if len(courses[-1]) == goal:
            return best
    for _ in range(_TRIES_WITH_OTHERS):
        courses.append(played_out(_cheapest(players, unmet, by_sides_and_chance)))
        courses.append(played_out(_cheapest(players, unmet, lambda two: random.randrange(_CHANCE))))
        if sum(len(course) == goal for course in courses) >= _ENOUGH_TO_CHOOSE_FROM:
            break
    # The rounds of a course can be played in any order.
    most = max(map(len, courses))
    rounds = (each for course in courses if len(course) == most for each in course)
    return min(rounds, key=lambda each: sum(map(cost, each)))
