"""Points and tie-breaks. Rounds without a game follow FIDE's regulations of 2023 (C.07, 16)."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Meeting(NamedTuple):
    """With no `second` it is a bye, and with no `points` it is still being played."""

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


def standings(players: Sequence[int], meetings: Iterable[Meeting], rounds: int) -> list[Standing]:
    """Best first, after so many whole rounds. Those who cannot be parted share a rank."""
    # By player and round: the points won, and from whom if there was a game.
    cards: dict[int, dict[int, tuple[float, int | None]]] = defaultdict(dict)
    last_paired: dict[int, int] = defaultdict(int)
    for meeting in meetings:
        sides = meeting.first, meeting.second
        for side, player in enumerate(sides):
            if player is not None:
                last_paired[player] = max(last_paired[player], meeting.round)
                if meeting.points:
                    opponent = sides[1 - side] if meeting.is_played else None
                    cards[player][meeting.round] = meeting.points[side], opponent
    points = {player: sum(won for won, _ in cards[player].values()) for player in players}

    def scores(player: int) -> tuple[float, float, float]:
        card = dict.fromkeys(range(1, rounds + 1), (0.0, None)) | cards[player]
        met = [
            (won, points[player] if other is None else as_opponent(other))
            for won, other in card.values()
        ]
        return points[player], sum(worth for _, worth in met), sum(a * b for a, b in met)

    def as_opponent(player: int) -> float:
        return points[player] + max(0, rounds - last_paired[player]) / 2

    scored = {player: scores(player) for player in players}
    ranks: dict[tuple[float, float, float], int] = {}
    return [
        Standing(player, ranks.setdefault(scored[player], place), *scored[player])
        for place, player in enumerate(sorted(players, key=scored.__getitem__, reverse=True), 1)
    ]
