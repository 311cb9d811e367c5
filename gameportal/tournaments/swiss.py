"""Pairs a round, as a matching of the greatest weight among those who have not met."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from random import Random

import rustworkx

from gameportal.tournaments.standings import Meeting, Standing

# An odd field gains this player, and whoever meets them has the bye.
_BYE = -1
_LOOKS_AHEAD = 300
# Costs. Each outweighs whatever all the later ones can add up to.
_HIGHER_BYE, _THIRD_TIME, _SCORE_GAP, _SAME_SIDE, _CHANCE = (10**n for n in (26, 22, 14, 8, 4))

Pair = frozenset[int]


def pair(
    field: Sequence[Standing], meetings: Sequence[Meeting], rounds_left: int, random: Random
) -> list[tuple[int, int | None]] | None:
    """`field` is best first, and so are the boards. None if someone would be left over."""
    places = {standing.player: place for place, standing in enumerate(field)}
    points = {standing.player: standing.points for standing in field}
    players = [*places, *[_BYE] * (len(field) % 2)]
    unmet = _unmet(players, meetings)
    lead, last = _first_moves(meetings)

    def cost(two: Pair) -> int:
        one, other = sorted(two)
        if one == _BYE:
            return _HIGHER_BYE * (len(field) - places[other])
        clash = max(0, lead[one] * lead[other])
        return (
            _THIRD_TIME * (clash > 0 and min(abs(lead[one]), abs(lead[other])) > 1)
            + _SCORE_GAP * round(2 * (points[one] - points[other])) ** 2
            + _SAME_SIDE * clash
            + random.randrange(_CHANCE)
        )

    chosen = _cheapest(players, unmet, cost)
    if len(field) < 2 or 2 * len(chosen) < len(players):
        return None
    chosen = _letting_all_meet(chosen, players, unmet, rounds_left, random)
    games = [sorted(two, key=places.__getitem__) for two in chosen if _BYE not in two]
    boards: list[tuple[int, int | None]] = []
    for game in sorted(games, key=lambda game: places[game[0]]):
        first, second = sorted(game, key=lambda p: (lead[p], last.get(p, 0), random.random()))
        boards.append((first, second))
    return boards + [(max(two), None) for two in chosen if _BYE in two]


def can_pair(field: Sequence[int], meetings: Sequence[Meeting]) -> bool:
    players = [*field, *[_BYE] * (len(field) % 2)]
    found = _cheapest(players, _unmet(players, meetings), lambda two: 0)
    return len(field) > 1 and 2 * len(found) == len(players)


def _unmet(players: Sequence[int], meetings: Iterable[Meeting]) -> list[Pair]:
    met = {frozenset((m.first, _BYE if m.second is None else m.second)) for m in meetings}
    return [two for two in map(frozenset, combinations(players, 2)) if two not in met]


def _first_moves(meetings: Iterable[Meeting]) -> tuple[Counter[int], dict[int, int]]:
    """How much more often each has moved first than second, and which it was last."""
    lead: Counter[int] = Counter()
    last = {}
    for meeting in sorted(meetings, key=lambda meeting: meeting.round):
        if meeting.second is not None and meeting.is_played:
            for player, side in ((meeting.first, 1), (meeting.second, -1)):
                lead[player] += side
                last[player] = side
    return lead, last


def _cheapest(players: list[int], pairs: list[Pair], cost: Callable[[Pair], int]) -> list[Pair]:
    """Of the largest matchings."""
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    nodes = dict(zip(players, graph.add_nodes_from(players), strict=True))
    graph.add_edges_from([(nodes[min(two)], nodes[max(two)], 10**30 - cost(two)) for two in pairs])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((frozenset((graph[one], graph[other])) for one, other in found), key=sorted)


def _letting_all_meet(
    best: list[Pair], players: list[int], unmet: list[Pair], rounds_left: int, random: Random
) -> list[Pair]:
    """The best round can make the last ones impossible, so the rest is played out in thought."""
    needed = max(Counter(player for two in unmet for player in two).values())
    if needed > rounds_left:
        return best
    bye = [two for two in best if _BYE in two]
    for attempt in range(_LOOKS_AHEAD):
        rounds: list[list[Pair]] = []
        left = unmet
        while left and len(rounds) < needed:
            is_best = not rounds and attempt < _LOOKS_AHEAD // 10
            rounds.append(best if is_best else _any_round(players, left, random))
            left = [two for two in left if two not in rounds[-1]]
        whole = [r for r in rounds if 2 * len(r) == len(players) and set(bye) <= set(r)]
        if whole and not left:
            return whole[0]
    return best


def _any_round(players: list[int], unmet: list[Pair], random: Random) -> list[Pair]:
    """Those with the most games still to play come first."""
    due = Counter(player for two in unmet for player in two)
    return _cheapest(
        players, unmet, lambda two: random.randrange(100) - 10**4 * sum(due[p] for p in two)
    )
