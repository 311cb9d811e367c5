from collections import Counter
from dataclasses import replace
from functools import cache
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.shortcuts import redirect
from django.utils import timezone

from blokus import records, rules
from blokus.puzzles.exercise import Ending
from blokus.puzzles.models import MissedWin
from blokus.puzzles.puzzle import SHIPPED, shipped
from blokus.puzzles.search import lead
from gameportal.coach import Standing
from gameportal.games import GAMES
from gameportal.jobs.queue import Queue
from gameportal.learning import attempts
from gameportal.learning.models import Attempt
from gameportal.matches import opening
from tests.support.environment import PASSWORD
from tests.support.games import solution
from tests.support.people import Chair, let_worker_work, refusal, unzipped
from tests.support.staging import wrong_move


def wins(state, seat):
    """Nothing but the rules."""

    @cache
    def is_won(state):
        if state.turn is None:
            return rules.outcome(state).winner == seat
        moves = sorted(rules.legal(state), key=lambda move: -move.piece)
        results = (is_won(replace(rules.apply(state, move), placed=())) for move in moves)
        return any(results) if state.turn == seat else all(results)

    return is_won(state)


def small_sample(count):
    def size(puzzle):
        return sum(origins.bit_count() for s in (0, 1) for _, origins in puzzle.start.fits(s))

    return Random(1).sample([puzzle for puzzle in shipped() if size(puzzle) <= 24], count)


def solves(person, key, puzzle):
    return person.solves(f"/blokus/puzzles/{key}/", Ending(puzzle))


def play(puzzle, moves):
    return Ending(puzzle).play(
        [each if isinstance(each, str) else rules.notate(each) for each in moves], None
    )


