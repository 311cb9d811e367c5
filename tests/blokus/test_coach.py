from collections import Counter
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command

from blokus import rules
from blokus.coach import drill, faults, measuring, virtues
from blokus.coach.faults import MISTAKE, Comparison
from blokus.engine.playouts import Playouts
from blokus.rules import geography
from blokus.rules.board import mask_of
from blokus.rules.notation import parse_cell
from gameportal.games import GAMES
from tests.support import arena
from tests.support.people import let_computer_think

GAME = GAMES["blokus"]


def squares(text):
    return mask_of(map(parse_cell, text.split()))


def test_a_leak_is_a_corner_beyond_two_of_the_other_sides_squares():
    state = rules.set_up("d5,e5 f6,f7,f8", "e6,d6")
    assert geography.leaks(state, 1) == squares("f5")
    assert geography.leaks(state, 0) == 0
    assert (
        virtues.of(rules.set_up("d5,e5 f6,f7,f8", "e6,d6", 1), rules.parse("f5,g5,h5")).idea
        == "ways-out"
    )


def test_a_fault_is_named_only_if_its_test_holds():
    state = rules.set_up("b5,c5,d5,e5", "d6,e6")
    moves = "f6,f7,f8,g8", "f4,f5,g4"

    def idea(played, reply):
        better = rules.parse("f4,g4,g5,h4")
        return faults.of(
            Comparison(state, rules.parse(played), better, rules.parse(reply), None, 0)
        ).idea

    assert idea(*moves) == "leaks"
    assert idea("a6,a7,a8,a9", "f5,g5") == "blocks"
    assert idea(moves[0], "c7,c8") == ""


def test_playouts_end_as_games_do_and_repeat():
    state, move = (
        rules.set_up("e9,d10,e10,f10,e11", "j4,i5,j5,i6,h6"),
        rules.parse("g9,g8,h8,i8,g7"),
    )
    outlook = Playouts(state).after(move, 50)
    assert (
        outlook.lead == Playouts(state).after(move, 50).lead == pytest.approx(outlook.owners.sum())
    )
    assert [outlook.owners[parse_cell(name)] for name in ("g7", "e10", "j5")] == [1, 1, -1]


@pytest.mark.full
def test_a_rout_has_several_moments_and_most_have_an_idea():
    *moves, (end, _) = arena.played(GAME, [arena.level(GAME, 1), arena.level(GAME, 4)], 7)
    judged = [measuring.judge(state, move) for state, move in moves if state.turn == 0]
    mistakes = [each for each in judged if each.cost >= MISTAKE]
    assert GAME.margin(end, rules.outcome(end)) < -20
    assert len(mistakes) >= 3
    assert sum(bool(each.fault.idea) for each in mistakes) >= 0.6 * len(mistakes)
    assert all(GAME.coach.describe_fault(each.fault) for each in mistakes)


def test_the_drills_are_many_and_their_right_moves_follow_their_idea():
    drills = drill.shipped()
    assert len({each.start.covered for each in drills}) == len(drills) >= 300
    assert Counter(each.idea for each in drills).keys() == GAME.coach.ideas.keys()
    for each in drills:
        right = [rules.parse(move) for move in each.right.split()]
        assert {*right, rules.parse(each.wrong)} <= set(rules.legal(each.start))
        if test := virtues.TESTS.get(each.idea):
            assert all(test(each.start, each.seat, move) for move in right)


@pytest.mark.full
def test_on_fresh_playouts_the_lessons_and_some_drills_hold():
    taught = [step.exercise for lesson in GAME.coach.lessons.values() for step in lesson.steps]
    pairs = list(zip(drill.shipped(), GAME.coach.drills, strict=True))
    for each in [found for found, choice in pairs if choice in taught] + Random(1).sample(
        drill.shipped(), 8
    ):
        playouts = Playouts(each.start, seed=99)
        best, *others = (playouts.after(rules.parse(m), 150).lead for m in each.right.split()[:4])
        assert playouts.after(rules.parse(each.wrong), 150).lead < best - MISTAKE
        # The margin allows for the noise of so few playouts.
        assert all(lead > best - MISTAKE - 2.5 for lead in others)


@pytest.mark.full
def test_the_command_makes_drills_and_resumes(tmp_path):
    for count in ("1", "2"):
        call_command("drills", str(tmp_path / "drills.jsonl"), "--count", count, stdout=StringIO())
    assert len({each.game for each in drill.read(tmp_path / "drills.jsonl")}) == 2


def test_a_hint_gives_its_idea_and_then_its_move(guest):
    chair = guest.create(opponent="computer")
    chair.does("hint")
    chair.does("hint")
    let_computer_think(chair)
    assert "Press again for the move." in chair.page
    assert chair.match.hint not in chair.page
    chair.does("hint")
    assert f'data-hint="{chair.match.hint}"' in chair.page
