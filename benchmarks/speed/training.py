"""Learner steps a second: `wartable train` with its defaults, beside PettingZoo's SB3 tutorial recipe."""

import importlib
import multiprocessing
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import gymnasium
import numpy as np

from wartable import training
from wartable.envs.core import Array

RECIPE_ROLLOUT = 2048  # SB3's default


class SharedTrajectory(gymnasium.Env[Array, Any]):
    """Connect four as the recipe presents it: both seats' moves in one learner's episode."""

    def __init__(self) -> None:
        self.game = importlib.import_module("pettingzoo.classic.connect_four.connect_four").env()
        seat = self.game.possible_agents[0]
        self.observation_space = self.game.observation_space(seat)["observation"]
        self.action_space = self.game.action_space(seat)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Array, dict[str, Any]]:
        self.game.reset(seed=seed)
        return self._seen("observation"), {}

    def step(self, action: Any) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        mover, game = self.game.agent_selection, self.game
        game.step(action)
        return (
            self._seen("observation"),
            game.rewards[mover],
            game.terminations[mover],
            game.truncations[mover],
            {},
        )

    def action_masks(self) -> Array:
        return self._seen("action_mask")

    def _seen(self, key: str) -> Array:
        return np.asarray(self.game.observe(self.game.agent_selection)[key])


def recipe_rate(seconds: float) -> float | None:
    """MaskablePPO with SB3's defaults on one environment. None if its game is not installed."""
    from sb3_contrib import MaskablePPO

    try:
        model = MaskablePPO("MlpPolicy", SharedTrajectory(), device="cpu", seed=0)
    except ImportError:
        return None
    best, until = 0.0, time.perf_counter() + seconds
    while not best or time.perf_counter() < until:
        began = time.perf_counter()
        model.learn(RECIPE_ROLLOUT, reset_num_timesteps=False)
        best = max(best, RECIPE_ROLLOUT / (time.perf_counter() - began))
    return best


def _train(game: str, options: dict[str, Any], seconds: float) -> tuple[float, int | None]:
    # A short run makes one evaluation where a default one makes ten, so evaluation takes a similar share.
    settings = training.Settings(minutes=seconds / 60, evaluations=1)
    with tempfile.TemporaryDirectory() as folder:
        record = training.train(game, folder, settings, **options)
    rate = record["steps"] / record["seconds"]
    if sys.platform == "win32":
        return rate, None
    import resource

    return rate, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (
        1 if sys.platform == "darwin" else 1024
    )


def training_rate(game: str, options: dict[str, Any], seconds: float) -> tuple[float, int | None]:
    """A whole short run's rate, and its peak memory in bytes, in a process of its own."""
    training.train  # noqa: B018  (If the extra is missing, say so from here.)
    # On Linux, a spawned process would report this one's peak, if that is higher than its own.
    start = "spawn" if sys.platform == "win32" else "forkserver"
    with ProcessPoolExecutor(1, multiprocessing.get_context(start)) as pool:
        return pool.submit(_train, game, options, seconds).result()
