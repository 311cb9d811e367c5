"""Rounds of playing and studying. A course resumes from its directory with the same result."""

import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from blokus.engine import weights as weights_file
from blokus.engine.training.learner import BATCH, Learner, with_new_tower
from blokus.engine.training.selfplay import play_game
from gameportal.core.compiler import Array

# How often, on average, each lesson is studied.
_REPEATS = 10
_FIRST_RATE, _LAST_RATE = 2.5e-3, 1e-4


class CourseError(Exception):
    pass


@dataclass(frozen=True)
class Progress:
    round: int
    lessons: int
    # Measured on the round's new games, before they are studied.
    value_loss: float
    policy_loss: float


@dataclass(frozen=True)
class Course:
    directory: Path
    seed: int
    rounds: int
    games: int
    simulations: int
    threads: int

    def run(self) -> Iterator[Progress]:
        self.directory.mkdir(parents=True, exist_ok=True)
        learner = Learner(with_new_tower(np.random.default_rng(self.seed)))
        for number in range(self._resume(learner) + 1, self.rounds + 1):
            lessons = self._play(learner, number)
            np.save(self._lessons_path(number), lessons)
            progress = Progress(number, len(lessons), *learner.losses(lessons)[:2])
            steps = math.ceil(_REPEATS * len(lessons) / BATCH)
            rng = np.random.default_rng([self.seed, number])
            learner.study(self._remembered(number), steps, self._rate(number), rng)
            self._save(learner, number)
            yield progress

    def _play(self, learner: Learner, number: int) -> Array:
        # Many games teach more at first, and deeper ones later.
        simulations = math.ceil(self.simulations * (1 + number / self.rounds) / 2)

        def game(index: int) -> Array:
            rng = np.random.default_rng([self.seed, number, index + 1])
            return play_game(learner.weights, simulations, rng)

        with ThreadPoolExecutor(self.threads) as pool:
            return np.concatenate(list(pool.map(game, range(self.games))))

    def _rate(self, number: int) -> float:
        share = (1 + math.cos(math.pi * number / self.rounds)) / 2
        return _LAST_RATE + share * (_FIRST_RATE - _LAST_RATE)

    def _remembered(self, number: int) -> Array:
        oldest = max(1, number // 3)
        return np.concatenate([np.load(self._lessons_path(n)) for n in range(oldest, number + 1)])

    def _lessons_path(self, number: int) -> Path:
        return self.directory / f"lessons-{number}.npy"

    def _resume(self, learner: Learner) -> int:
        """Returns the number of rounds done."""
        if not (path := self.directory / "checkpoint.npz").exists():
            return 0
        try:
            with path.open("rb") as file, np.load(file) as stored:
                learner.memory[:] = stored["memory"]
                return int(stored["round"])
        except (ValueError, KeyError, EOFError, BadZipFile) as error:
            raise CourseError(f"{path} is damaged, or is for another network.") from error

    def _save(self, learner: Learner, number: int) -> None:
        weights_file.save(learner.weights, self.directory / "weights.npz")
        unfinished = self.directory / "unfinished.npz"
        np.savez(unfinished, memory=learner.memory, round=number)
        unfinished.replace(self.directory / "checkpoint.npz")
