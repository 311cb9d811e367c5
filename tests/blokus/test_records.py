import pytest

from blokus import records, rules
from blokus.records.codes import read_code
from gameportal.core.records import Record, RecordError
from gameportal.core.rules import Outcome

OPENING = ("e8,d9,e9,f9,e10", "h4,j4,h5,i5,j5")


def one(text):
    (record,) = records.read(text)
    return record


def test_the_old_move_format_with_comments_and_variations():
    record = one(
        "(;GM[Blokus Duo]C[a comment (with \\] in it)];B[e8][d9][e9][f9][e10]"
        "(;W[h4][j4][h5][i5][j5]C[main])(;W[j5]))"
    )
    assert record.actions == OPENING
    assert "side variations were left out" in str(record.notes[0])


def test_a_set_up_position_survives_export():
    record = one("(;GM[Blokus Duo]AB[e10][f9,g9]AW[j5]PL[W];W[i6,i7])")
    assert record.setup == {"placed": [[0, "e10"], [0, "f9,g9"], [1, "j5"]], "turn": 1}
    assert one(records.write(record)) == record


def test_a_game_from_j5_is_written_upside_down_for_pentobi():
    record = Record({}, ("j5,k5", "e10"))
    text = records.write(record)
    assert ";B[d10,e10]\n;W[j5]" in text
    assert one(text) == record


def test_names_are_escaped():
    text = records.write(Record({}, (), ("[Ana]\\", "Íñigo")))
    assert "PB[[Ana\\]\\\\]PW[Íñigo]" in text


def test_a_declared_result():
    assert one("(;GM[Blokus Duo]RE[W+Resign];B[e10])").result == Outcome(1, "resigned")


@pytest.mark.parametrize(
    ("code", "move"),
    [("66t0", "f8,e9,f9,g9,e10"), ("55a0", "e10"), ("AAb2", "i5,j5"), ("55d1", "d10,e10,e11")],
)
def test_four_character_codes(code, move):
    assert rules.notate(read_code(code)) == move


@pytest.mark.parametrize(
    "text",
    ["55a0/aaa0/66b0", "55A0 AAA0 66B0\n", "Final\nPlayer 0:55a0\nPlayer 1:aaa0\nPlayer 0:66b0\n"],
)
def test_each_way_of_listing_codes(text):
    assert one(text).actions == ("e10", "j5", "f8,f9")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(;GM[Blokus Trigon];1[a1])", "a game of “Blokus Trigon”"),
        ("(;GM[1];B[dd])", "a game of “Go”"),
        ("(;GM[Blokus Duo];B[e10];B[f9,g9])", r"Move 2 \(f9,g9\): It is orange’s turn"),
        ("(;GM[Blokus Duo];B[e10];W[a1])", r"Move 2 \(a1\): A first piece must cover"),
        ("(;GM[Blokus Duo];B[e10];W[j5", "ends in the middle"),
        ("(;GM[Blokus Duo]AB[a1]AW[a1])", "Set-up piece a1: It overlaps"),
        ("55a0/0000/66b0", r"Move 2 \(0000\): It is orange’s turn: a player who can move"),
        ("55a0/aaa0/11j0", r"Move 3 \(11j0\): It sticks out"),
        ("55a0/aaa0/66z0", r"Move 3 \(66z0\): A code is"),
    ],
)
def test_a_refusal_names_the_move_and_the_cause(text, message):
    with pytest.raises(RecordError, match=message):
        records.read(text)
