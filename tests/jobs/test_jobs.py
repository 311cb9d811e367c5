import sys
from datetime import timedelta

import pytest
from django.db import transaction

from gameportal.jobs import queue, runner
from gameportal.jobs.models import Job
from gameportal.jobs.queue import Queue
from gameportal.jobs.rota import Rota
from tests.support.people import let_worker_work


@pytest.fixture
def declare(db, monkeypatch):
    for name in list(queue.KINDS):
        monkeypatch.delitem(queue.KINDS, name)
    yield lambda work, **options: queue.job("test", Queue.ENGINE, **options)(work)
    queue.KINDS.clear()


def test_a_job_goes_with_its_transaction_and_a_key_adds_it_once(declare):
    done = []
    job = declare(done.append)
    with transaction.atomic():
        job.add("undone")
        transaction.set_rollback(True)
    for _ in range(2):
        job.add("once", key="k")
    let_worker_work()
    assert (done, Job.objects.count()) == (["once"], 0)


def test_a_dead_workers_job_is_taken_up_when_its_lease_ends(declare, wait):
    declare(sys.exit).add()
    with pytest.raises(SystemExit):
        runner.run_next(Queue.ENGINE)
    declare(lambda: None)
    wait(59)
    assert not runner.run_next(Queue.ENGINE)
    wait(2)
    assert runner.run_next(Queue.ENGINE)


def test_a_failing_job_waits_ever_longer_and_is_given_up(declare, wait, caplog):
    declare(lambda: 1 / 0).add()
    for seconds in (5, 10, 20):
        assert runner.run_next(Queue.ENGINE)
        wait(seconds - 1)
        assert not runner.run_next(Queue.ENGINE)
        wait(1)
    for _ in range(runner.MOST_ATTEMPTS - 2):
        assert runner.run_next(Queue.ENGINE)
        wait(3600)
    assert not Job.objects.exists()
    assert "given up" in caplog.text


def test_a_recurring_job_is_stored_once_and_comes_back(declare, wait):
    runs = []
    declare(lambda: runs.append(1), every=timedelta(hours=1))
    for _ in range(4):
        runner.add_recurring()
        let_worker_work()
        wait(1800)
    assert len(runs) == 2


def test_players_take_turns(declare, ana, beto):
    done = []
    job = declare(done.append)
    for person in (ana, ana, ana, beto, beto):
        job.add(person.user.username, player_id=person.user.player.pk)
    runner._rotas.clear()
    let_worker_work()
    assert done == ["Ana", "Beto", "Ana", "Beto", "Ana"]


def test_a_player_gets_one_thread_at_a_time():
    rota, waiting = Rota(), [("ana", 1), ("ana", 2), ("beto", 3)]
    with (
        rota.turn(waiting, bool) as a,
        rota.turn(waiting, bool) as b,
        rota.turn(waiting, bool) as c,
    ):
        assert (a, b, c) == (1, 3, None)
