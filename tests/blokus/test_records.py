import datetime
from dataclasses import replace

import pytest

from blokus import records, rules
from blokus.records.codes import read_code
from gameportal.core.decoding import decode, tidy
from gameportal.core.records import CALLED_OFF, Record, RecordError
from gameportal.core.rules import Outcome
from tests.support.damage import check_sentence, damaged
from tests.support.games import random_game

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
        ("(;GM[Blokus Duo];B[e10,])", r"Move 1 \(e10,\): A square is missing"),
        ("55a0/0000/66b0", r"Move 2 \(0000\): It is orange’s turn: a player who can move"),
        ("55a0/aaa0/11j0", r"Move 3 \(11j0\): It sticks out"),
        ("55a0/aaa0/66z0", r"Move 3 \(66z0\): A code is"),
    ],
)
def test_a_refusal_names_the_move_and_the_cause(text, message):
    with pytest.raises(RecordError, match=message):
        records.read(text)


def test_damaged_codes_give_a_game_or_a_clear_error():
    refusals = []
    for data in damaged(b"Final\n66t0/9Ao2\nPlayer 0:88a0\n", 500):
        try:
            records.read(decode(data))
        except RecordError as error:
            refusals.append(error.text)
    assert len(refusals) > 100
    for text in refusals:
        check_sentence(text)


def declaring(charset, name):
    return f"(;GM[Blokus Duo]CA[{charset}]PB[{name}];B[e10];W[j5])"


@pytest.mark.parametrize(
    ("charset", "name", "saved_as"),
    [
        ("EUC_JP", "山田", "euc_jp"),
        ("ShiftJIS", "山田", "cp932"),
        ("MS936", "王小明", "gbk"),
        ("GB-2312", "王𠀀", "gb18030"),
        ("MS949", "김철수", "cp949"),
        ("CP-1251", "Иван", "cp1251"),
        ("ISO8859_2", "Łukasz", "iso8859_2"),
        ("MacRoman", "Muñoz", "mac_roman"),
        ("IBM850", "Muñoz", "cp850"),
        ("Shift_JIS", "性能", "shift_jis"),  # Its last byte is a backslash.
        ("sjis", "髙ゾ", "cp932"),
        ("Big5", "成功", "big5"),
        ("GB2312", "谢", "gbk"),  # Also valid UTF-8.
        ("EUC-KR", "이창호", "euc_kr"),
        ("cp932", "髙ゾ", "cp932"),
        ("ISO-8859-1", "“Muñoz”", "cp1252"),
        ("UTF-8", "Muñoz", "cp1252"),
        ("UTF-16", "Muñoz", "utf-8"),
        ("windows-1251", "Иван", "cp1251"),
        ("ISO-8859-2", "Łukasz", "iso8859_2"),
        ("Shift_JIS", "性能", "utf-8"),
        ("Shift_JIS", "José", "utf-8-sig"),
        ("Shift_JIS", "性能", "utf-16"),
        ("ISO-8859-1", "José", "utf-8"),
    ],
)
def test_the_declared_character_set_is_obeyed_unless_an_editor_changed_it(charset, name, saved_as):
    text = declaring(charset, name)
    for record in one(decode(text.encode(saved_as))), one(tidy(text)):
        assert (record.players[0], record.actions, record.notes) == (name, ("e10", "j5"), ())


@pytest.mark.parametrize(
    "games",
    [
        [("EUC-JP", "é", "latin-1")],
        [("ISO-2022-JP", "性能", "iso2022_jp")],
        [("UTF-8", "Ana", "utf-16-be")],
        [("UTF-8", "Ana", "utf-16-le")],
        [("Shift_JIS", "性能", "sjis"), ("KOI8-R", "Иван", "koi8_r")],
        [("KOI8-R", "Иван", "koi8_r"), ("UTF-8", "Íñigo", "utf-8")],
        [("UTF-8", "Muñoz", "cp1252"), ("UTF-8", "Íñigo", "utf-8")],
        [("UTF-8", "Muñoz", "cp1252"), ("UTF-8", "Müller", "utf-8")],
        [("UTF-8", "Muñoz", "cp1252"), ("UTF-8", "Иван", "utf-8")],
        [("Klingon", "Иван", "cp1251")],
    ],
)
def test_what_would_be_garbled_is_refused(games):
    data = b"".join(declaring(label, name).encode(saved_as) for label, name, saved_as in games)
    with pytest.raises(RecordError, match="Save it as UTF-8"):
        decode(data)


def test_a_name_cannot_declare_a_character_set():
    record = Record({}, (), ("José;CA[sjis", "Ana"))
    assert one(decode(records.write(record).encode())) == record


def test_details_are_read_from_any_node():
    record = one("(;GM[Blokus Duo]PB[];PB[Ana]PW[Beto]DT[2020-01-02];B[e10]RE[B+T])")
    expected = Record({}, ("e10",), ("Ana", "Beto"), datetime.date(2020, 1, 2), Outcome(0, "time"))
    assert (record, record.notes) == (expected, ())


@pytest.mark.parametrize(
    ("rest", "note", "is_annotated"),
    [
        (";B[e10]C[Small]", "Comments were left out.", True),
        (";B[e10]DO[]", "Marks for good and bad moves were left out.", True),
        ("(;B[e10])(;B[e9,e10])", "side variations were left out.", True),
        (f"EV[{'x' * 61}]", f"A long name was cut to “{'x' * 60}”.", False),
        ("PC[Lima];B[e10]BL[30]", "These details were left out: PC, BL.", False),
        ("PB[Ana];PB[Eva]", "Only one of several values was read for: PB.", False),
        (f"PW[{'x' * 41}]", f"A long name was cut to “{'x' * 40}”.", False),
        ("DT[2020-01-02,03]", "The date “2020-01-02,03” was read as 2020-01-02.", False),
        ("DT[May]", "The date “May” was left out", False),
        ("RE[B+3]", "The result “B+3” was left out", False),
        ("GPEND[rain]", "The ending “rain” was left out.", False),
        ("CA[punycode]", "The character set “punycode” is unknown", False),
        ("AE[a1]", "takes off a1, which is not on the board.", False),
        (";B[e10];PL[B]", "The player to move (PL) was overruled", False),
        (") Well played (", "Text after the game was left out, from “Well played ()”.", False),
    ],
)
def test_what_is_left_out_is_said(rest, note, is_annotated):
    record = one(decode(f"(;GM[Blokus Duo]FF[4]AP[Pentobi:31]{rest})".encode()))
    (said,) = record.notes
    assert note in str(said)
    assert record.is_annotated == is_annotated


def test_a_result_that_the_moves_contradict_is_overruled_aloud():
    record, _ = random_game(rules, 1)
    text = records.write(record)
    true = text.partition("RE[")[2].partition("]")[0]
    for false in "WB"[record.result.winner] + true[1:], true + "0", true[:2] + "R", "0":
        again = one(text.replace(f"RE[{true}]", f"RE[{false}]"))
        assert again == record
        assert list(map(str, again.notes)) == [
            f"The result “{false}” was overruled: the moves give “{true}”."
        ]


def test_every_line_without_codes_is_counted():
    (note,) = one("Title\n55a0\nwho knows\naaa0\nthe end\n").notes
    assert str(note) == "2 lines hold no moves and were left out, starting with line 3."


@pytest.mark.parametrize("why", CALLED_OFF)
def test_a_match_that_was_called_off_comes_back_so(why):
    record = replace(random_game(rules, 1, 1)[0], called_off=why)
    again = one(records.write(record))
    assert (again, again.notes) == (record, ())


@pytest.mark.parametrize(
    "text",
    [
        "e8,d9,e9,f9,e10 h4,j4,h5,i5,j5",
        "My game\r\n1. E8 D9 E9 F9 E10\r\n2. H4 J4 H5 I5 J5\r\n",
        "violet: e8, d9, e9, f9, e10\norange: h4, j4, h5, i5, j5",
        "e8,d9,e9,f9,e10 which is how I like to begin a game\nh4,j4,h5,i5,j5",
        "play b e8,d9,e9,f9,e10\nplay w h4,j4,h5,i5,j5",
        '"e8,d9,e9,f9,e10";"h4,j4,h5,i5,j5"',
    ],
)
def test_a_plain_list_of_squares(text):
    assert records.claims(text)
    assert one(text).actions == OPENING


def test_a_list_of_squares_names_its_bad_move_and_the_lines_left_out():
    with pytest.raises(RecordError, match=r"2.*z5"):
        records.read("e10\nz5")
    assert "Line 2" in str(one("e10\nand then it went wrong\nj5").notes[0])
    assert not records.claims("We met in room b12 last week.")
