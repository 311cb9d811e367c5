"""Games to test with."""

import json
from pathlib import Path
from random import Random

from gameportal.core.records import Record

ORACLES = Path(__file__).parents[1] / "oracles"


def oracle(slug):
    return [json.loads(line) for line in (ORACLES / f"{slug}.jsonl").read_text().splitlines()]


def oracle_text(row):
    return row["record"] if isinstance(row["record"], str) else json.dumps(row["record"])


def random_game(rules, seed, limit=10_000):
    """Its record, and every state on the way."""
    rng = Random(seed)
    setup = rules.new_setup(rng)
    history, actions = [rules.start(setup)], []
    while rules.to_move(history[-1]) is not None and len(actions) < limit:
        action = rng.choice(rules.legal(history[-1]))
        actions.append(rules.notate(action))
        history.append(rules.apply(history[-1], action))
    return Record(setup, tuple(actions), result=rules.outcome(history[-1])), history


def solution(exercise):
    course = exercise.play([], None)
    while course.standing == "open":
        course = exercise.play([*course.sound, exercise.answer(course)], None)
    assert course.standing == "solved"
    return list(course.sound)
