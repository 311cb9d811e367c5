import hashlib
import json
from dataclasses import replace

import pytest

from cardbattle import records, rules
from gameportal.core.decoding import decode
from gameportal.core.records import CALLED_OFF, RecordError
from tests.support.games import random_game


@pytest.fixture
def fields():
    return json.loads(records.write(random_game(rules, 1, 4)[0]))


def test_the_seal_shown_from_the_start_is_checked_by_the_record(ana, beto):
    first, second = ana.versus(beto, "cardbattle")
    page = second.page
    first.does("resign")
    fields = json.loads(beto.read(f"/m/{first.code}/record/"))
    sealed = ":".join([fields["salt"], *map(",".join, fields["decks"])])
    assert fields["seal"] == hashlib.sha256(sealed.encode()).hexdigest()
    assert fields["seal"] in page
    assert fields["salt"] not in page


def test_a_changed_deal_breaks_the_seal(fields):
    deck = fields["decks"][0]
    deck[-1], deck[-2] = deck[-2], deck[-1]
    with pytest.raises(RecordError, match="the deal was changed"):
        records.read(json.dumps(fields))


def test_unknown_keys_are_ignored(fields):
    assert records.read(json.dumps(fields | {"club": {"x": 1}})) == records.read(json.dumps(fields))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": "cardbattle/2"}, "Only “cardbattle/1” can be read"),
        ({"decks": [["AC"] * 52] * 2}, "Deck 1 must hold each card once, but holds AC 52 times"),
        ({"decks": [["1X"], []]}, "Deck 1: “1X” is not a card"),
        ({"actions": ["end", "barrier 1"]}, r"Move 2 \(barrier 1\): You have no card in that slot"),
        ({"format": None}, "does not name its “format”"),
        ({"decks": [[" "], []]}, "Deck 1 has a blank card"),
        ({"decks": [["AC"] * 999, []]}, "Deck 1 has 999 cards"),
        ({"actions": [""]}, "Move 1: That is not an action"),
        ({"actions": ["switch \ud800"]}, "“\ufffd” is not a slot"),
        ({"actions": "end"}, "“actions” must be a list"),
    ],
)
def test_a_refusal_names_its_cause(fields, change, message):
    with pytest.raises(RecordError, match=message):
        records.read(json.dumps(fields | change))


@pytest.mark.parametrize(
    ("change", "note"),
    [
        ({"site": "Lima", "table": 2}, "These details were left out: site, table."),
        ({"date": "25/12/2026"}, "The date “25/12/2026” was left out"),
        ({"date": 2026}, "The date “2026” was left out"),
        ({"date": "2026-12-25T10:00"}, "The date “2026-12-25T10:00” was read as 2026-12-25."),
        ({"result": {"winner": 0, "reason": "barriers"}}, "The result “0, barriers” was left out"),
        ({"result": "1-0"}, "The result “1-0” was left out"),
        ({"players": ["a", "b", "c"]}, "Only the first two players were read."),
        ({"players": ["x" * 41]}, "A long name was cut"),
        ({"salt": "pepper", "seal": None}, "The salt was left out"),
        ({"FORMAT": "cardbattle/1"}, "Only one of several values was read for: format."),
        ({"ending": "rain"}, "The ending “rain” was left out."),
    ],
)
def test_what_is_left_out_is_said(fields, change, note):
    (record,) = records.read(json.dumps(fields | change))
    (said,) = record.notes
    assert note in str(said)


def test_text_after_a_game_is_noted_but_a_list_of_games_is_not(fields):
    first, second = records.read(json.dumps([fields, fields], indent=1) + " Good game")
    assert first.notes == ()
    assert "from “Good game”" in str(second.notes[0])


def test_a_result_that_the_moves_contradict_is_overruled_aloud():
    record, _ = random_game(rules, 1)
    winner, reason = record.result.winner, record.result.reason
    false = replace(record, result=replace(record.result, winner=1 - winner))
    (again,) = records.read(records.write(false))
    assert again == record
    assert list(map(str, again.notes)) == [
        f"The result “{1 - winner}, {reason}” was overruled: the moves give “{winner}, {reason}”."
    ]


@pytest.mark.parametrize("why", CALLED_OFF)
def test_a_match_that_was_called_off_comes_back_so(why):
    record = replace(random_game(rules, 1, 1)[0], called_off=why)
    (again,) = records.read(records.write(record))
    assert (again, again.notes) == (record, ())


def test_a_name_cannot_declare_a_character_set():
    record = replace(random_game(rules, 1, 1)[0], players=("(;CA[big5]", "José"))
    assert records.read(decode(records.write(record).encode())) == [record]
