import shlex

import pytest

from blokus import records, rules
from blokus.engine.arena import ArenaError, Game, Logbook, is_stronger
from blokus.engine.gtp import Session
from blokus.engine.gtp_client import split_command
from tests.support.site import MANAGE, Site


@pytest.fixture
def ask():
    session = Session(level=3, seconds=None, seed=1, threads=1)
    return lambda *lines: [answer.strip() for answer in session.answers(lines)][-1]


def test_it_knows_the_commands_of_match_tools(ask):
    wanted = (
        "name version protocol_version list_commands known_command set_game clear_board play "
        "genmove reg_genmove undo all_legal loadsgf savesgf showboard final_score cputime quit"
    )
    assert set(wanted.split()) <= set(ask("list_commands").split())
    assert ask("7 known_command undo # a comment") == "=7 true"


def test_black_starts_on_e10_only(ask):
    assert len(ask("all_legal b").split()[1:]) == 414
    assert "e10" in ask("reg_genmove b")
    assert ask("play b j5").startswith("?")


@pytest.mark.parametrize(
    "line",
    [
        "play b a1",
        "play x e10",
        "play b",
        "undo",
        "fly",
        "set_game Trigon",
        "loadsgf /none",
        "savesgf /none/game",
        "play orange j5",
    ],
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


def test_the_colours_may_be_blue_and_green(ask):
    assert ask("play Blue e10,f10", "play green j5", "final_score") == "= B+1"


@pytest.mark.parametrize(
    "moves", [["b e10", "w j5", "b f9,g9"], ["w j5"], ["b e10", "b f9,g9", "w j5"]]
)
def test_a_saved_game_loads_again_from_a_quoted_path(ask, tmp_path, moves):
    path = f'"{tmp_path}/game #1.blksgf"'
    board = ask(*(f"play {move}" for move in moves), "showboard")
    assert ask(f"savesgf {path} # a comment") == "="
    assert ask("clear_board", f"loadsgf {path}", "showboard") == board


def test_a_turned_game_loads_as_it_is_written(ask, tmp_path):
    text = "(;GM[Blokus Duo]GPTURN[180];B[e10,f10];W[j5])"
    assert records.read(text)[0].actions[1] == "e10"
    (tmp_path / "game").write_text(text)
    board = ask("play b e10,f10", "play w j5", "showboard")
    assert ask(f'loadsgf "{tmp_path}/game"', "showboard") == board


def test_thinking_by_the_clock_gives_a_legal_move():
    (answer,) = Session(level=8, seconds=0.02, seed=1, threads=1).answers(["genmove b"])
    assert rules.parse(answer[2:].strip()) in rules.legal(rules.start({}))


@pytest.mark.full
def test_the_arena_plays_two_programs_with_no_database():
    strong, weak = (shlex.join([*MANAGE, "gtp", "--level", n, "--seed", "1"]) for n in "51")
    with Site() as site:
        match = "arena", strong, weak, "--save", site.home / "match"
        report = site.manage(*match, "--games", 2).stdout + site.manage(*match, "--games", 4).stdout
        games = Logbook(site.home / "match", (strong, weak)).games
        assert not list(site.home.glob("*.sqlite3"))
    assert len({tuple(game.moves) for game in games}) == 4
    assert "in 4 games" in report
    assert "scored 100.0% ± 0.0%" in report
    assert report.count("as violet") == report.count("as orange") == 2


def test_a_saved_match_survives_half_a_line_and_refuses_other_programs(tmp_path):
    Logbook(path := tmp_path / "match", ("mistyped", "b"))
    Logbook(path, ("a", "b")).add(game := Game(True, 1, 3, ["e10"], [0, 0], [1, 0]))
    whole = path.read_text()
    path.write_text(whole + '{"first_had')
    with pytest.raises(ArenaError, match="these two programs"):
        Logbook(path, ("b", "a"))
    assert Logbook(path, ("a", "b")).games == [game]
    assert path.read_text() == whole


@pytest.mark.parametrize("text", ["my notes", "my\nnotes\n", "1\n2\n", '{"mine": 1}\n'])
def test_another_file_is_not_overwritten_with_a_match(tmp_path, text):
    (path := tmp_path / "notes").write_text(text)
    with pytest.raises(ArenaError, match="not a saved match"):
        Logbook(path, ("a", "b"))
    assert path.read_text() == text


def test_the_sequential_test_waits_for_evidence():
    assert is_stronger([], 50) is is_stronger([1, 1, 1, 0], 50) is None
    assert is_stronger([1, 1, 1, 0] * 20, 50) is True
    assert is_stronger([1, 0] * 200, 50) is False


def test_a_windows_path_keeps_its_backslashes():
    command = r'C:\bin\gtp.exe --book "C:\My books\duo"'
    assert split_command(command, windows=True) == [r"C:\bin\gtp.exe", "--book", r"C:\My books\duo"]
    assert split_command(r"my\ gtp #1", windows=False) == ["my gtp", "#1"]
