"""Waiting, and the ready-made clients, against real servers."""

import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.support.environment import ROOT
from tests.support.processes import eventually
from tests.support.programs import Program
from tests.support.site import MANAGE, Site

EXAMPLE = ROOT / "docs" / "example_bot.py"


@pytest.fixture(scope="module")
def site():
    with Site(GAMEPORTAL_LIMITS="sockets_per_player=30 requests_per_session=9999") as site:
        site.migrate()
        site.serve()
        yield site
        assert "Traceback" not in site.logs


@pytest.fixture(scope="module")
def rival(site):
    return Program.on(site, "Rival")


def challenge(rival, name, game="blokus", **fields):
    return rival.does("matches/", game=game, opponent="user", username=name, **fields)


def is_listed(site, name):
    return site.query(f"SELECT 1 FROM accounts_player WHERE name = '{name}' AND online_until > '9'")


@pytest.mark.full
def test_waits_hold_no_thread_and_end_with_a_change_or_the_token(site, rival):
    bot = Program.on(site, "Patient")
    path, threads = f"me/?after={bot.read('me/')['version']}", site.webs[0].stats.num_threads()
    with ThreadPoolExecutor(31) as pool:
        waits = [pool.submit(bot.get, path) for _ in range(31)]
        (refused,) = eventually(lambda: [wait for wait in waits if wait.done()])
        assert refused.result().json()["code"] == "too_many_waits"
        waits.remove(refused)
        eventually(lambda: is_listed(site, "Patient"))
        assert site.webs[0].stats.num_threads() < threads + 10
        assert not any(wait.done() for wait in waits)
        code = challenge(rival, "Patient")["id"]
        assert {wait.result(10).json()["challenges"][0]["id"] for wait in waits} == {code}

        version = bot.does(f"matches/{code}/join/")["version"]
        cut_off = pool.submit(bot.get, f"matches/{code}/?after={version}")
        watching = pool.submit(Program(None, site.url).read, f"matches/{code}/?after={version}")
        eventually(lambda: site.query("SELECT 1 FROM gameportal_seat WHERE present_until > '9'"))
        site.manage("addbot", "Patient", "--revoke")
        assert cut_off.result(10).status_code == 401
        rival.does(f"matches/{code}/resign/")
        assert watching.result(10)["status"] == "over"


@pytest.mark.full
def test_a_wait_ends_by_itself_and_crosses_processes(hosted):
    first, second = (Program.on(hosted, name) for name in ("First", "Second"))
    second = Program(second.token, hosted.webs[1].url)
    me = second.read("me/")
    assert second.read(f"me/?after={me['version']}") == me
    with second.runs(hosted, "example", [sys.executable, EXAMPLE, second.url]):
        assert first.plays_on(challenge(first, "Second"), Random(1))["ending"] == "squares"
    assert "Traceback" not in hosted.logs


@pytest.mark.full
def test_the_example_plays_both_games(site, rival):
    assert len(EXAMPLE.read_text().splitlines()) < 60
    command = [sys.executable, "-S", EXAMPLE, site.url]
    with Program.on(site, "Example").runs(site, "example", command):
        for game in ("blokus", "cardbattle"):
            match = rival.plays_on(challenge(rival, "Example", game), Random(2))
            assert match["ending"] in ("squares", "barriers", "deck", "stalled")
        match = challenge(rival, "Example", casual=True)
        path = f"matches/{match['id']}/"
        eventually(lambda: rival.read(path)["status"] == "playing")
        rival.does(path + "act/", action="e10", ply=0)
        eventually(lambda: rival.read(path)["ply"] == 2)
        for kind, ply in (("draw", 2), ("takeback", 0)):
            rival.does(f"{path}{kind}/offer/")
            eventually(lambda: rival.read(path)["offer"] is None)
            assert rival.read(path)["ply"] == ply


@pytest.mark.full
def test_the_bridge_turns_the_board_and_outlives_its_engine(site, rival, tmp_path):
    faults = tmp_path / "faults"
    faults.write_text("crash\n\nhang\n\ncheat\n")
    engine = shlex.join([sys.executable, str(ROOT / "tests/api/odd_engine.py"), str(faults)])
    site.environment["PYTHONPATH"] = str(ROOT)
    with Program.on(site, "Odd").bridges(site, engine, "--timeout", "2") as bridge:
        assert rival.plays_on(challenge(rival, "Odd", "cardbattle"), None)["ending"] == "declined"
        match = challenge(rival, "Odd")
        path = f"matches/{match['id']}/"
        rival.read(f"{path}?after={match['version']}")
        match = rival.does(path + "act/", action="j5", ply=0)
        assert rival.plays_on(match, Random(3))["ending"] == "squares"
        for fault in ("cheat\n" * 3, "resign"):
            faults.write_text(fault)
            assert rival.plays_on(challenge(rival, "Odd", seat=1), None)["ending"] == "resigned"
        site.manage("addbot", "Odd", "--revoke")
        assert bridge.popen.wait(10) == 1
    for words in ("stopped before", "did not answer “genmove w” in 2 s", "is illegal", "revoked"):
        assert words in bridge.log.read_text()
    assert "Traceback" not in bridge.log.read_text()


@pytest.mark.full
def test_the_bridge_plays_with_our_engine_across_a_kill_of_the_site(site, rival):
    engine = shlex.join([*MANAGE, "gtp", "--level", "1"])
    with Program.on(site, "Ours").bridges(site, engine) as bridge:
        eventually(lambda: is_listed(site, "Ours"), 180)
        match = rival.plays_on(challenge(rival, "Ours", clock="600+5"), Random(4), until_ply=7)
        site.webs[0].kill()
        eventually(lambda: "does not answer" in bridge.log.read_text())
        site.webs[0].start()
        assert rival.plays_on(match, Random(4))["ending"] == "squares"


@pytest.mark.full
def test_schemathesis_finds_no_error_or_departure(site, rival, tmp_path):
    bot = Program.on(site, "Fuzzed")
    code = challenge(rival, "Fuzzed", "cardbattle")["id"]
    bot.does(f"matches/{code}/join/")
    # Left alone, it would name no match that exists.
    (tmp_path / "schemathesis.toml").write_text(
        f'[dictionaries.ids]\nvalues = ["{code}"]\n'
        '[parameters]\n"path.id" = { dictionary = "ids", probability = 0.7 }\n'
    )
    checks = (
        "not_a_server_error,status_code_conformance,content_type_conformance,"
        "response_headers_conformance,response_schema_conformance,ignored_auth"
    )
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{site.url}/api/openapi.json"]
    command += ["-H", f"Authorization: Bearer {bot.token}", "--checks", checks]
    command += ["--seed", "1", "--max-examples", "20", "--phases", "examples,coverage,fuzzing"]
    hooks = ROOT / "tests" / "api" / "fuzzing_hooks.py"
    environment = site.environment | {"no_proxy": "*", "SCHEMATHESIS_HOOKS": str(hooks)}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr
