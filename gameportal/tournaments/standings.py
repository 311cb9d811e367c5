"""Points and tie-breaks. Rounds without a game follow FIDE's C.07, article 16."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Meeting(NamedTuple):
    """With no `second` it is a bye, and with no `points` it is still being played."""

    # Each game of a round of two counts as a round.
    round: int
    first: int
    second: int | None
    points: tuple[float, float] | None
    is_played: bool


class Standing(NamedTuple):
    player: int
    rank: int
    points: float
    buchholz: float
    sonneborn_berger: float


class _Entry(NamedTuple):
    won: float = 0
    opponent: int | None = None
    is_played: bool = False


def standings(
    players: Sequence[int], meetings: Iterable[Meeting], rounds: int, *, is_capped: bool = True
) -> list[Standing]:
    """Best first, after so many whole rounds. Those who cannot be parted share a rank.

    Without the caps that came in March 2026, it is the rule of 2023.
    """
    cards: dict[int, dict[int, _Entry]] = defaultdict(dict)
    last_paired: dict[int, int] = defaultdict(int)
    for meeting in meetings:
        sides = meeting.first, meeting.second
        for side, player in enumerate(sides):
            if player is not None:
                last_paired[player] = max(last_paired[player], meeting.round)
                if meeting.points:
                    entry = _Entry(meeting.points[side], sides[1 - side], meeting.is_played)
                    cards[player][meeting.round] = entry
    points = {player: sum(entry.won for entry in cards[player].values()) for player in players}

    def as_opponent(player: int) -> float:
        return points[player] + max(0, rounds - last_paired[player]) / 2

    def worth(player: int, entry: _Entry) -> float:
        real = rounds / 2 if entry.opponent is None else as_opponent(entry.opponent)
        if entry.is_played:
            return real
        return min(points[player], real) if is_capped else points[player]

    def scores(player: int) -> tuple[float, float, float]:
        card = dict.fromkeys(range(1, rounds + 1), _Entry()) | cards[player]
        met = [(entry.won, worth(player, entry)) for entry in card.values()]
        return points[player], sum(each for _, each in met), sum(a * b for a, b in met)

    scored = {player: scores(player) for player in players}
    ranks: dict[tuple[float, float, float], int] = {}
    return [
        Standing(player, ranks.setdefault(scored[player], place), *scored[player])
        for place, player in enumerate(sorted(players, key=scored.__getitem__, reverse=True), 1)
    ]
