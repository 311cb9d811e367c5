"""Follows docs/hosting.md, with the configuration that it prints."""

import re
import socket
import ssl
import subprocess
from types import SimpleNamespace

import httpx
import pytest
from websockets.sync.client import connect

from tests.support.environment import PASSWORD, ROOT
from tests.support.mail import smtp_server
from tests.support.processes import Process, eventually, free_port, program
from tests.support.site import Site
from tests.support.wire import frame_with

GUIDE = (ROOT / "docs/hosting.md").read_text()


def block(language):
    return re.search(f"```{language}\n(.*?)```", GUIDE, re.DOTALL)[1]


@pytest.mark.full
def test_the_documented_settings_pass_the_deployment_check():
    settings = dict(line.split("=", 1) for line in block("ini").splitlines())
    del settings["GAMEPORTAL_HOME"]
    del settings["REDIS_URL"], settings["DATABASE_URL"]
    with Site(**settings) as site:
        assert "no issues" in site.manage("check", "--deploy", "--fail-level", "WARNING").stdout
        header = site.shell(
            "from django.test import Client\n"
            "answer = Client().get('/api/nothing/', secure=True, headers={'Host': 'localhost'})\n"
            "result = answer['Strict-Transport-Security']"
        )
        assert header == "max-age=31536000"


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


@pytest.mark.full
def test_behind_nginx_with_tls_and_mail(postgres, redis, mail_server, visit, tmp_path):
    port = free_port()
    public = SimpleNamespace(url=f"https://127.0.0.1:{port}")
    with Site(
        GAMEPORTAL_URL=public.url,
        DATABASE_URL=postgres.new_database(),
        REDIS_URL=redis.new_database(),
        EMAIL_URL=f"smtp://127.0.0.1:{mail_server.port}",
    ) as site:
        site.migrate()
        site.work()
        site.enter_context(nginx(tmp_path, port, [site.serve("--behind-proxy") for _ in "12"]))
        tls = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        ana, beto = visit(public, tls=tls), visit(public, tls=tls)
        fields = {"username": "Ana", "password1": PASSWORD, "password2": PASSWORD}
        ana.post("/accounts/signup/", email="ana@example.org", **fields)
        seat = ana.create()
        other = beto.join(seat)
        assert site.webs[0].stop() == 0
        table = beto.socket(other)
        ana.act(seat, "e10", 0)
        assert frame_with(table, 'data-ply="1"')
        assert all(cookie.secure for cookie in ana.http.cookies.jar)
        confirmation = re.search(
            f"{public.url}(\\S+)", eventually(lambda: mail_server).pop().get_content()
        )
        ana.post(confirmation[1])
        beto.post("/accounts/password/reset/", email="ana@example.org")
        assert (
            f"{public.url}/accounts/password/reset/key/"
            in eventually(lambda: mail_server)[0].get_content()
        )


def test_a_proxy_that_drops_the_port_and_sends_only_the_protocol(visit):
    with Site(GAMEPORTAL_URL="https://LocalHost:8443/") as site:
        site.migrate()
        port = site.serve("--behind-proxy").port
        proxied = {"Host": "localhost", "X-Forwarded-Proto": "https"}
        assert (
            httpx.get(f"http://127.0.0.1:{port}/", headers=proxied, trust_env=False).status_code
            == 200
        )
        with (
            socket.create_connection(("127.0.0.1", port)) as line,
            connect(
                "ws://localhost/ws/lobby/", sock=line, origin="https://localhost:8443"
            ) as lobby,
        ):
            assert lobby.recv(30)
