"""The worker: it enforces deadlines and plays for the computer.

There is no queue to lose jobs from. A match's own row says what is due, and any number of
workers may poll for it.
"""

import logging
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import close_old_connections
from django.utils import timezone

from gameportal.games import GAMES, Game
from gameportal.logs import surviving
from gameportal.matches import computer, uptime
from gameportal.matches.changes import changing, schedule
from gameportal.matches.endings import enforce_deadline
from gameportal.models import Match, Seek
from gameportal.sessions import SessionStore

THINKERS = 3
_NICENESS = 7
_BATCH = 200
_RETRY = timedelta(seconds=30)
logger = logging.getLogger(__name__)


def keep_time() -> bool:
    """Returns whether any deadline was due."""
    if not (until := uptime.last_beat()):
        return False
    due = Match.objects.filter(due_at__lte=until).order_by("due_at")
    codes = list(due.values_list("code", flat=True)[:_BATCH])
    for code in codes:
        with surviving("Enforcing a deadline"), changing(code) as table:
            if not enforce_deadline(table, until):
                schedule(table)
    # What is still due has failed, and must not hold up the rest.
    if codes:
        due.filter(code__in=codes).update(due_at=timezone.now() + _RETRY)
    return bool(codes)


def tidy_up() -> bool:
    SessionStore.clear_expired()
    Seek.objects.filter(seen_at__lt=timezone.now() - timedelta(hours=1)).delete()
    return False


class Worker:
    def __init__(self) -> None:
        self.stopping = threading.Event()
        self._ready: list[str] = []

    def run(self) -> None:
        """Until `stopping` is set. A thought in progress is dropped, and its lease runs out."""
        self._start(self._repeat, "Keeping time", keep_time, 0.2)
        self._start(self._repeat, "Tidying up", tidy_up, 3600)
        self._start(self._repeat_politely, "Background work", self._work_in_background, 0.5)
        for _ in range(THINKERS):
            self._start(self._repeat_politely, "The computer's move", self._think, 0.25)
        for game in GAMES.values():
            self._start(self._warm_up, game)
        logger.info("The worker is running")
        self.stopping.wait()

    def _start(self, function: Callable[..., None], *arguments: Any) -> None:
        threading.Thread(target=partial(function, *arguments), daemon=True).start()

    def _repeat(self, job: str, step: Callable[[], bool], idle_seconds: float) -> None:
        while not self.stopping.is_set():
            was_busy = False
            with surviving(job):
                close_old_connections()
                was_busy = step()
            if not was_busy:
                self.stopping.wait(idle_seconds)

    def _repeat_politely(self, job: str, step: Callable[[], bool], idle_seconds: float) -> None:
        """People's moves come first. On Linux this lowers only the thread, so flags stay prompt."""
        if hasattr(os, "setpriority"):
            with suppress(PermissionError):
                os.setpriority(os.PRIO_PROCESS, 0, _NICENESS)
        self._repeat(job, step, idle_seconds)

    def _warm_up(self, game: Game[Any]) -> None:
        with surviving(f"Preparing the computer for {game.title}"):
            game.warm_up()
            self._ready.append(game.slug)
            logger.info("The computer is ready to play %s", game.title)

    def _think(self) -> bool:
        if code := computer.claim(self._ready[:]):
            computer.advance(code)
        return code is not None

    def _work_in_background(self) -> bool:
        if Match.objects.filter(think_at__lte=timezone.now(), game__in=self._ready[:]).exists():
            return False
        return any([GAMES[slug].background_step() for slug in self._ready])  # noqa: C419
