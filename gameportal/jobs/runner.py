"""Takes jobs and runs them. Any number of workers may do so at once."""

import logging
from collections import defaultdict
from datetime import timedelta

from django.utils import timezone

from gameportal.config.connections import lasting
from gameportal.jobs.models import Job
from gameportal.jobs.queue import KINDS, Queue
from gameportal.jobs.rota import Rota

# With the waits doubling, a job is tried for about a day.
MOST_ATTEMPTS = 32
_FIRST_WAIT, _LONGEST_WAIT = timedelta(seconds=5), timedelta(hours=1)
_LOOKED_AT = 200

logger = logging.getLogger(__name__)
_rotas: defaultdict[Queue, Rota] = defaultdict(Rota)


def add_recurring() -> None:
    for kind in KINDS.values():
        if kind.every:
            kind.add(key="recurring")


def run_next(queue: Queue) -> bool:
    """Returns whether any job was due."""
    names = [kind.name for kind in KINDS.values() if kind.queue == queue]
    due = Job.objects.filter(name__in=names, due_at__lte=timezone.now()).order_by("due_at", "pk")
    waiting = [(job.player_id or -job.pk, job) for job in due[:_LOOKED_AT]]
    with _rotas[queue].turn(waiting, _lease) as job:
        if job:
            _run(job)
    return job is not None


def _lease(job: Job) -> bool:
    unclaimed = Job.objects.filter(pk=job.pk, due_at=job.due_at)
    job.due_at, job.attempts = timezone.now() + KINDS[job.name].lease, job.attempts + 1
    return bool(unclaimed.update(due_at=job.due_at, attempts=job.attempts))


def _run(job: Job) -> None:
    kind, still_ours = KINDS[job.name], Job.objects.filter(pk=job.pk, due_at=job.due_at)
    if job.attempts > MOST_ATTEMPTS and not kind.every:
        logger.error("The job %s was given up after %d attempts", job.name, MOST_ATTEMPTS)
        still_ours.delete()
        return
    try:
        with lasting():
            has_more = kind.work(*job.arguments)
    except Exception as error:
        # A neighbour that is away needs no traceback.
        is_bug = not isinstance(error, OSError)
        logger.error("The job %s failed, and will be retried: %r", job, error, exc_info=is_bug)
        wait = min(_FIRST_WAIT * 2 ** min(job.attempts - 1, 20), _LONGEST_WAIT)
        still_ours.update(due_at=timezone.now() + wait)
        return
    if has_more:
        pause = timedelta() if has_more is True else has_more
        still_ours.update(due_at=timezone.now() + pause, attempts=0)
    elif kind.every:
        still_ours.update(due_at=timezone.now() + kind.every, attempts=0)
    else:
        still_ours.delete()
