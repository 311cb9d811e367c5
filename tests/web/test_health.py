import pytest
from django.db import OperationalError, connection

from gameportal.jobs import pulse
from gameportal.web import throttle
from tests.support.environment import PASSWORD
from tests.support.processes import free_port


def readiness(person):
    answer = person.get("/readyz")
    return answer.status_code, [line.partition(":")[0] for line in answer.text.splitlines()]


def test_ready_only_with_a_worker_and_with_redis(stranger, wait, settings, redis):
    assert readiness(stranger) == (503, ["worker"])
    pulse.beat(pulse.WORKER)
    for url, expected in (
        (redis.new_database(), ["ok"]),
        (f"redis://127.0.0.1:{free_port()}", ["redis"]),
    ):
        settings.REDIS_URL = url
        throttle.in_redis.cache_clear()
        assert readiness(stranger)[1] == expected
    settings.REDIS_URL = ""
    wait(29)
    assert readiness(stranger) == (200, ["ok"])
    wait(2)
    assert readiness(stranger) == (503, ["worker"])


@pytest.fixture
def full_disk(ana):
    def refuse_writes(execute, sql, *more):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            raise OperationalError("database or disk is full")
        return execute(sql, *more)

    pulse.beat(pulse.WORKER)
    with connection.execute_wrapper(refuse_writes):
        yield


def test_a_full_disk_is_named(stranger, full_disk):
    assert stranger.get("/readyz").text == "database: the disk is full\n"


def test_a_full_disk_is_not_blamed_on_whoever_signs_in(stranger, full_disk):
    answer = stranger.post("/accounts/login/", {"login": "Ana", "password": PASSWORD})
    assert (answer.status_code, "cannot use its database" in answer.text) == (503, True)


def test_a_database_that_goes_at_any_query_of_a_refused_move_gives_a_503(ana, beto):
    chair, statuses = ana.versus(beto)[0], []
    ana.raise_request_exception = False

    def fail_when_spent(execute, sql, *more):
        if sql.startswith("SELECT") and next(left, None) is None:
            raise OperationalError("the connection is lost")
        return execute(sql, *more)

    while 409 not in statuses:
        left = iter(range(len(statuses)))
        with connection.execute_wrapper(fail_when_spent):
            statuses.append(ana.post(f"/m/{chair.code}/seat/0/act/", {"ply": 7}).status_code)
        assert statuses[-1] in (409, 503)
    assert len(statuses) > 3
