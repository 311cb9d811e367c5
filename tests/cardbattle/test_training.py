from io import StringIO

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from cardbattle.engine.network import Network, chances, log_policy, sample
from cardbattle.engine.training import learner
from cardbattle.engine.training.course import Course
from cardbattle.engine.training.selfplay import play_games


def cardtrain(*arguments):
    call_command("cardtrain", *map(str, arguments), stdout=(out := StringIO()))
    return out.getvalue().splitlines()


def weights_in(directory):
    return Network.read(directory / "weights.npz").weights.tobytes()


def test_the_gradient_is_that_of_the_loss():
    def loss(weights):
        outputs = Network(weights).outputs(batch.features)
        logs, chance = log_policy(outputs, batch.legal), chances(outputs)
        ratio = np.exp(logs[np.arange(len(logs)), batch.choices] - batch.log_probabilities)
        advantage = learner.ADVANTAGE_SCALE * (batch.returns - batch.chances)
        clipped = ratio.clip(1 - learner.CLIP, 1 + learner.CLIP)
        assert 0 < np.mean(clipped != ratio) < 1
        gain = np.minimum(ratio * advantage, clipped * advantage)
        entropy = -(np.exp(logs) * logs).sum(axis=1)
        miss = -batch.returns * np.log(chance) - (1 - batch.returns) * np.log(1 - chance)
        return np.mean(learner.VALUE_WEIGHT * miss - gain - 0.1 * entropy)

    rng = np.random.default_rng(0)
    network = Network.untrained(rng)
    batch, _ = play_games(network, None, 2, rng)
    weights = network.weights + rng.normal(0, 0.03, len(network.weights))
    slope = learner.gradient(Network(weights), batch, 0.1)
    for _ in range(5):
        nudge = rng.normal(0, 1e-8, len(weights))
        change = (loss(weights + nudge) - loss(weights - nudge)) / 2
        assert slope @ nudge == pytest.approx(change, rel=1e-3)


def test_sampling_follows_the_weights_and_never_takes_an_impossible_move():
    dice = np.array([0, 0.24, 0.26, 1 - 2**-53])
    log_weights = np.tile([-1e9, np.log(1), -1e9, np.log(3), -1e9], (len(dice), 1))
    assert sample(log_weights, dice).tolist() == [1, 1, 3, 3]


def test_a_stopped_course_ends_as_an_unbroken_one_does(tmp_path):
    flags = "--rounds", 3, "--games", 20
    unbroken = cardtrain(tmp_path / "unbroken", *flags)
    next(Course(tmp_path / "stopped", seed=1, rounds=3, games=20).run())
    assert cardtrain(tmp_path / "stopped", *flags) == unbroken[1:]
    assert weights_in(tmp_path / "stopped") == weights_in(tmp_path / "unbroken")
    cardtrain(tmp_path / "other", *flags, "--seed", 2)
    assert weights_in(tmp_path / "other") != weights_in(tmp_path / "unbroken")


@pytest.mark.full
def test_a_little_self_play_beats_random_play(tmp_path):
    cardtrain(tmp_path, "--rounds", 3, "--games", 300)
    rng = np.random.default_rng(0)
    _, score = play_games(Network.untrained(rng), Network.read(tmp_path / "weights.npz"), 200, rng)
    assert score < 0.3


@pytest.mark.full
def test_an_exploiter_learns_to_beat_a_frozen_player(tmp_path):
    frozen = tmp_path / "random.npz"
    Network.untrained(np.random.default_rng(0)).save(frozen)
    before = frozen.read_bytes()
    first, *_, last = Course(tmp_path, seed=1, rounds=4, games=400, against=frozen).run()
    assert first.score == pytest.approx(0.5, abs=0.1)
    assert last.score > 0.65
    assert frozen.read_bytes() == before


@pytest.mark.parametrize("content", [b"", b"junk", b"PK\x03\x04"])
def test_a_damaged_file_is_named(tmp_path, content):
    (damaged := tmp_path / "checkpoint.npz").write_bytes(content)
    for arguments in [tmp_path], [tmp_path / "new", "--against", damaged]:
        with pytest.raises(CommandError, match=r"checkpoint\.npz is damaged"):
            cardtrain(*arguments)


def test_a_missing_rival_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot use .*nobody\.npz: No such file"):
        cardtrain(tmp_path, "--against", tmp_path / "nobody.npz")
