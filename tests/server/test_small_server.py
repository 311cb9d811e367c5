"""Follows deploy/ on loopback, and breaks a site as its host might."""

import os
import re
import shlex
import shutil
import signal
import socket
import ssl
import sys
from types import SimpleNamespace

import httpx
import pytest

from gameportal.worker import Worker
from tests.support.environment import ROOT
from tests.support.processes import Process, eventually, free_port, program
from tests.support.site import MANAGE, Site
from tests.support.wire import close_code, frame_with

DEPLOY = ROOT / "deploy"
pytestmark = pytest.mark.full


def arguments_of(unit):
    _, *arguments = shlex.split(re.search("ExecStart=(.*)", (DEPLOY / unit).read_text())[1])
    return arguments


def caddy(directory, https, http, upstream):
    site = (DEPLOY / "Caddyfile").read_text().replace(":8000", f":{upstream}")
    site = site.replace("games.example.org {", f"localhost:{https} {{\ntls internal")
    options = f"admin off\nskip_install_trust\ndefault_bind 127.0.0.1\nhttp_port {http}"
    (directory / "Caddyfile").write_text(f"{{\n{options}\nhttps_port {https}\n}}\n{site}")
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(directory))
    return Process([program("caddy"), "run"], directory / "log", https, cwd=directory, env=homes)


def test_the_shipped_files_make_a_site_with_https_and_backups(visit, tmp_path):
    https, http, port = (free_port() for _ in range(3))
    public = SimpleNamespace(url=f"https://localhost:{https}")
    settings = dict(re.findall(r"(?m)^(\w+)=(.*)", (DEPLOY / "gameportal.env").read_text()))
    assert settings.keys() == {"GAMEPORTAL_URL", "GAMEPORTAL_HOME"}
    with Site(GAMEPORTAL_URL=public.url) as site:
        command = [
            str(port) if word == "8000" else word for word in arguments_of("gameportal.service")
        ]
        web = site.launch("web", [*MANAGE, *command], port)
        site.enter_context(caddy(tmp_path, https, http, port))
        eventually(lambda: "certificate obtained" in (tmp_path / "log").read_text())
        tls = ssl.create_default_context(cafile=tmp_path / "caddy/pki/authorities/local/root.crt")
        plain = httpx.get(f"http://localhost:{http}/learn/", trust_env=False)
        assert plain.headers["Location"].startswith("https://localhost")
        ana = visit(public, tls=tls).sign_up()
        seat = ana.create("cardbattle", opponent="computer", seat=1)
        assert frame_with(ana.socket(seat), 'data-ply="1"')
        assert ana.get("/readyz").text == "ok\n"

        backups = tmp_path / "backups"
        backups.mkdir()
        site.manage("backup", backups / "mine.zip")
        for day in range(1, 10):
            shutil.copy(backups / "mine.zip", backups / f"portal-2020-01-0{day}-033000.zip")
        verb, _, *options = arguments_of("gameportal-backup.service")
        site.manage(verb, backups, *options)
        mine, oldest, *_, latest = kept = sorted(backups.iterdir())
        assert (mine.name, oldest.name, len(kept)) == (
            "mine.zip",
            "portal-2020-01-04-033000.zip",
            8,
        )

        later, edition = ana.create(), re.search(r"edition=\w+", ana.get(seat).text)[0]
        assert web.stop() == 0
        site.manage("restore", latest, "--force")
        web.start()
        assert [ana.get(each).status_code for each in (seat, later)] == [200, 404]
        # So an open page reloads, and shows no move that the restore has undone.
        assert close_code(ana.socket(f"/lobby/?{edition}")) == 4426
        assert "Making a new, empty site" in web.log.read_text()


def test_a_backup_deletes_neither_another_sites_nor_one_being_written(tmp_path):
    with Site() as lost, Site(SECRET_KEY="another" * 8) as site:
        lost.migrate()
        site.migrate()
        lost.manage("backup", real := tmp_path / "portal-2020-01-01-033000.zip")
        killed, running = (tmp_path / f"backup-draft-{name}.part" for name in "ab")
        killed.touch()
        running.touch()
        os.utime(killed, (0, 0))
        site.manage("backup", tmp_path, "--keep", 1)
        assert [path.exists() for path in (real, running, killed)] == [True, True, False]
        assert "add --keep" in site.manage("backup", ".", check=False).stderr


