import os
import select
import socket
import subprocess
import sys
import sysconfig
from contextlib import ExitStack

import psutil
import pytest

from gameportal.core import home
from tests.support.environment import ROOT
from tests.support.processes import Process, eventually, free_port
from tests.support.site import Site
from tests.support.wire import frame_with


@pytest.mark.full
def test_run_keeps_a_worker_alive_and_stops_cleanly(visit):
    with Site() as site:
        web = site.serve(command="run")
        visitor = visit(web)
        (first,) = eventually(web.stats.children)
        first.kill()
        seat = visitor.create("cardbattle", opponent="computer", seat=1)
        assert frame_with(visitor.socket(seat), 'data-ply="1"')
        visitor.get("/accounts/password/reset/key/1-a-secret/x")
        (second,) = web.stats.children()
        assert web.stop() == 0
        assert not second.is_running()
        assert "Traceback" not in site.logs
        assert "a-secret" not in site.logs
        assert (site.home / "secret-key").stat().st_mode & 0o077 == 0


@pytest.mark.full
def test_the_worker_does_not_outlive_a_killed_server():
    with Site() as site:
        web = site.serve(command="run")
        (worker,) = eventually(web.stats.children)
        web.kill()
        eventually(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("REDIS_URL", "localhost", "REDIS_URL must start with redis://"),
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1:{port}/x", "check DATABASE_URL"),
        ("DATABASE_URL", "mysql://me:hunter2@127.0.0.1/x", "DATABASE_URL must start with"),
        ("GAMEPORTAL_LIMITS", "speed=1", "GAMEPORTAL_LIMITS has no “speed”"),
        ("GAMEPORTAL_URL", "https://example.org/games/", "GAMEPORTAL_URL may have no path"),
        ("GAMEPORTAL_SIGNUP", "no", "GAMEPORTAL_SIGNUP must be open or closed"),
        ("GAMEPORTAL_HOME", "/dev/null/home", "GAMEPORTAL_HOME cannot be created"),
    ],
)
def test_a_wrong_setting_gives_one_line(name, value, cause):
    with Site(**{name: value.format(port=free_port())}) as site:
        done = site.manage("run", "--port", free_port(), check=False, timeout=60)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, cause in line, "hunter2" in line) == (1, True, False)


def test_a_port_in_use_gives_one_line():
    with Site() as site, socket.create_server(("127.0.0.1", 0)) as taken:
        done = site.manage("run", "--port", taken.getsockname()[1], check=False, timeout=60)
    (line,) = done.stderr.splitlines()
    assert line.endswith("Address already in use.")


def test_replay_needs_no_database_and_no_unicode_terminal(tmp_path):
    (tmp_path / "game").write_text("(;GM[Blokus Duo]PB[Íñigo];B[e10])")
    nowhere = f"postgres://127.0.0.1:{free_port()}/none"
    with Site(DATABASE_URL=nowhere, PYTHONIOENCODING="ascii") as site:
        assert "??igo against Orange" in site.manage("replay", tmp_path / "game").stdout


@pytest.mark.full
def test_installed_from_a_wheel_it_serves_both_games(tmp_path, visit):
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    alone = ["--no-deps", "--no-build-isolation", "--no-index"]
    subprocess.run([*pip, "wheel", *alone, "--wheel-dir", tmp_path, ROOT], check=True)
    target, port = tmp_path / "site", free_port()
    subprocess.run([*pip, "install", *alone, "-t", target, *tmp_path.glob("*.whl")], check=True)
    assert (target / "blokus/engine/weights.npz").exists()
    packages = {path.parent.name for path in ROOT.glob("*/apps.py")}
    assert {path.name for path in target.iterdir() if "." not in path.name} == {"bin", *packages}
    # With -S, no `.pth` file can lead back to the checkout.
    path = os.pathsep.join([str(target), sysconfig.get_path("purelib")])
    with Site(PYTHONPATH=path, DJANGO_SETTINGS_MODULE="gameportal.settings") as site:
        command = [sys.executable, "-S", target / "bin/gameportal", "run", "--port", str(port)]
        with Process(command, tmp_path / "log", port, env=site.environment, cwd=tmp_path) as web:
            web.url = f"http://127.0.0.1:{port}"
            visitor = visit(web)
            assert (target / "gameportal/server/__pycache__").exists()
            for game in ("blokus", "cardbattle"):
                assert visitor.get(f"/static/{game}/board-page.css").status_code == 200
                page = visitor.get(visitor.create(game), headers={"Accept-Language": "es"})
                assert "Esperando a un rival" in page.text


@pytest.mark.full
def test_a_server_stops_in_the_middle_of_a_crowd():
    with Site() as site, ExitStack() as crowd:
        site.migrate()
        web = site.serve()
        lines = [socket.create_connection(("127.0.0.1", web.port)) for _ in range(100)]
        for line in map(crowd.enter_context, lines):
            line.sendall(b"HEAD / HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        assert select.select(lines, [], [], 30)[0]
        assert web.stop() == 0
        assert "Traceback" not in site.logs


def test_the_version_is_ours_and_the_changelog_has_it():
    with Site() as site:
        version = site.manage("--version").stdout.split()[-1]
    assert f'version = "{version}"' in (ROOT / "pyproject.toml").read_text()
    assert f"## {version}" in (ROOT / "CHANGELOG.md").read_text()


def test_a_data_directory_in_linuxs_place_is_used_on_any_system(monkeypatch, tmp_path):
    monkeypatch.delenv("GAMEPORTAL_HOME")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    linuxs = tmp_path / ".local/share/gameportal"
    assert home.data_directory() == linuxs
    monkeypatch.setattr(home, "user_data_path", lambda *_, **__: tmp_path / "Library")
    assert home.data_directory() == tmp_path / "Library"
    linuxs.mkdir(parents=True)
    assert home.data_directory() == linuxs
