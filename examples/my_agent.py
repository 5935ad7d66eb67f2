"""An agent of your own, for Team Battle.

wartable simulate team_battle --agents examples/my_agent.py:pusher,random
wartable simulate team_battle --agents 'sloppy=examples/my_agent.py:careless(0.2),scripted'
"""

import numpy as np
from numpy.typing import ArrayLike

from wartable.agents import Agent, Decisions, make_agent


def pusher(d: Decisions) -> ArrayLike:
    """Push when it can, and pass otherwise. It answers for all its games at once."""
    taste = {"push": 3, "go to left": 2, "go to right": 2, "pass": 1}
    liking = np.array([taste.get(d.game.action_name(action), 0) for action in range(d.game.n_actions)])
    noise = d.rng.random(d.action_mask.shape)
    return np.where(d.action_mask, liking + noise, -1).argmax(axis=1)


def careless(mistakes: float) -> Agent:
    """A factory: `scripted`, but for a share of random moves."""
    scripted, random = make_agent("scripted"), make_agent("random")

    def agent(d: Decisions) -> ArrayLike:
        return np.where(d.rng.random(len(d)) < mistakes, random(d), scripted(d))

    return agent
