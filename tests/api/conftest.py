import pytest

from tests.support.programs import Program


@pytest.fixture
def robby(ana):
    return Program.called("Robby", ana)


@pytest.fixture
def marvin(db):
    return Program.called("Marvin")


@pytest.fixture
def nobody(db):
    return Program(None)
