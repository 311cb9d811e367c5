"""Declaring jobs and adding them. A job may run twice, so it must be safe to repeat."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum
from typing import Any

from django.utils import timezone

from gameportal.jobs.models import Job

# Returns True to be run again after other players have had their turn, or a time to wait first.
Work = Callable[..., bool | timedelta | None]


class Queue(Enum):
    """Each has its own threads in the worker, so slow work holds up only its own kind."""

    # What takes a moment, and someone is waiting for.
    PROMPT = "prompt"
    MAIL = "mail"
    PUSH = "push"
    ENGINE = "engine"
    # Long work that nobody is waiting for.
    BACKGROUND = "background"
    TIDYING = "tidying"


@dataclass(frozen=True)
class Kind:
    name: str
    work: Work
    queue: Queue
    lease: timedelta
    every: timedelta | None

    def add(
        self,
        *arguments: Any,
        player_id: int | None = None,
        key: str = "",
        at: datetime | None = None,
    ) -> None:
        """Call it in the transaction that makes the job necessary."""
        row = Job(name=self.name, arguments=arguments, key=key, player_id=player_id)
        row.due_at = at or timezone.now()
        Job.objects.bulk_create([row], ignore_conflicts=True)

    def cancel(self, key: str) -> None:
        Job.objects.filter(name=self.name, key=key).exclude(key="").delete()


KINDS: dict[str, Kind] = {}


def job(
    name: str,
    queue: Queue,
    *,
    lease: timedelta = timedelta(minutes=1),
    every: timedelta | None = None,
) -> Callable[[Work], Kind]:
    """The name is stored, so it must never change. A run longer than `lease` counts as dead."""

    def declare(work: Work) -> Kind:
        KINDS[name] = Kind(name, work, queue, lease, every)
        return KINDS[name]

    return declare


def named(name: str) -> Kind:
    """For code that the job's own module imports, or that lies below it."""
    return KINDS[name]
