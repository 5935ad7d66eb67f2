"""A masked Stable-Baselines3 `VecEnv` on the batch engine."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from stable_baselines3.common.vec_env import VecEnv
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn

from wartable.agents import AgentSpec
from wartable.envs import Game
from wartable.envs.core import Array

from .gym import BatchEnv


class MaskedVecEnv(VecEnv):
    """Its games share one set of attributes: those of its `BatchEnv`."""

    def __init__(self, env: BatchEnv, bootstrap_truncations: bool) -> None:
        self.env = env
        self.bootstrap_truncations = bootstrap_truncations
        super().__init__(env.num_envs, env.single_observation_space, env.single_action_space)

    def reset(self) -> Array:
        observation, _ = self.env.reset(seed=self._seeds)
        self._reset_seeds()
        self._reset_options()
        return observation

    def step_async(self, actions: Array) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        observation, rewards, terminated, truncated, info = self.env.step(self._actions)
        dones = terminated | truncated
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for row in np.flatnonzero(dones):
            infos[row] = {
                "terminal_observation": info["final_obs"][row],
                "TimeLimit.truncated": bool(self.bootstrap_truncations and not terminated[row]),
                "is_success": bool(rewards[row] > 0),
            }
        return observation, rewards.astype(np.float32), dones, infos

    def action_masks(self) -> Array:
        return self.env.action_masks()

    def close(self) -> None:
        self.env.close()

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self.env, attr_name)] * len(list(self._get_indices(indices)))

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        setattr(self.env, attr_name, value)

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        result, rows = getattr(self.env, method_name)(*args, **kwargs), self._get_indices(indices)
        has_rows = method_name in ("action_masks", "render")
        return [result[row] if has_rows else result for row in rows]

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]


def make_vec_env(
    game: str | Game,
    num_envs: int = 64,
    opponent: AgentSpec | Sequence[AgentSpec] = "scripted",
    seed: int | None = None,
    bootstrap_truncations: bool = True,
    **options: Any,
) -> MaskedVecEnv:
    """An environment for `MaskablePPO`. `options` are the game's, and `side` and `render_mode`.

    SB3 credits a truncated game with its critic's value, which can reward stalling. With
    `bootstrap_truncations=False`, it scores the turn limit as a draw.
    """
    env = BatchEnv(game, num_envs, opponent, autoreset_mode=AutoresetMode.SAME_STEP, **options)
    vec_env = MaskedVecEnv(env, bootstrap_truncations)
    if seed is not None:
        vec_env.seed(seed)
    return vec_env
