"""Self-play PPO in one file, on `make_batch`: python examples/self_play_ppo.py [GAME] [UPDATES]

One network plays every seat. `gae` follows each seat from one of its decisions to its next.
"""

import sys

import numpy as np
import torch
from torch import Tensor, nn
from torch.distributions import Categorical

from wartable.agents import Decisions, gae
from wartable.benchmarks import simulate
from wartable.envs import Batch, Step, make_batch
from wartable.envs.core import Array

GAMES, ROLLOUT_STEPS, MINIBATCHES, EPOCHS = 128, 64, 8, 2
LEARNING_RATE, CLIP, ENTROPY = 2e-3, 0.2, 0.01


class Network(nn.Module):
    def __init__(self, inputs: int, actions: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(inputs, 128), nn.ReLU(), nn.Linear(128, actions + 1))

    def forward(self, observation: Array, mask: Array) -> tuple[Categorical, Tensor]:
        out = self.layers(torch.from_numpy(observation).float().log1p())  # log1p tames the counts
        logits = out[:, :-1].masked_fill(torch.from_numpy(mask == 0), -1e8)
        return Categorical(logits=logits, validate_args=False), out[:, -1]


@torch.no_grad()
def collect(batch: Batch, step: Step, network: Network) -> tuple[Step, list[Array]]:
    """Returns the step to go on from, and the complete transitions."""
    rows = []
    for _ in range(ROLLOUT_STEPS):
        policy, value = network(step.observation, step.action_mask)
        action = policy.sample()
        before = batch.evaluate()
        after = batch.step(action.numpy())
        done = after.terminated | after.truncated
        # Shaping: pay each seat for its change in prospects. Over a game these changes cancel out.
        rewards = after.rewards + np.where(done[:, None], 0, batch.evaluate()) - before
        decided = step.observation, step.action_mask, action.numpy(), policy.log_prob(action).numpy()
        rows.append((*decided, rewards, value.numpy(), step.seat, done))
        step = after
    *decisions, rewards, values, seats, dones = map(np.stack, zip(*rows, strict=True))
    advantages, returns, complete = gae(rewards, values, seats, dones, gae_lambda=0.8)
    return step, [column[complete] for column in (*decisions, advantages, returns)]


def improve(network: Network, optimiser: torch.optim.Optimizer, transitions: list[Array]) -> None:
    for rows in torch.randperm(len(transitions[0])).tensor_split(MINIBATCHES):
        observation, mask, *rest = (column[rows.numpy()] for column in transitions)
        action, old_log_prob, advantage, target = map(torch.from_numpy, rest)
        policy, value = network(observation, mask)
        ratio = (policy.log_prob(action) - old_log_prob).exp()
        advantage = (advantage - advantage.mean()) / (advantage.std() + 1e-8)
        gain = torch.min(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage)
        loss = ((value - target) ** 2 / 2 - gain - ENTROPY * policy.entropy()).mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()


def main(game: str = "team_battle", updates: int = 40) -> float:
    torch.manual_seed(0)
    batch = make_batch(game, GAMES, seed=1)
    network = Network(batch.layout.size, batch.action_space.n)
    optimiser, step = torch.optim.Adam(network.parameters(), LEARNING_RATE), batch.reset()
    for _ in range(updates):
        step, transitions = collect(batch, step, network)
        for _ in range(EPOCHS):
            improve(network, optimiser, transitions)

    def agent(d: Decisions) -> Array:
        return network(d.observation, d.action_mask)[0].sample().numpy()

    win_rate = simulate(game, [agent, "random"], games=400)["win_rates"][0]["value"]
    print(f"Wins {win_rate:.0%} against random.")
    return win_rate


if __name__ == "__main__":
    main(*sys.argv[1:2], *map(int, sys.argv[2:]))  # type: ignore[arg-type]