def test_the_shipped_puzzles_are_many_different_and_not_obvious():
    assert len({puzzle.likeness for puzzle in shipped()}) == len(shipped()) >= 500
    assert min(Counter(min(p.level // 2, 3) for p in shipped() if p.level > 1).values()) >= 30
    for puzzle in shipped():
        moves = rules.legal(puzzle.start)
        size = max(move.mask.bit_count() for move in moves)
        assert len(puzzle.winning_moves) in (1, 2)
        assert len(moves) > 2
        assert {m for m in moves if m.mask.bit_count() == size} - set(puzzle.winning_moves)


def test_a_sample_is_proved_by_plain_search_and_every_first_move_is_answered_rightly():
    for puzzle in small_sample(8):
        start, seat = puzzle.start, puzzle.seat
        proved = [move for move in rules.legal(start) if wins(rules.apply(start, move), seat)]
        assert proved == puzzle.winning_moves
        for move in rules.legal(start):
            course = play(puzzle, [move])
            assert (course.standing != Standing.FAILED) == (move in proved)
            assert wins(course.state, seat) == (move in proved)


def test_every_later_move_that_wins_is_accepted_and_no_other():
    checked = 0
    for puzzle in small_sample(8):
        course = play(puzzle, puzzle.winning_moves[:1])
        for move in rules.legal(course.state) if course.standing == Standing.OPEN else ():
            is_accepted = play(puzzle, [*course.sound, move]).standing != Standing.FAILED
            assert is_accepted == wins(rules.apply(course.state, move), puzzle.seat)
            checked += 1
        assert lead(play(puzzle, solution(Ending(puzzle))).state, puzzle.seat) > 0
    assert checked > 10


def test_the_command_makes_puzzles_resumes_and_proves(tmp_path):
    path, out = tmp_path / "puzzles.jsonl", StringIO()
    for count in ("1", "2"):
        call_command("puzzles", "make", str(path), "--count", count, stdout=out)
    call_command("puzzles", "prove", str(path), stdout=out)
    assert "Proved 2 puzzles." in out.getvalue()
    assert len(set(path.read_text().splitlines())) == 2
    first = shipped()[0]
    path.write_text(replace(first, wins=rules.notate(wrong_move(first))).as_line())
    with pytest.raises(CommandError, match="Puzzle 1 "):
        call_command("puzzles", "prove", str(path))


@pytest.mark.full
def test_all_shipped_puzzles_are_proved():
    call_command("puzzles", "prove", str(SHIPPED), stdout=(out := StringIO()))
    assert out.getvalue() == f"Proved {len(shipped())} puzzles.\n"


def test_a_record_has_the_position_and_each_winning_move(guest):
    number, puzzle = next((n, p) for n, p in enumerate(shipped(), 1) if len(p.winning_moves) == 2)
    text = guest.read(f"/blokus/puzzles/{number}/record/")
    (tree,) = records.read_trees(text)
    assert all(f"{name}[" in text.split(";")[1] for name in ("AB", "AW", "PL"))
    assert tree.state_at(0).covered == puzzle.start.covered
    assert [tree.node(n).move.placement for n in tree.node(0).children] == puzzle.winning_moves
    for key in (0, "01", len(shipped()) + 1, "nothing"):
        assert refusal(guest.get(f"/blokus/puzzles/{key}/record/")) == (404, "no_puzzle")


def test_a_slip_is_remembered_and_bad_moves_are_refused(guest):
    url, puzzle = "/blokus/puzzles/1/", shipped()[0]
    assert guest.post(url, {"action": "z9"}).status_code == 422
    assert guest.get(f"{url}?move={puzzle.violet.split()[0]}").status_code == 422
    assert not Attempt.objects.exists()
    assert 'class="wrong"' in guest.post(url, {"action": rules.notate(wrong_move(puzzle))}).text
    assert "Solved! You win" in solves(guest, 1, puzzle).text
    assert list(Attempt.objects.values_list("slipped", "is_solved")) == [(True, True)]


def test_a_puzzle_whose_move_was_shown_counts_only_on_a_later_day(guest, wait):
    puzzle = shipped()[0]
    assert (
        f'data-hint="{puzzle.wins.split()[0]}"'
        in guest.post("/blokus/puzzles/1/", {"help": "move"}).text
    )
    for count in (0, 1):
        page = solves(guest, 1, puzzle)
        assert (page.context["solved"], page.context["streak"]) == (count, count)
        assert ("Solved!" in page.text) == bool(count)
        wait(24 * 3600)


def test_the_streak_counts_days_and_the_daily_puzzle_changes(ana, wait):
    dailies = []
    for length in (1, 2):
        dailies.append(number := attempts.daily_puzzle(GAMES["blokus"], timezone.localdate()))
        assert f'href="/blokus/puzzles/{number}/"' in ana.read("/")
        assert solves(ana, number, shipped()[number - 1]).context["streak"] == length
        assert "There is a new one tomorrow" in ana.read("/")
        wait(24 * 3600)
    assert dailies[0] != dailies[1]
    assert attempts.streak(ana.player.pk) == 2
    wait(24 * 3600)
    assert attempts.streak(ana.player.pk) == 0


def test_the_next_puzzle_follows_how_one_does(ana):
    def levels(*, solved):
        for _ in range(10):
            key = ana.get("/blokus/puzzles/").url.split("/")[3]
            for outcome in ["solved"] if solved else ["failed", "skipped"]:
                attempts.record(ana.player.pk, GAMES["blokus"], "puzzle", key, outcome)
            yield shipped()[int(key) - 1].level

    rising, falling = list(levels(solved=True)), list(levels(solved=False))
    assert rising[0] <= 3 < 6 <= rising[-1]
    assert falling[-1] <= 3
    assert Attempt.objects.count() == 20


def test_a_missed_win_becomes_my_puzzle_and_follows_me_into_my_account(guest, ana):
    puzzle = small_sample(1)[0]
    setup = {"placed": rules.dump(puzzle.start)["placed"], "turn": puzzle.seat}
    chair = guest.create(opponent="local")
    table = opening.create(
        chair.table.game, guest.player, puzzle.seat, 1, opening.Terms(setup=setup)
    )
    chair = Chair(guest, redirect(table.match.seat_url(puzzle.seat)))
    chair.plays(rules.notate(wrong_move(puzzle)))
    chair.tries("resign")
    guest.post(f"/blokus/{chair.code}/review/")
    let_worker_work(Queue.ENGINE, Queue.BACKGROUND)
    missed = MissedWin.objects.get()
    assert missed.puzzle["wins"] == puzzle.wins
    assert guest.get("/blokus/puzzles/").url == f"/blokus/puzzles/{missed.code}/"
    assert "Solved! You win" in solves(guest, missed.code, puzzle).text
    guest.post("/accounts/login/", {"login": "Ana", "password": PASSWORD})
    assert (attempts.streak(ana.player.pk), attempts.puzzles_solved(ana.player.pk)) == (1, 1)
    assert missed.code in ana.read("/players/Ana/")
    assert missed.code in unzipped(ana.get("/accounts/data/"))["puzzles.json"]


def test_a_puzzle_waits_until_it_is_solved_or_skipped(guest):
    first = guest.get("/blokus/puzzles/").url
    assert guest.get("/blokus/puzzles/").url == first
    guest.post(first, {"action": rules.notate(wrong_move(shipped()[int(first.split("/")[3]) - 1]))})
    assert guest.get("/blokus/puzzles/").url == first
    second = guest.post(first, {"skip": "on"}, follow=True).request["PATH_INFO"]
    assert guest.get("/blokus/puzzles/").url == second != first
