"""A whole installation of the portal, in real processes."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing, suppress
from functools import cache
from hashlib import sha256
from importlib.metadata import distributions
from pathlib import Path

import psycopg

from tests.support.environment import ROOT, isolate
from tests.support.processes import Process, eventually, free_port

MANAGE = [sys.executable, str(ROOT / "manage.py")]
_PRELUDE = """
import json
from datetime import timedelta
from django.db.models import F
from django.utils import timezone
from accounts.models import *
from gameportal.matches.table import Table
from gameportal.models import *
result = None
"""


class _Worker(Process):
    starts = 0

    def start(self):
        self.starts += 1
        return super().start()

    def answers(self):
        return self.log.read_text().count("The worker is running") == self.starts


class Site(ExitStack):
    def __init__(self, **settings):
        super().__init__()
        self.home = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="portal-")))
        self.environment = isolate(dict(os.environ)) | {
            "DJANGO_SETTINGS_MODULE": "tests.support.quick_settings",
            "GAMEPORTAL_HOME": str(self.home),
            **settings,
        }
        self.webs, self.pipes_logs = [], False

    def manage(self, *arguments, check=True, **options):
        done = subprocess.run(
            [*MANAGE, *map(str, arguments)],
            env=self.environment,
            capture_output=True,
            text=True,
            **options,
        )
        assert not (check and done.returncode), done.stderr
        return done

    def shell(self, code):
        """Runs code against the site's database, and returns what it left in `result`."""
        script = f"{_PRELUDE}\n{code}\nprint(json.dumps(result, default=str))"
        return json.loads(self.manage("shell", "--no-imports", "-c", script).stdout)

    def query(self, sql):
        """Quicker than `shell`. Returns the rows."""
        if url := self.environment.get("DATABASE_URL"):
            connection = psycopg.connect(url, autocommit=True)
        else:
            connection = sqlite3.connect(
                self.home / "portal.sqlite3", timeout=20, isolation_level=None
            )
        with closing(connection):
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else []

    def launch(self, name, command, port=None):
        options = {"env": self.environment, "cwd": ROOT, "is_piped": self.pipes_logs}
        process = Process(command, self.home / f"{name}.log", port, **options)
        return self.enter_context(process)

    def serve(self, *flags, command="serve", program=MANAGE):
        port = free_port()
        web = self.launch(f"web-{port}", [*program, command, "--port", str(port), *flags], port)
        web.url = f"http://127.0.0.1:{port}"
        self.webs.append(web)
        return web

    def work(self):
        options = {"env": self.environment, "is_piped": self.pipes_logs}
        worker = _Worker([*MANAGE, "worker"], self.home / "worker.log", **options)
        self.worker = self.enter_context(worker)
        return self.worker

    def wait_for_computer(self):
        eventually(lambda: self.logs.count("The computer is ready") >= 2, 180)

    def migrate(self):
        """From a copy, since migrating takes seconds and gives the same each time."""
        if url := self.environment.get("DATABASE_URL"):
            server, _, name = url.rpartition("/")
            with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
                connection.execute(f"DROP DATABASE {name}")
                connection.execute(f"CREATE DATABASE {name} TEMPLATE {_migrated_postgres(server)}")
        else:
            shutil.copy(pristine_home() / "portal.sqlite3", self.home)
        shutil.copytree(pristine_home() / "static", self.home / "static")

    def up(self, webs=1, *, worker=True):
        self.migrate()
        if worker:
            self.work()
        for _ in range(webs):
            self.serve()
        return self

    @property
    def url(self):
        return self.webs[0].url

    @property
    def logs(self):
        return "".join(log.read_text() for log in sorted(self.home.glob("*.log")))


@cache
def pristine_home():
    """A migrated database and collected static files, kept until their sources change."""
    sources = sorted(
        path
        for app in ROOT.glob("*/apps.py")
        for path in app.parent.rglob("*.*")
        if {"migrations", "static"} & set(path.parts) and path.suffix != ".pyc"
    )
    libraries = sorted(f"{each.name} {each.version}" for each in distributions())
    digest = sha256(b"".join(map(Path.read_bytes, sources)) + str([sources, libraries]).encode())
    home = ROOT / ".cache" / "sites" / digest.hexdigest()[:12]
    if not home.exists():
        with Site() as site:
            site.shell(
                "from django.core.management import call_command\n"
                "from django.db import connection\n"
                "from gameportal.web import statics\n"
                "call_command('migrate', verbosity=0), statics.collected(), connection.close()"
            )
            draft = shutil.copytree(site.home, home.with_suffix(f".{os.getpid()}"))
        # Another process may have been quicker.
        with suppress(OSError):
            draft.rename(home)
    return home


@cache
def _migrated_postgres(server):
    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
        connection.execute("CREATE DATABASE migrated")
    with Site(DATABASE_URL=f"{server}/migrated") as site:
        site.manage("migrate")
    return "migrated"
