from collections import Counter
from itertools import combinations
from random import Random

import pytest

from gameportal.tournaments import swiss
from gameportal.tournaments.standings import Meeting, standings

RESULTS = (1, 0), (0, 1), (0.5, 0.5)

# The Swiss of Mario Held's "Exercises in Tie-Breaking" (FIDE, March 2024), section 2.1.
# A round lists first:second and the result. `f` is a forfeit, `b` a bye and `h` half a bye.
WORKED_EXAMPLE = """
    1:9+ 10:2- 3:11= 12:4- 5:13- 14:6+ 7:15+ 16:8=
    2:7+ 13:1= 6:3- 15:5+ 8:14+ 9:10- 11:16- 4h 12b
    1:2= 3:8+ 4:13+ 5:11+ 16:7+ 10:15- 12:14f 6b 9h
    15:1- 2:16+ 4:3= 7:5= 6:10+ 8:13+ 11:9f
    1:4= 3:2= 5:10+ 8:6- 11:7+ 13:14- 16:15+ 9b
"""
BUCHHOLZ = [12.5, 13, 15.5, 15, 8.5, 12, 14.5, 13.5, 9, 13, 13.5, 11.5, 14, 11, 12, 12.5]
BERGER = [8, 9.5, 10.5, 9.75, 4.25, 6.5, 3.25, 5.25, 2.25, 1.5, 5.75, 4, 4.25, 4.5, 3.5, 7.25]


def test_tie_breaks_agree_with_fides_worked_example():
    points = dict(zip("+-=fbh", (*RESULTS, (1, 0), (1, 0), (0.5, 0)), strict=True))
    meetings = []
    for number, line in enumerate(WORKED_EXAMPLE.strip().splitlines(), 1):
        for *who, result in line.split():
            first, second, *_ = (*map(int, "".join(who).split(":")), None)
            meetings.append(Meeting(number, first, second, points[result], result in "+-="))
    table = standings(range(1, 17), meetings, 5)
    assert [row.buchholz for row in sorted(table)] == BUCHHOLZ
    assert [row.sonneborn_berger for row in sorted(table)] == BERGER
    assert [row.player for row in table[:5]] == [2, 3, 4, 1, 16]


def test_those_who_cannot_be_parted_share_a_rank():
    meetings = [Meeting(1, 1, 2, (1, 0), True), Meeting(1, 3, 4, (1, 0), True)]
    assert [row.rank for row in standings([1, 2, 3, 4], meetings, 1)] == [1, 1, 3, 3]


def all_rounds(players, met):
    """Every way to pair them, by plain search. None stands for the bye."""
    if not players:
        yield []
    for other in players[1:]:
        if frozenset((players[0], other)) not in met:
            for rest in all_rounds([p for p in players[1:] if p != other], met):
                yield [(players[0], other), *rest]


def play(size, rounds, random, churn=0.0):
    """Yields each round's field, what came before it, and its boards."""
    everyone, present, meetings = list(range(size)), set(range(size)), []
    for number in range(1, rounds + 1):
        if present and random.random() < churn:
            present.remove(random.choice(sorted(present)))
        if random.random() < churn:
            present.add(len(everyone))
            everyone.append(len(everyone))
        field = [row for row in standings(everyone, meetings, number - 1) if row.player in present]
        boards = swiss.pair(field, meetings, rounds - number + 1, random)
        yield field, meetings[:], boards
        if boards is None:
            return
        for first, second in boards:
            is_game = second is not None
            result = random.choice(RESULTS) if is_game else (1, 0)
            meetings.append(Meeting(number, first, second, result, is_game))


@pytest.mark.parametrize("size", range(2, 41))
def test_whole_tournaments_with_withdrawals_and_latecomers(size):
    for seed in range(4):
        random = Random(100 * size + seed)
        for field, earlier, boards in play(size, random.randint(3, 7), random, churn=seed / 5):
            players = [row.player for row in field]
            met = {frozenset((m.first, m.second)) for m in earlier}
            searched = players + [None] * (len(players) % 2)
            if boards is None:
                assert len(players) < 2 or not any(all_rounds(searched, met))
                continue
            assert Counter(p for board in boards for p in board) == Counter(searched)
            assert not met & set(map(frozenset, boards))
            if len(players) % 2:
                for lower in players[players.index(boards[-1][0]) + 1 :]:
                    others = [p for p in players if p != lower]
                    assert frozenset((lower, None)) in met or not any(all_rounds(others, met))
            games = [b for b in (*((m.first, m.second) for m in earlier), *boards) if None not in b]
            lead = Counter(first for first, _ in games)
            lead.subtract(second for _, second in games)
            assert max(map(abs, lead.values())) <= (2 if size > 9 else 3)


@pytest.mark.parametrize("seed", range(20))
def test_scores_are_as_close_as_can_be(seed):
    for field, earlier, boards in play(10, 3, Random(seed)):
        points = {row.player: row.points for row in field}
        met = {frozenset((m.first, m.second)) for m in earlier}
        lead = Counter(m.first for m in earlier)
        lead.subtract(m.second for m in earlier)
        gaps = [
            sum((points[one] - points[other]) ** 2 for one, other in way)
            for way in (boards, *all_rounds(list(points), met))
            if all(abs(lead[one] + lead[other]) < 4 for one, other in way)
        ]
        assert gaps[0] == min(gaps)


@pytest.mark.parametrize("size", [*range(2, 13), 15, 20])
def test_with_rounds_enough_all_play_all(size):
    for seed in range(10 if size < 13 else 1):
        rounds = [boards for *_, boards in play(size, size - 1 + size % 2, Random(seed))]
        assert None not in rounds
        met = {frozenset(board) for boards in rounds for board in boards}
        assert met >= set(map(frozenset, combinations(range(size), 2)))
