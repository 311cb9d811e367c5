"""What holds for every game's files."""

import datetime
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gameportal.core.decoding import decode, tidy
from gameportal.core.records import DECLARED_DRAWS, DECLARED_WINS, MAX_RECORD_BYTES, RecordError
from gameportal.core.rules import Outcome
from gameportal.matches import archive
from tests.support.damage import check_sentence, damaged
from tests.support.games import random_game

NAMES = st.text(st.sampled_from('abÑé李[]\\():;{}"<&=🎲'), max_size=12)
DECLARED = [Outcome(1, why) for why in DECLARED_WINS] + [
    Outcome(None, why) for why in DECLARED_DRAWS
]
SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-32": lambda text: text.encode("utf-32"),
    "latin-1": lambda text: text.encode("latin-1"),
    "title": lambda text: f"Club final (round 2) ;-)\n\n{text}".encode(),
    "blank lines": lambda text: text.replace("\n", "\n\n").encode(),
    "stray spaces": lambda text: ("  " + text.replace("\n", " \t\n ")).encode(),
    "no-break spaces": lambda text: text.replace("\n", "\u00a0\n").encode(),
}


def read(data):
    return archive.read(decode(data))[1]


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    seed=st.integers(0, 9999),
    length=st.sampled_from([0, 1, 7, 10_000]),
    players=st.tuples(NAMES, NAMES),
    date=st.none() | st.dates(datetime.date(1990, 1, 1)),
    declared=st.none() | st.sampled_from(DECLARED),
)
def test_export_then_import_is_the_identity(game, seed, length, players, date, declared):
    record, _ = random_game(game.rules, seed, length)
    record = replace(record, players=players, date=date, result=record.result or declared)
    assert archive.read(decode(game.records.write(record).encode())) == (game, [record])


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(game, way):
    record = replace(random_game(game.rules, 5)[0], players=("Begoña", "José"))
    assert read(SAVED_AS[way](game.records.write(record))) == [record]


def test_upper_case_reads_like_lower(game):
    record = replace(random_game(game.rules, 5)[0], players=("ANA", "BETO"))
    assert read(game.records.write(record).upper().encode()) == [record]


def test_several_games_in_a_file(game):
    records = [random_game(game.rules, seed, 6)[0] for seed in range(3)]
    assert read("".join(map(game.records.write, records)).encode()) == records


def test_pasted_text_reads_like_a_file(game):
    record = replace(random_game(game.rules, 5)[0], players=("Begoña", "性能"))
    pasted = game.records.write(record).replace("\n", "\u00a0\r\n")
    assert archive.read(tidy(pasted)) == (game, [record])


@pytest.mark.parametrize("length", [1, 10_000])
def test_our_own_export_needs_no_note(game, length):
    record, _ = random_game(game.rules, 3, length)
    record = replace(record, date=datetime.date(2020, 1, 2), result=record.result or DECLARED[0])
    (again,) = read(game.records.write(record).encode())
    assert (again.notes, again.is_annotated) == ((), False)


def test_replay_takes_far_more_than_an_upload(game, tmp_path):
    text = game.records.write(random_game(game.rules, 1, 2)[0])
    data = (text * 2000 + "\n" * MAX_RECORD_BYTES).encode()
    (tmp_path / "book").write_bytes(data)
    output = StringIO()
    call_command("replay", tmp_path / "book", stdout=output)
    assert output.getvalue().count(" against ") == 2000
    with pytest.raises(RecordError, match="larger than 1000 KB"):
        read(data)
    (tmp_path / "book").write_bytes(data + b"\n" * 20_000_000)
    with pytest.raises(CommandError, match="larger than 20000 KB"):
        call_command("replay", tmp_path / "book")


def test_a_mutated_record_gives_a_game_or_a_clear_error(game):
    clean, refused = game.records.write(random_game(game.rules, 2, 25)[0]).encode(), 0
    for data in damaged(clean, 1000):
        try:
            found, records = archive.read(decode(data))
        except RecordError as error:
            check_sentence(error.text)
            refused += 1
            continue
        for record in records:
            assert read(found.records.write(record).encode())[0].actions == record.actions
            for note in record.notes:
                check_sentence(note)
    assert refused > 300


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "empty"),
        (b"PK\3\4\1\2", "not_text"),
        (b"Dear diary", "unknown_format"),
        (b"x" * (MAX_RECORD_BYTES + 1), "too_large"),
        (b"(;GM[Blokus Duo]" + b"(;C[]" * 201, "too_deep"),
        (b'{"format": ' + b"[" * 100_000, "too_deep"),
        (b"(;GM[Blokus Duo])" * 101, "too_many_games"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_refused(data, code):
    with pytest.raises(RecordError) as refusal:
        read(data)
    assert refusal.value.code == code
