"""Plain MaskablePPO on the vector environment: python examples/maskable_ppo.py [GAME] [STEPS]"""

import sys

import numpy as np
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecMonitor, VecNormalize

from wartable.agents import Decisions
from wartable.benchmarks import simulate
from wartable.envs.core import Array
from wartable.training import make_vec_env


def main(game: str = "team_battle", steps: int = 200_000) -> float:
    games = make_vec_env(game, num_envs=128, opponent="random", seed=0)
    env = VecNormalize(VecMonitor(games), norm_reward=False)  # SB3 does not scale counts by itself.
    model = MaskablePPO("MlpPolicy", env, 1e-3, n_steps=64, batch_size=1024, n_epochs=4, device="cpu", seed=0)
    model.learn(steps)

    def agent(d: Decisions) -> Array:
        # Without its masks, `predict` would choose illegal actions.
        return model.predict(np.asarray(env.normalize_obs(d.observation)), action_masks=d.action_mask)[0]

    win_rate = simulate(game, [agent, "random"], games=400)["win_rates"][0]["value"]
    print(f"Wins {win_rate:.0%} against random.")
    return win_rate


if __name__ == "__main__":
    main(*sys.argv[1:2], *map(int, sys.argv[2:]))  # type: ignore[arg-type]
