"""Follows docs/hosting.md, with the configuration that it prints."""

import re
import sqlite3
import ssl
import subprocess
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.support.environment import PASSWORD, ROOT
from tests.support.mail import smtp_server
from tests.support.processes import Process, eventually, free_port, program
from tests.support.site import Site
from tests.support.wire import frame_with

GUIDE = (ROOT / "docs/hosting.md").read_text()


def block(language):
    return re.search(f"```{language}\n(.*?)```", GUIDE, re.DOTALL)[1]


def test_the_documented_settings_pass_the_deployment_check():
    settings = dict(line.split("=", 1) for line in block("ini").splitlines())
    del settings["GAMEPORTAL_HOME"]
    with Site(**settings) as site:
        assert "no issues" in site.manage("check", "--deploy", "--fail-level", "WARNING").stdout


@pytest.fixture
def mail_server():
    with smtp_server() as inbox:
        yield inbox


def nginx(directory, port, webs):
    certificate = ["-keyout", "privkey.pem", "-out", "fullchain.pem", "-subj", "/CN=portal"]
    request = [program("openssl"), "req", "-x509", "-newkey", "ed25519", "-nodes", *certificate]
    request += ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(request, cwd=directory, check=True, capture_output=True)
    site = block("nginx").replace("443", f"127.0.0.1:{port}").replace("/etc/ssl/portal/", "")
    site = re.sub(r":800(\d) ", lambda found: f":{webs[int(found[1]) - 1].port} ", site)
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    temporary = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (directory / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} "
        f"http {{ access_log off; {temporary} {site} }}"
    )
    command = [program("nginx"), "-p", directory, "-c", "nginx.conf", "-e", "stderr"]
    return Process(command, directory / "log", port)


def test_behind_nginx_with_tls_and_mail(postgres, redis, mail_server, visit, tmp_path):
    port = free_port()
    public = SimpleNamespace(url=f"https://127.0.0.1:{port}")
    with Site(
        GAMEPORTAL_URL=public.url,
        DATABASE_URL=postgres.new_database(),
        REDIS_URL=redis.new_database(),
        EMAIL_URL=f"smtp://127.0.0.1:{mail_server.port}",
    ) as site:
        site.manage("migrate")
        site.work()
        site.enter_context(nginx(tmp_path, port, [site.serve("--behind-proxy") for _ in "12"]))
        tls = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        ana, beto = visit(public, tls=tls), visit(public, tls=tls)
        fields = {"username": "Ana", "password1": PASSWORD, "password2": PASSWORD}
        ana.post("/accounts/signup/", email="ana@example.org", **fields)
        seat = ana.create()
        other = beto.join(seat)
        assert site.webs[0].stop() == 0
        socket = beto.socket(other)
        ana.act(seat, "e10", 0)
        assert frame_with(socket, 'data-ply="1"')
        assert all(cookie.secure for cookie in ana.http.cookies.jar)
        beto.post("/accounts/password/reset/", email="ana@example.org")
        assert (
            f"{public.url}/accounts/password/reset/key/"
            in eventually(lambda: mail_server)[0].get_content()
        )


def test_a_running_match_survives_a_backup_a_move_to_postgresql_and_a_restore(postgres, visit):
    moved, restored = postgres.new_database(), postgres.new_database()
    with Site() as site:
        site.manage("migrate")
        web = site.serve()
        ana, beto = visit(web).sign_up(), visit(web)
        seat = ana.create("cardbattle", clock="600+0")
        other = beto.join(seat)
        ana.act(seat, "end", 0)
        live, backup = site.home / "portal.sqlite3", site.home / "backup.sqlite3"
        with closing(sqlite3.connect(live)) as source, closing(sqlite3.connect(backup)) as target:
            source.backup(target)
        web.stop()
        for path in site.home.glob("portal.sqlite3*"):
            path.unlink()
        backup.rename(live)

        site.manage(*re.search("gameportal (dumpdata .*)", GUIDE)[1].split(), cwd=site.home)
        site.environment["DATABASE_URL"] = moved
        site.manage("migrate")
        site.manage("loaddata", site.home / "portal.json")

        dump = site.home / "portal.dump"
        subprocess.run([program("pg_dump"), "--format=custom", f"--file={dump}", moved], check=True)
        subprocess.run(
            [program("pg_restore"), "--no-owner", f"--dbname={restored}", dump], check=True
        )
        site.environment["DATABASE_URL"] = restored
        web.start()
        beto.act(other, "end", 1)
        assert 'data-ply="2"' in ana.get(seat).text
        assert ana.create() != seat
