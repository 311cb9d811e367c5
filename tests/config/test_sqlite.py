"""Our SQLite backend adds a line for writers. It must let go of it however a transaction ends."""

import pytest
from django.db import IntegrityError, connection

from gameportal.config.sqlite import base


@pytest.fixture
def database(tmp_path, django_db_blocker):
    options = {"transaction_mode": "IMMEDIATE", "timeout": 1}
    wrapper = base.DatabaseWrapper(
        connection.settings_dict | {"NAME": tmp_path / "db", "OPTIONS": options}
    )
    with django_db_blocker.unblock():
        wrapper.cursor().execute(
            "CREATE TABLE t (id PRIMARY KEY, up REFERENCES t DEFERRABLE INITIALLY DEFERRED)"
        )
        wrapper.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)
        assert base._turn.locked()
        yield wrapper
        wrapper.close()


@pytest.mark.parametrize("ending", ["commit", "rollback", "close"])
def test_the_next_writer_gets_its_turn(database, ending):
    getattr(database, ending)()
    assert not base._turn.locked()


@pytest.mark.parametrize(("is_finished", "is_reused"), [(True, True), (False, False)])
def test_a_connection_is_used_again_unless_it_is_in_a_transaction(database, is_finished, is_reused):
    first, database.settings_dict["SPARE_CONNECTIONS"] = database.connection, 1
    if is_finished:
        database.commit()
    database.close()
    database.settings_dict["SPARE_CONNECTIONS"] = 0
    database.connect()
    assert (database.connection is first) == is_reused


def test_a_failed_commit_keeps_the_turn_until_the_rollback(database):
    database.cursor().execute("INSERT INTO t VALUES (1, 2)")
    with pytest.raises(IntegrityError):
        database.commit()
    assert base._turn.locked()
    database.rollback()
    assert not base._turn.locked()
