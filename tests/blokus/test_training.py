import numpy as np

from blokus.engine.compiler import new_struct
from blokus.engine.training.course import Course
from blokus.engine.training.gradient import POLICY_SHARE, SLATE, add_gradient
from blokus.engine.training.learner import untrained
from blokus.engine.training.selfplay import play_game
from blokus.engine.weights import WEIGHTS


def test_a_resumed_course_learns_the_same_weights(tmp_path):
    def course(name, threads):
        return Course(tmp_path / name, 1, rounds=3, games=4, simulations=30, threads=threads).run()

    assert [progress.round for progress in course("whole", 1)] == [1, 2, 3]
    next(course("stopped", 2))
    assert [progress.round for progress in course("stopped", 2)] == [2, 3]
    whole, stopped = (np.load(tmp_path / name / "weights.npz") for name in ("whole", "stopped"))
    assert whole["patterns"].any()
    assert all(np.array_equal(whole[name], stopped[name]) for name in whole)


def test_the_gradient_is_the_slope_of_the_loss():
    rng = np.random.default_rng(0)
    weights = untrained(rng)
    lessons = play_game(weights, 30, rng)

    def loss(gradient):
        value, policy = add_gradient(lessons, weights, new_struct(SLATE), gradient)
        return len(lessons) * (value + POLICY_SHARE * policy)

    loss(gradient := new_struct(WEIGHTS))
    for name in ("amounts", "marks", "second", "value", "head", "patterns"):
        at = np.unravel_index(np.abs(gradient[name]).argmax(), gradient[name].shape)
        weights[name][at] += 0.002
        above = loss(new_struct(WEIGHTS))
        weights[name][at] -= 0.004
        below = loss(new_struct(WEIGHTS))
        weights[name][at] += 0.002
        assert np.isclose((above - below) / 0.004, gradient[name][at], rtol=0.1), name
