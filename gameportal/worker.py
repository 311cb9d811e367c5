"""The worker: it enforces deadlines, plays for the computer and runs jobs.

A row says what is due, so nothing is lost with a worker, and any number of them may run.
"""

import logging
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from django.db import connection

from gameportal.config.connections import lasting
from gameportal.config.logs import surviving
from gameportal.games import GAMES, Game
from gameportal.jobs import pulse, runner
from gameportal.jobs.queue import Queue
from gameportal.jobs.rota import Rota
from gameportal.matches import computer, deadlines

THINKERS = 3
# People's moves come first, then the computer's, then its reviews.
_THINKING_NICENESS = 7
# For each queue: its threads, their niceness, and the seconds between looks when it is empty.
_QUEUES = {
    Queue.PROMPT: (1, 0, 0.25),
    Queue.MAIL: (2, 0, 0.5),
    Queue.PUSH: (2, 0, 0.5),
    Queue.ENGINE: (1, 10, 0.25),
    Queue.BACKGROUND: (1, 15, 5),
    Queue.TIDYING: (1, 0, 5),
}

logger = logging.getLogger(__name__)


class Worker:
    def __init__(self) -> None:
        self.stopping = threading.Event()
        self.ready: list[str] = []
        self._rota = Rota()

    def run(self) -> None:
        """Until `stopping` is set. Work in progress is dropped, and its lease runs out."""
        self._repeat("Keeping time", deadlines.keep_time, 0.2)
        self._repeat("Showing a pulse", self._beat, pulse.BEAT_SECONDS)
        self._repeat("Adding the recurring jobs", runner.add_recurring, 600)
        for queue, (threads, niceness, idle) in _QUEUES.items():
            for _ in range(threads):
                self._repeat(
                    f"The {queue.value} queue", partial(runner.run_next, queue), idle, niceness
                )
        for number in range(THINKERS):
            think = partial(self.think, takes_slow=number > 0)
            self._repeat("The computer's move", think, 0.25, _THINKING_NICENESS)
        for game in GAMES.values():
            threading.Thread(target=self._warm_up, args=[game], daemon=True).start()
        logger.info("The worker is running")
        self.stopping.wait()

    def think(self, *, takes_slow: bool) -> bool:
        """One thinker leaves the slow levels alone, so that a quick one never waits for them."""
        due = computer.due_thoughts(self.ready[:])
        waiting = [
            (player, thought) for player, thought in due if takes_slow or not thought.is_slow
        ]
        with self._rota.turn(waiting, computer.lease) as thought:
            if thought:
                computer.advance(thought.code)
        return thought is not None

    def _beat(self) -> None:
        pulse.beat(pulse.WORKER, *map(pulse.computer, self.ready))

    def _repeat(
        self, name: str, step: Callable[[], bool | None], idle_seconds: float, niceness: int = 0
    ) -> None:
        """In a thread of its own. `step` returns whether it found work."""

        def loop() -> None:
            # Only Linux gives each thread a priority of its own.
            if niceness and sys.platform == "linux":
                with suppress(PermissionError):
                    os.setpriority(os.PRIO_PROCESS, 0, niceness)
            while not self.stopping.is_set():
                was_busy = None
                with surviving(name), lasting():
                    was_busy = step()
                if not was_busy:
                    self.stopping.wait(idle_seconds)

        threading.Thread(target=loop, name=name, daemon=True).start()

    def _warm_up(self, game: Game[Any]) -> None:
        """Until it works: on a full disk, the compiled engine cannot be saved."""
        while True:
            with surviving(f"Preparing the computer for {game.title}"):
                game.warm_up()
                break
            if self.stopping.wait(1):
                return
        self.ready.append(game.slug)
        logger.info("The computer is ready to play %s", game.title)
        with surviving("Showing a pulse"):
            self._beat()
        connection.close()
