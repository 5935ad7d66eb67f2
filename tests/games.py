"""What the shared tests know of each game, from `tests/envs/<game>/cases.py`. That file gives:

GAME                         the registered name
VARIANTS                     {label: options}: every mode, the default one first
check(game, states)          assert the game's own invariants on a record array of live games
scramble(game, state, seat, rng)
                             change in place, without the game's own `resample`, whatever `seat`
                             cannot know. The caller redraws the streams and refreshes the mask.
LEAKS                        {label: leak(game, sample, truth, seat)}: each copies one secret into a
                             resampled state, which the leak test must notice
"""

import importlib
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from wartable.benchmarks.speed.peers import random_actions
from wartable.envs import make_batch

TESTS = Path(__file__).parent
ROOT = TESTS.parent
# pytest has these from pyproject.toml. The tests that run as scripts need them too.
IMPORT_PATH = [str(TESTS), str(TESTS / "envs"), str(TESTS / "examples"), str(ROOT / "examples")]
sys.path += IMPORT_PATH

CASES = {
    cases.GAME: cases
    for cases in (
        importlib.import_module(f"{path.parent.name}.cases") for path in sorted(TESTS.glob("*/*/cases.py"))
    )
}

each_game = pytest.mark.parametrize("name", CASES)
each_variant = pytest.mark.parametrize(
    ("name", "options"),
    [
        pytest.param(name, options, id=f"{name}-{label}")
        for name, cases in CASES.items()
        for label, options in cases.VARIANTS.items()
    ],
)


def played(name, num_envs, steps, seed=0, **options):
    """A batch and its last step, after some random play."""
    batch, rng = make_batch(name, num_envs, seed, **options), np.random.default_rng(seed)
    step = batch.reset()
    for _ in range(steps):
        step = batch.step(random_actions(step.action_mask, rng))
    return batch, step


def actions_by_observation(step):
    """Varied legal actions that depend on each row alone, so that batches of any size choose alike."""
    weights = np.arange(step.observation.shape[1]) * 7919 % 1009
    ranks = (step.observation @ weights) % step.action_mask.sum(axis=1)
    return (step.action_mask.cumsum(axis=1) > ranks[:, None]).argmax(axis=1)


def same_records(first, second):
    """Field by field: the padding between fields is not part of a game."""
    return np.asarray(first).view(first.dtype, np.ndarray) == np.asarray(second).view(
        second.dtype, np.ndarray
    )


def run_python(*args, cwd=None, check=True, **environment):
    """Run Python in a new process that can import the tests' modules. Returns what it did."""
    path = os.pathsep.join(filter(None, [*IMPORT_PATH[:3], os.environ.get("PYTHONPATH")]))
    done = subprocess.run(
        [sys.executable, *map(str, args)],
        env={**os.environ, "PYTHONPATH": path, **environment},
        cwd=cwd,
        capture_output=True,
        text=True,
    )
    assert not check or done.returncode == 0, done.stderr
    return done


def wartable(*args, **kwargs):
    return run_python("-m", "wartable.cli", *args, **kwargs)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)
