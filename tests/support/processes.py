"""Servers that tests start on loopback, and may kill."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from glob import glob
from itertools import count
from pathlib import Path

import psutil
import psycopg


class MissingProgramError(Exception):
    pass


def program(name):
    # Debian keeps some servers off the PATH.
    places = [os.environ["PATH"], "/usr/sbin", *glob("/usr/lib/postgresql/*/bin")]  # noqa: PTH207
    if found := shutil.which(name, path=os.pathsep.join(places)):
        return found
    raise MissingProgramError(f"{name} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(condition, seconds=30, message="It never happened"):
    """Waits for a true value, and returns it."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, message
        time.sleep(0.05)
    return value


def _pipe_to(log):
    copier = subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=log)
    threading.Thread(target=copier.wait, daemon=True).start()
    return copier.stdin


class Process:
    def __init__(self, command, log, port=None, *, is_piped=False, **options):
        """If it `is_piped`, another process writes its log, so `limit_files` spares that."""
        self.command, self.log, self.port, self.options = command, log, port, options
        self.popen, self.is_piped = None, is_piped

    def start(self):
        with self.log.open("a") as log, _pipe_to(log) if self.is_piped else log as out:
            self.popen = subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=out, stderr=out, **self.options
            )
        eventually(self._is_up, 60)
        return self

    def _is_up(self):
        assert self.popen.poll() is None, self.log.read_text()
        return self.answers()

    def answers(self):
        if self.port is None:
            return True
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), 1):
            return True
        return False

    @property
    def stats(self):
        return psutil.Process(self.popen.pid)

    def limit_files(self, size):
        """Only its own user may be sure of the right to."""
        for each in (self.stats, *self.stats.children()):
            command = ["prlimit", f"--pid={each.pid}", f"--fsize={size}:"]
            subprocess.run(command, capture_output=True, user=self.options.get("user"))

    def kill(self):
        self.popen.kill()
        self.popen.wait()

    def stop(self, how=signal.SIGTERM):
        """Returns the exit status."""
        self.popen.send_signal(how)
        try:
            return self.popen.wait(15)
        except subprocess.TimeoutExpired:
            self.kill()
            raise

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()


class Service(Process):
    def __exit__(self, *error):
        self.stop(signal.SIGINT)
        shutil.rmtree(self.log.parent)


class Redis(Service):
    def __init__(self):
        server, port = program("redis-server"), free_port()
        directory = Path(tempfile.mkdtemp(prefix="redis-"))
        command = [server, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        super().__init__(command, directory / "log", port, cwd=directory)
        self._databases = count()

    def new_database(self):
        return f"redis://127.0.0.1:{self.port}/{next(self._databases)}"


class Postgres(Service):
    def __init__(self, *flags):
        initdb, server, port = program("initdb"), program("postgres"), free_port()
        directory = Path(tempfile.mkdtemp(prefix="postgres-"))
        options = {"cwd": directory}
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            shutil.chown(directory, "nobody")
            options["user"] = "nobody"
        create = [initdb, "data", "-U", "portal", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8"]
        subprocess.run([*create, "--no-sync"], check=True, capture_output=True, **options)
        command = [server, "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", "", *flags]
        super().__init__(command, directory / "log", port, **options)
        self._databases = count()

    def url(self, name="postgres"):
        return f"postgres://portal@127.0.0.1:{self.port}/{name}"

    def answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url()):
            return True
        return False

    def new_database(self):
        name = f"portal{next(self._databases)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)
