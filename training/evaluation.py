"""Evaluating the agent during training, exactly as its saved weights would play."""

from dataclasses import asdict
from typing import Any

import numpy as np

from wartable.agents import NamedAgent, NeuralAgent
from wartable.agents.runner.match_loop import is_bundled, play_deals, rotating
from wartable.agents.statistics import Tally
from wartable.envs import Game

SHARD_DEALS = 512


def evaluate(game: Game, agent: NeuralAgent, opponent: NamedAgent, games: int, seed: int) -> dict[str, Any]:
    """The agent's win rate, with a 95% interval, and mean return. It plays every side equally often."""
    agents, wins, earned = [NamedAgent("learner", agent), opponent], Tally(), 0.0
    deals, own_deals = -(-games // game.n_sides), not is_bundled(opponent.agent)
    for first in range(0, deals, SHARD_DEALS):
        numbers = np.arange(first * game.n_sides, min(first + SHARD_DEALS, deals) * game.n_sides)
        loop = play_deals(game, agents, seed, numbers, rotating(game, len(agents)), own_deals=own_deals)
        own_seats = (loop.seated == 0).argmax(axis=1)
        rewards = loop.batch.states["rewards"][numbers - numbers[0], own_seats].reshape(-1, game.n_sides)
        wins.add((rewards > 0).sum(axis=1), np.full(len(rewards), game.n_sides))
        earned += float(rewards.sum())
    rate = wins.rate()
    assert rate is not None
    return {**asdict(rate), "games": wins.trials, "mean_return": earned / wins.trials}