def test_the_computer_gets_ready_after_a_failure_to_save_its_engine(db, monkeypatch):
    failures, worker = [OSError(27, "File too large")], Worker()

    def warm_up():
        if failures:
            raise failures.pop()

    monkeypatch.setattr("gameportal.worker.connection", SimpleNamespace(close=lambda: None))
    worker._warm_up(SimpleNamespace(warm_up=warm_up, slug="blokus", title="Blokus Duo"))
    assert (failures, worker.ready) == ([], ["blokus"])


def test_nothing_is_acknowledged_or_backed_up_once_the_directory_is_gone(visit, tmp_path):
    with Site() as site:
        ana = visit(site.up(worker=False).webs[0])
        seat = ana.create(opponent="local")
        socket = ana.socket(seat)
        frame_with(socket, 'data-ply="0"')
        shutil.rmtree(site.home.rename(tmp_path / "gone"), ignore_errors=True)
        socket.send('{"action": "e10", "ply": 0}')
        assert 'data-refusal="unavailable"' in frame_with(socket, 'data-refusal|data-ply="1"')
        assert ana.post(f"{seat}act/", action="e10", ply=0).status_code == 503
        ready = ana.get("/readyz")
        assert (ready.status_code, "file has been removed" in ready.text) == (503, True)
        backup = site.manage("backup", tmp_path / "file", check=False)
        assert (backup.returncode, "does not exist" in backup.stderr) == (1, True)
        assert not site.home.exists()


def test_restore_is_refused_beside_a_worker_and_clears_a_killed_ones_draft(tmp_path):
    with Site() as site:
        site.migrate()
        site.manage("backup", tmp_path / "file")
        worker = site.work()
        eventually(lambda: site.query("SELECT 1 FROM jobs_pulse WHERE name = 'worker'"))
        assert (
            "Stop it first"
            in site.manage("restore", tmp_path / "file", "--force", check=False).stderr
        )
        worker.stop()
        restoring = site.launch("restore", [*MANAGE, "restore", tmp_path / "file", "--force"])
        eventually(lambda: list(site.home.glob("*/draft")))
        restoring.kill()
        site.serve()
        assert not list(site.home.glob("*/draft"))


_KILLED_BEFORE_A_RECORD = """
import os
from django.db.migrations.executor import MigrationExecutor as Executor
from gameportal.cli import main
record = Executor.record_migration
Executor.record_migration = lambda self, step: (
    os.kill(os.getpid(), 9) if step.app_label == "classes" else record(self, step)
)
main()
"""


@pytest.mark.parametrize("vendor", ["sqlite", "postgresql"])
def test_an_upgrade_that_is_killed_resumes_and_names_its_steps(vendor, postgres):
    with Site(**({"DATABASE_URL": postgres.new_database()} if vendor != "sqlite" else {})) as site:
        site.migrate()
        site.manage("migrate", "classes", "zero")
        killed = site.launch("killed", [sys.executable, "-c", _KILLED_BEFORE_A_RECORD, "migrate"])
        assert killed.popen.wait(60) == -signal.SIGKILL
        assert "Applying classes.0001_initial... OK" in site.serve(command="run").log.read_text()
        site.query("DELETE FROM django_migrations WHERE app = 'classes'")
        assert "migrate classes 0001_initial --fake" in site.manage("migrate", check=False).stderr


def test_a_worker_says_that_it_cannot_write():
    with Site(DATABASE_URL="sqlite:////proc/self/portal.sqlite3") as site:
        (line,) = site.manage("worker", check=False, timeout=60).stderr.splitlines()
    assert "Cannot write to /proc/self" in line


def test_a_socket_that_pings_and_never_reads_is_closed(embedded):
    web = embedded.webs[0]
    host = f"127.0.0.1:{web.port}"
    with socket.create_connection(("127.0.0.1", web.port), timeout=30) as line:
        line.sendall(
            f"GET /ws/site/ HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        assert b" 101 " in line.recv(1000)
        ping = b"\x89\xfd" + os.urandom(4) + bytes(125)
        # Far more than the kernel's own buffers hold.
        with pytest.raises(ConnectionError):
            line.sendall(ping * 400_000)


def test_an_address_with_accents_answers_the_host_that_browsers_send():
    with Site(GAMEPORTAL_URL="http://Peña.example:8080", ALLOWED_HOSTS=".straße.example") as site:
        site.migrate()
        url = site.serve().url
        for host in ("xn--pea-8ma.example:8080", "www.xn--strae-oqa.example"):
            assert httpx.get(url, headers={"Host": host}, trust_env=False).status_code == 200


def test_a_sender_at_localhost_fails_the_deployment_check():
    with Site(GAMEPORTAL_URL="https://example.org", EMAIL_URL="smtp://127.0.0.1") as site:
        assert "gameportal.W002" in site.manage("check", "--deploy").stderr
