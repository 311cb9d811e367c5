import shlex

import pytest

from blokus import rules
from blokus.engine.gtp import Session
from tests.support.site import MANAGE, Site


@pytest.fixture
def ask():
    session = Session(level=3, seconds=None, seed=1, threads=1)
    return lambda *lines: [answer.strip() for answer in session.answers(lines)][-1]


def test_it_knows_the_commands_of_match_tools(ask):
    wanted = (
        "name version protocol_version list_commands known_command set_game clear_board play "
        "genmove reg_genmove undo all_legal loadsgf showboard final_score cputime quit"
    )
    assert set(wanted.split()) <= set(ask("list_commands").split())
    assert ask("7 known_command undo # a comment") == "=7 true"


def test_black_starts_on_e10_only(ask):
    assert len(ask("all_legal b").split()[1:]) == 414
    assert "e10" in ask("reg_genmove b")
    assert ask("play b j5").startswith("?")


@pytest.mark.parametrize(
    "line", ["play b a1", "play x e10", "play b", "undo", "fly", "set_game Trigon", "loadsgf /none"]
)
def test_a_bad_request_is_answered_with_a_question_mark(ask, line):
    assert ask(line).startswith("? ")


def test_undo_and_the_score(ask):
    assert ask("play b e10,f10", "play w j5", "final_score") == "= B+1"
    assert ask("undo", "final_score") == "= B+2"


def test_a_colour_may_play_alone_until_it_must_pass(ask):
    assert ask(*["genmove b"] * 22) == "= pass"


def test_loadsgf_stops_before_a_move(ask, tmp_path):
    (tmp_path / "game").write_text("(;GM[Blokus Duo];B[e10];W[j5,k5];B[f9,g9,h9])")
    assert ask(f"loadsgf {tmp_path}/game 3", "final_score") == "= W+1"


def test_thinking_by_the_clock_gives_a_legal_move():
    (answer,) = Session(level=8, seconds=0.02, seed=1, threads=1).answers(["genmove b"])
    assert rules.parse(answer[2:].strip()) in rules.legal(rules.start({}))


def test_the_arena_plays_two_programs_with_no_database():
    strong, weak = (shlex.join([*MANAGE, "gtp", "--level", n, "--seed", "1"]) for n in "51")
    with Site() as site:
        report = site.manage("arena", strong, weak, "--games", 4).stdout
        assert not list(site.home.glob("*.sqlite3"))
    assert "scored 100.0% ± 0.0%" in report
    assert report.count("as violet") == report.count("as orange") == 2
