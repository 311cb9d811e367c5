"""The rules against what Pentobi 31 and the original BattleCard reported."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.support.games import oracle, oracle_text


def replay(*arguments):
    output = StringIO()
    call_command("replay", *arguments, stdout=output)
    return output.getvalue()


@pytest.mark.parametrize("slug", ["blokus", "cardbattle"])
def test_replay_reproduces_every_row(slug, tmp_path):
    rows = oracle(slug)
    paths = [tmp_path / f"{number}.txt" for number in range(len(rows))]
    for path, row in zip(paths, rows, strict=True):
        path.write_text(oracle_text(row))
    printed = [json.loads(line) for line in replay(*paths, "--trace").splitlines()]
    assert len(rows) == 24
    assert printed == [position for row in rows for position in row["trace"]]


@pytest.mark.parametrize("slug", ["blokus", "cardbattle"])
def test_replay_names_the_winner(slug, tmp_path):
    for row in oracle(slug):
        (tmp_path / "game").write_text(oracle_text(row))
        lines = replay(tmp_path / "game").strip().splitlines()
        names = lines[0].partition(": ")[2].partition(",")[0].split(" against ")
        verdict = "Draw." if row["winner"] is None else f"{names[row['winner']]} wins."
        assert lines[-1].startswith(verdict)


def test_replay_names_a_bad_move_and_its_cause(tmp_path):
    (tmp_path / "bad").write_text("(;GM[Blokus Duo];B[e10];W[j5];B[f10,g10])")
    with pytest.raises(CommandError, match=r"Move 3 \(f10,g10\): It touches its own colour"):
        replay(tmp_path / "bad")


def test_replay_names_a_missing_file(tmp_path):
    with pytest.raises(CommandError, match="gone: The file cannot be read"):
        replay(tmp_path / "gone")
