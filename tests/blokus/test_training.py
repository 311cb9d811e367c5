import numpy as np
import pytest
from django.core.management import CommandError, call_command

from blokus.engine.training import calibration
from blokus.engine.training.course import Course
from blokus.engine.training.gradient import OWNER_SHARE, POLICY_SHARE, SLATE, add_gradient
from blokus.engine.training.learner import with_new_tower
from blokus.engine.training.selfplay import play_game
from blokus.engine.weights import WEIGHTS
from gameportal.core.compiler import new_struct


@pytest.mark.full
def test_a_resumed_course_learns_the_same_weights(tmp_path):
    def course(name, threads):
        return Course(tmp_path / name, 1, rounds=3, games=4, simulations=30, threads=threads).run()

    assert [progress.round for progress in course("whole", 1)] == [1, 2, 3]
    next(course("stopped", 2))
    assert [progress.round for progress in course("stopped", 2)] == [2, 3]
    whole, stopped = (np.load(tmp_path / name / "weights.npz") for name in ("whole", "stopped"))
    assert whole["pooled"].any()
    assert all(np.array_equal(whole[name], stopped[name]) for name in whole)


@pytest.mark.full
def test_the_gradient_is_the_slope_of_the_loss():
    rng = np.random.default_rng(0)
    weights = with_new_tower(rng)
    for name in ("vectors", "mixes", "pooled"):
        weights[name] += rng.normal(0, 0.02, weights[name].shape)
    lessons = play_game(weights, 30, rng)

    def loss(gradient):
        value, policy, owners = add_gradient(lessons, weights, new_struct(SLATE), gradient)
        return len(lessons) * (value + POLICY_SHARE * policy + OWNER_SHARE * owners)

    loss(gradient := new_struct(WEIGHTS))
    for name in WEIGHTS.names:
        at = np.unravel_index(np.abs(gradient[name]).argmax(), gradient[name].shape)
        weights[name][at] += 0.0005
        above = loss(new_struct(WEIGHTS))
        weights[name][at] -= 0.001
        below = loss(new_struct(WEIGHTS))
        weights[name][at] += 0.0005
        assert np.isclose((above - below) / 0.001, gradient[name][at], rtol=0.1), name


def test_calibration_notices_values_that_mean_nothing():
    found = list(calibration.forecasts(3, 30, 1))
    assert sum(band.positions for band in calibration.bands(found)) == len(found) > 30
    right = [each._replace(score=float(each.value > 0)) for each in found]
    tossed = [each._replace(score=0.5) for each in found]
    assert {band.scored for band in calibration.bands(right)} == {1}
    assert calibration.best_fit(right) > calibration.best_fit(tossed)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("course", b"", "Cannot use .*course: File exists"),
        *(("course/checkpoint.npz", junk, "is damaged") for junk in (b"", b"junk", b"PK\3\4cut")),
    ],
)
def test_a_directory_that_holds_no_course_is_refused(tmp_path, name, content, cause):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_bytes(content)
    with pytest.raises(CommandError, match=cause):
        call_command("train", tmp_path / "course")
