"""Rounds of playing and studying. A course resumes from its directory with the same result."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from zipfile import BadZipFile

import numpy as np

from cardbattle.engine.network import Network
from cardbattle.engine.training.learner import Learner
from cardbattle.engine.training.selfplay import play_games

# The network plays this many games, and studies them before it plays more.
_GAMES_AT_ONCE = 500
# Each falls in a straight line from the first round to the last.
_RATES = 1e-3, 1e-5
_ENTROPY_BONUSES = 0.1, 0.02


class CourseError(Exception):
    pass


@dataclass(frozen=True)
class Progress:
    round: int
    # The learner's against a rival, or else the first seat's.
    score: float
    decisions_per_game: float
    entropy: float


@dataclass(frozen=True)
class Course:
    directory: Path
    seed: int
    rounds: int
    games: int
    # The weights of a frozen rival. The learner begins as its copy, and learns to exploit it.
    against: Path | None = None

    def run(self) -> Iterator[Progress]:
        rival = None
        if self.against:
            with _reading(self.against):
                rival = Network.read(self.against)
        rng = np.random.default_rng(self.seed)
        learner = Learner(Network(rival.weights.copy()) if rival else Network.untrained(rng))
        self.directory.mkdir(parents=True, exist_ok=True)
        for number in range(self._resume(learner) + 1, self.rounds + 1):
            progress = self._round(learner, rival, number)
            self._save(learner, number)
            yield progress

    def _round(self, learner: Learner, rival: Network | None, number: int) -> Progress:
        rng = np.random.default_rng([self.seed, number])
        rate, bonus = (
            float(np.interp(number, (1, self.rounds), ends)) for ends in (_RATES, _ENTROPY_BONUSES)
        )
        counts = [min(_GAMES_AT_ONCE, left) for left in range(self.games, 0, -_GAMES_AT_ONCE)]
        scores, decided, surprise = [], 0, 0.0
        for count in counts:
            decisions, score = play_games(learner.network, rival, count, rng)
            learner.study(decisions, rate, bonus, rng)
            scores.append(score)
            decided += len(decisions.choices)
            surprise -= float(decisions.log_probabilities.sum())
        return Progress(number, fmean(scores, counts), decided / self.games, surprise / decided)

    def _resume(self, learner: Learner) -> int:
        """Returns the number of rounds done."""
        if not (path := self.directory / "checkpoint.npz").exists():
            return 0
        with _reading(path), path.open("rb") as file, np.load(file) as stored:
            learner.network.weights[:] = stored["weights"]
            learner.moments[:], learner.steps = stored["moments"], int(stored["steps"])
            return int(stored["round"])

    def _save(self, learner: Learner, number: int) -> None:
        learner.network.save(self.directory / "weights.npz")
        unfinished = self.directory / "unfinished.npz"
        weights, moments = learner.network.weights, learner.moments
        np.savez(unfinished, weights=weights, moments=moments, steps=learner.steps, round=number)
        unfinished.replace(self.directory / "checkpoint.npz")


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, KeyError, EOFError, BadZipFile) as error:
        raise CourseError(f"{path} is damaged, or is for another network.") from error
