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


def worked_example():
    points = dict(zip("+-=fbh", (*RESULTS, (1, 0), (1, 0), (0.5, 0)), strict=True))
    meetings = []
    for number, line in enumerate(WORKED_EXAMPLE.strip().splitlines(), 1):
        for *who, result in line.split():
            first, second, *_ = (*map(int, "".join(who).split(":")), None)
            meetings.append(Meeting(number, first, second, points[result], result in "+-="))
    return meetings


def test_the_rule_of_2023_agrees_with_fides_worked_example():
    table = standings(range(1, 17), worked_example(), 5, is_capped=False)
    assert [row.buchholz for row in sorted(table)] == BUCHHOLZ
    assert [row.sonneborn_berger for row in sorted(table)] == BERGER
    assert [row.player for row in table[:5]] == [2, 3, 4, 1, 16]


def test_an_unplayed_round_is_worth_no_more_than_its_cap():
    """4 and 6 have over 2½ points and a bye. 11 has 2½, and 9 forfeited with 1½."""
    table = {row.player: row for row in standings(range(1, 17), worked_example(), 5)}
    changed = {n: table[n].buchholz for n in table if table[n].buchholz != BUCHHOLZ[n - 1]}
    assert changed == {4: 14, 6: 11.5, 11: 12.5}


def test_a_bye_or_a_forfeit_does_not_outrank_a_played_win():
    meetings = [
        Meeting(1, 1, 2, (1, 0), True),
        Meeting(1, 3, 4, (1, 0), False),
        Meeting(1, 5, None, (1, 0), False),
        Meeting(2, 2, 4, (1, 0), True),
        Meeting(2, 1, 6, (1, 0), True),
        Meeting(2, 3, 7, (1, 0), True),
        Meeting(2, 5, 8, (1, 0), True),
    ]
    ranks = {row.player: row.rank for row in standings(range(1, 9), meetings, 2)}
    assert [ranks[player] for player in (1, 5, 3)] == [1, 1, 3]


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
        if random.random() < churn:
            present ^= {random.choice(everyone)}
        if random.random() < churn / 2:
            present.add(len(everyone))
            everyone.append(len(everyone))
        field = [row for row in standings(everyone, meetings, number - 1) if row.player in present]
        boards = swiss.pair(field, meetings, rounds - number + 1, random)
        yield field, meetings[:], boards
        if boards is None:
            return
        for first, second in boards:
            is_played = second is not None and random.random() >= churn / 8
            result = (1, 0) if second is None else random.choice(RESULTS[: 2 + is_played])
            meetings.append(Meeting(number, first, second, result, is_played))


def barred(earlier):
    """Pairs who have met, and the byes of those who won without playing."""
    unplayed = ((m.first, m.second)[m.points.index(1)] for m in earlier if not m.is_played)
    return {frozenset((m.first, m.second)) for m in earlier} | {
        frozenset((player, None)) for player in unplayed
    }


def last_two_sides(player, earlier):
    return [m.first == player for m in earlier if m.is_played and player in m[1:3]][-2:]


def runs_to_three(boards, earlier):
    return any(
        last_two_sides(player, earlier) == [side == 0] * 2
        for board in boards
        if None not in board
        for side, player in enumerate(board)
    )


def alike_in_sides(players, earlier):
    sides = {player: last_two_sides(player, earlier) for player in players}
    return {
        frozenset((one, other))
        for one, other in combinations(players, 2)
        if sides[one] == sides[other] in ([True, True], [False, False])
    }


def lasts(players, met, rounds):
    """Whether that many rounds can be paired, by plain search."""
    return not rounds or any(
        lasts(players, met | set(map(frozenset, way)), rounds - 1)
        for way in all_rounds(players, met)
    )


@pytest.mark.parametrize("size", range(2, 25))
def test_every_field_runs_to_its_end_with_absences(size):
    for seed in range(6):
        random = Random(100 * size + seed)
        rounds = random.randint(min(3, size), min(size, 12))
        for field, earlier, boards in play(size, rounds, random, churn=seed / 6):
            players = [row.player for row in field]
            met, searched = barred(earlier), players + [None] * (len(players) % 2)
            if boards is None:
                assert len(players) < 2 or not any(all_rounds(searched, met))
                continue
            assert Counter(p for board in boards for p in board) == Counter(searched)
            assert not met & set(map(frozenset, boards))
            if runs_to_three(boards, earlier):
                left = rounds - 1 - max(m.round for m in earlier)
                kept = met | set(map(frozenset, boards))
                left = next(n for n in range(left, -1, -1) if lasts(searched, kept, n))
                for way in all_rounds(searched, met | alike_in_sides(players, earlier)):
                    assert not lasts(searched, met | set(map(frozenset, way)), left)


@pytest.mark.parametrize(("size", "rounds"), [(6, 4), (5, 4), (8, 6), (10, 8), (7, 6), (12, 10)])
def test_with_everyone_present_no_round_is_lost(size, rounds):
    for seed in range(30):
        assert None not in [boards for *_, boards in play(size, rounds, Random(seed))]


def test_twelve_players_never_have_one_side_three_times_running():
    for seed in range(50):
        for _, earlier, boards in play(12, 5, Random(seed)):
            assert not runs_to_three(boards, earlier)


def test_the_bye_is_the_lowest_players_and_at_first_goes_by_lot():
    byes = Counter(next(play(5, 1, Random(seed)))[2][-1][0] for seed in range(500))
    assert len(byes) == 5
    assert min(byes.values()) > 70
    for seed in range(10):
        for field, earlier, boards in play(15, 4, Random(seed)):
            ranks = {r.player: r.rank for r in field}
            free = [
                rank for p, rank in ranks.items() if frozenset((p, None)) not in barred(earlier)
            ]
            assert ranks[boards[-1][0]] == max(free)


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
