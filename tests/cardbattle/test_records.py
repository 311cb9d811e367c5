import hashlib
import json

import pytest

from cardbattle import records, rules
from gameportal.core.records import RecordError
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
        ({"actions": "end"}, "“actions” must be a list"),
    ],
)
def test_a_refusal_names_its_cause(fields, change, message):
    with pytest.raises(RecordError, match=message):
        records.read(json.dumps(fields | change))
