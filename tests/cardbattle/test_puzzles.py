import re
from itertools import permutations
from random import Random

import pytest
from django.core.management import call_command

from cardbattle import rules
from cardbattle.coach import proof, puzzle
from cardbattle.coach.choices import distinct
from cardbattle.coach.exercise import SureTurn
from cardbattle.coach.lessons import table
from cardbattle.coach.proof import Goal, Proof
from cardbattle.rules import Card, Fighter
from cardbattle.rules.secrecy import unseen
from gameportal.games import GAMES
from tests.support.games import solution

PUZZLES = GAMES["cardbattle"].coach.puzzles


def can_win(state, seat):
    """In this turn, by nothing but the rules, with every card known."""
    if state.outcome:
        return state.outcome.winner == seat
    actions = [action for action in distinct(state) if action != rules.EndTurn()]
    return any(can_win(rules.apply(state, action), seat) for action in actions)


def with_hidden(state, seat, cards):
    """The seat's face-down cards are the first of these, and its hand the rest."""
    cards, side = list(cards), state.sides[seat]
    zone = tuple(f._replace(card=cards.pop(0)) if f and not f.face_up else f for f in side.zone)
    sides = list(state.sides)
    sides[seat] = side._replace(zone=zone, hand=tuple(cards))
    return state._replace(sides=tuple(sides))


def test_there_are_many_of_both_kinds_and_each_grade():
    assert len({each.start for each in PUZZLES}) == len(PUZZLES) >= 200
    assert {(each.goal, each.level) for each in PUZZLES} >= {(g, n) for g in Goal for n in (3, 5)}


@pytest.mark.full
def test_each_solution_holds_in_other_deals_that_fit():
    rng = Random(1)
    for exercise in PUZZLES:
        other = 1 - exercise.seat
        cards = unseen(rules.view(exercise.start, exercise.seat).sides[other])
        hidden = sum(not f.face_up for f in exercise.start.sides[other].zone if f)
        start = with_hidden(exercise.start, other, rng.sample(cards, hidden + 2))
        again = SureTurn(start, exercise.goal)
        end = again.play(solution(again), None).state
        assert end.outcome.winner == again.seat if end.outcome else not can_win(end, other)
        assert end.outcome or exercise.goal == Goal.SURVIVE


@pytest.mark.parametrize(
    ("barriers", "own", "enemy"),
    [
        (1, "5D/d 6H/d", "KC"),
        (1, "5D/d", "KC"),
        (2, "KH", "2C"),
        (1, "KH/d", "2C 3C 4C"),
        (2, "KH/d 2C", "3S/?"),
    ],
)
def test_the_danger_of_the_next_turn_is_that_of_the_worst_deal(barriers, own, enemy):
    state = table((barriers, 5), own, enemy)
    view, hidden = rules.view(state, 0), enemy.count("?")
    ended = rules.apply(state, rules.EndTurn())
    deals = permutations(unseen(view.sides[1]), hidden + 1)
    assert proof.may_lose_next_turn(view) == any(
        can_win(with_hidden(ended, 1, d), 1) for d in deals
    )


def test_a_gamble_is_refused_even_if_it_would_have_worked():
    state = table((5, 1), "QH 2H", "3H/?")
    assert can_win(state, 0)
    assert not Proof(Goal.WIN).can_reach(rules.view(state, 0))
    course = SureTurn(table((5, 1), "KH", "2H/? 9H"), Goal.WIN).play(["attack 1 1"], None)
    assert (course.standing, course.state.sides[1].zone[0]) == (
        "failed",
        Fighter(Card(2, "H"), False, False),
    )


def test_a_page_shows_no_hidden_card_and_the_streak_covers_both_games(guest):
    for number, exercise in list(enumerate(PUZZLES, 1))[:6]:
        own, enemy = (exercise.start.sides[seat] for seat in (exercise.seat, 1 - exercise.seat))
        seen = [
            *own.hand,
            *(f.card for f in own.zone if f),
            *(f.card for f in enemy.zone if f and f.face_up),
        ]
        shown = re.findall(r'data-card="(\w+)"', guest.read(f"/cardbattle/puzzles/{number}/"))
        assert sorted(shown) == sorted(card.code for card in seen)
    assert guest.solves("/cardbattle/puzzles/1/", PUZZLES[0]).context["streak"] == 1
    assert guest.get("/blokus/puzzles/1/").context["streak"] == 1
    assert guest.get("/cardbattle/puzzles/daily/").url in guest.read("/")


def test_the_command_makes_the_shipped_puzzles(capsys):
    call_command("cardpuzzles", "--count", "2")
    assert capsys.readouterr().out == "".join(each.as_line() for each in puzzle.shipped()[:2])
