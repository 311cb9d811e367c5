from datetime import datetime, timedelta

import pytest
from django.utils import timezone, translation
from hypothesis import settings

from gameportal import throttle
from tests.support.people import Person
from tests.support.processes import MissingProgramError, Postgres, Redis

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail where a program is missing")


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
def django_db_modify_db_settings_xdist_suffix():
    """Each process has its own database in memory. pytest-django cannot tell with our backend."""


@pytest.fixture(autouse=True)
def _fresh_process_state():
    throttle._local.clear()
    translation.activate("en")


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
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
