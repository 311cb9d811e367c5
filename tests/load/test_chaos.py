import asyncio

import pytest

from tests.load import chaos


@pytest.mark.full
def test_one_fault_of_each_kind_loses_nothing():
    summary = asyncio.run(chaos.run("hosted", faults=12, seed=1, computer_games=["blokus"]))
    assert summary.count("': 1") == 12


def test_the_audit_notices_each_kind_of_damage():
    stored = {"m": {"actions": ["a", "x"], "replays": False, "rows": 2, "ply": 2, "ending": "time"}}
    assert list(chaos.problems([("m", 0, "a"), ("m", 0, "a"), ("m", 1, "b")], stored)) == [
        "m: move 1 was acknowledged 2 times",
        "m: move 2 was lost",
        "m: its moves do not replay to its snapshot",
        "m: it ended with “time”",
    ]
