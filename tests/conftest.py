import gc
from contextlib import ExitStack
from datetime import datetime, timedelta

import pytest
from django.db import connection
from django.utils import timezone, translation
from hypothesis import settings

from gameportal.matches import uptime
from gameportal.web import throttle
from tests.support.people import Person
from tests.support.processes import MissingProgramError, Postgres, Redis
from tests.support.site import Site
from tests.support.wire import Visitor

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail where a program is missing")
    parser.addoption("--full", action="store_true", help="run the long tests too")
    parser.addoption("--database-only", action="store_true", help="only in-process tests with one")


def pytest_collection_finish():
    # What has been loaded by now stays, so the collector need not keep scanning it.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    def is_wanted(item):
        if item.get_closest_marker("sqlite") and connection.vendor != "sqlite":
            return False
        has_database = {"db", "transactional_db"} & set(item.fixturenames)
        is_long = item.get_closest_marker("full") and not config.getoption("--full")
        return not is_long and (has_database or not config.getoption("--database-only"))

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)
    # Tests that share a service run in one process, so that it starts once.
    on_postgres = {item.path for item in items if "postgres" in item.fixturenames}
    for item in items:
        group = "postgres" if item.path in on_postgres else item.module.__name__
        group = "browser" if item.path.parent.name == "browser" else group
        item.add_marker(pytest.mark.xdist_group(group))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    is_missing = call.excinfo and call.excinfo.errisinstance(MissingProgramError)
    if is_missing:
        report.outcome = "skipped"
        report.longrepr = str(item.path), item.location[1] or 0, str(call.excinfo.value)
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"May not be skipped: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def django_db_modify_db_settings_xdist_suffix(worker_id):
    """On SQLite each process has its own in memory. pytest-django cannot tell with our backend."""
    if connection.vendor == "postgresql":
        connection.settings_dict["TEST"]["NAME"] = f"test_portal_{worker_id}"


@pytest.fixture(autouse=True)
def _fresh_process_state():
    uptime._own_last_beat = None
    throttle.in_memory.clear()
    throttle._redis_rests_until = 0.0
    translation.activate("en")


@pytest.fixture(scope="session")
def postgres():
    with Postgres("-c", "fsync=off") as server:
        yield server


@pytest.fixture(scope="session")
def redis():
    with Redis() as server:
        yield server


@pytest.fixture
def ana(db):
    return Person.with_account("Ana")


@pytest.fixture
def beto(db):
    return Person.with_account("Beto")


@pytest.fixture
def guest(db):
    return Person()


@pytest.fixture
def stranger(db):
    return Person()


@pytest.fixture
def staff(db):
    return Person.with_account("Staff", is_staff=True, is_superuser=True)


@pytest.fixture
def wait(monkeypatch):
    """Stops Django's clock. `wait(seconds)` moves it on."""

    class Stopped(datetime):
        moment = timezone.now()

        @classmethod
        def now(cls, tz=None):
            return cls.moment

    def move_on(seconds):
        Stopped.moment += timedelta(seconds=seconds)

    monkeypatch.setattr(timezone, "datetime", Stopped)
    return move_on


@pytest.fixture(scope="session")
def workerless():
    """One web process, on SQLite."""
    with Site() as site:
        yield site.up(worker=False)


@pytest.fixture(scope="module")
def embedded():
    with Site() as site:
        yield site.up()


@pytest.fixture(scope="session")
def hosted(postgres, redis):
    """Two web processes, on PostgreSQL and Redis."""
    with Site(DATABASE_URL=postgres.new_database(), REDIS_URL=redis.new_database()) as site:
        yield site.up(webs=2)


@pytest.fixture
def visit():
    """`visit(web)` makes a new visitor to that process."""
    with ExitStack() as stack:
        yield lambda web, **options: stack.enter_context(Visitor(web.url, **options))
