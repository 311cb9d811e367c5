"""Reading a file is linear in its size, and bounded. Work is counted, not timed."""

from contextlib import suppress

import pytest

from blokus import rules as blokus
from cardbattle import records as card_records
from cardbattle import rules as cardbattle
from gameportal.core.decoding import decode
from gameportal.core.records import (
    MAX_GAMES_PER_FILE,
    MAX_RECORD_BYTES,
    Record,
    RecordError,
    generous_limits,
)
from gameportal.matches import archive
from tests.support.damage import calls_made
from tests.support.games import random_game

DUO = "(;GM[Blokus Duo]"
PLACED = [(f"A{'BW'[s]}", blokus.notate(p)) for s, p in random_game(blokus, 1)[1][-1].placed]
FULL_BOARD = DUO + "".join(f"{name}[{piece}]" for name, piece in PLACED)
OFF_AND_ON = ";AE[{1}]{0}[{1}]".format(*PLACED[-1])
DEAL = random_game(cardbattle, 1, 0)[0].setup
STALLED = card_records.write(Record(DEAL, ("end",) * 20))

# The start of a file, the part that repeats, its end, and why the largest such file is refused.
REPETITIVE = {
    "set-ups": (FULL_BOARD, OFF_AND_ON, ")", "10000 moves"),
    "passes": (FULL_BOARD, ";B[          ]", ")", "10000 moves"),
    "nodes": (DUO, ";", ")", "150000 nodes"),
    "values": (DUO + "XX", "[]", ")", "150000 nodes"),
    "variations": (DUO, "(;)", ")", "150000 nodes"),
    "escapes": (DUO + "C[", "\\]", "", "ends in the middle"),
    "games": ("", DUO + ")", "", "100 games"),
    "words": ("55a0\n", "a ", "", "50000 words"),
    "lines": ("", "a\n", "55a0", "50000 words"),
    "actions": (STALLED.removesuffix("]}\n"), ',"end"', "]}", "30000 moves"),
    "brackets": ('{"x": [', "[],", "", "JSON is broken"),
    "cards": ('{"format": "cardbattle/1", "decks": [[', '"AC",', '"AC"], []]}', "cards, not 52"),
}


def read(text):
    return archive.read(decode(text.encode()))[1]


def work(text):
    def attempt():
        with suppress(RecordError):
            read(text)

    return calls_made(attempt)


@pytest.mark.parametrize("kind", REPETITIVE)
def test_work_grows_no_faster_than_the_file(kind):
    start, part, end, _ = REPETITIVE[kind]
    with generous_limits():
        work(start + part + end)
        small, large = (work(start + part * count + end) for count in (200, 800))
    assert large <= 4 * small


def test_a_step_of_a_set_up_costs_no_more_on_a_full_board():
    def steps(start):
        return work(start + OFF_AND_ON * 400 + ")") - work(start + OFF_AND_ON * 200 + ")")

    assert steps(FULL_BOARD) < 1.2 * steps(DUO)


@pytest.mark.parametrize("kind", REPETITIVE)
def test_the_largest_file_is_refused_after_bounded_work(kind):
    start, part, end, cause = REPETITIVE[kind]
    text = start + part * ((MAX_RECORD_BYTES - len(start + end)) // len(part)) + end

    def refuse():
        with pytest.raises(RecordError, match=cause):
            read(text)

    assert calls_made(refuse) < 3_000_000


def test_a_file_of_as_many_whole_games_as_allowed_is_within_the_other_limits(game):
    records = [random_game(game.rules, seed)[0] for seed in range(5)]
    longest = max(records, key=lambda record: len(record.actions))
    assert read(game.records.write(longest) * MAX_GAMES_PER_FILE) == [longest] * MAX_GAMES_PER_FILE
