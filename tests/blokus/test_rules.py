import pytest

from blokus import rules
from blokus.rules.pieces import ORIENTATIONS, SQUARES_PER_PLAYER
from gameportal.core.rules import ActionError, Outcome, states


def after(*moves, setup=None):
    return list(states(rules, setup or {}, moves))[-1]


def test_the_set_of_pieces():
    assert (len(rules.PIECES), len(ORIENTATIONS), SQUARES_PER_PLAYER) == (21, 91, 89)


@pytest.mark.parametrize(("first", "second"), [("e10", "j5"), ("j5", "e10")])
def test_violet_takes_either_start_point_and_orange_the_other(first, second):
    assert rules.scores(after(first, second)) == (88, 88)


@pytest.mark.parametrize(
    ("moves", "code"),
    [
        (["a1"], "start"),
        (["e10", "e10"], "overlap"),
        (["e10", "j5", "f11"], "used"),
        (["e10", "j5", "f10,g10"], "edge"),
        (["e10", "j5", "a1,a2"], "corner"),
        (["e10,e12"], "no_such_piece"),
        (["e10,e10"], "no_such_piece"),
        (["n1,a2"], "no_such_piece"),
        (["o1"], "no_such_square"),
        (["a15"], "no_such_square"),
        (["e\u0661\u0660"], "no_such_square"),
        ([""], "no_such_square"),
    ],
)
def test_a_refusal_names_its_cause(moves, code):
    with pytest.raises(ActionError) as refusal:
        after(*moves)
    assert refusal.value.code == code


def test_a_move_is_read_in_any_order_and_case_and_written_in_one():
    assert rules.notate(rules.parse("E10, f9,e9 ,d9,e8")) == "e8,d9,e9,f9,e10"


def test_a_player_with_no_move_is_passed():
    state = after("c3,c4", setup={"placed": [[1, "a1"], [0, "b2"]]})
    assert (state.turn, state.passed) == (rules.VIOLET, rules.ORANGE)


def test_equal_squares_are_a_draw():
    assert rules.outcome(rules.State(covered=(1, 4), turn=None)) == Outcome(None, "squares")
