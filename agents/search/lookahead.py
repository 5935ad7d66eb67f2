"""An agent that tries each legal action once, and takes the one that `evaluate` likes best."""

import numpy as np

from wartable.envs.core import Array

from ..protocol import Decisions


def lookahead(decisions: Decisions) -> Array:
    rows, actions = np.nonzero(decisions.action_mask)
    trials = decisions.resample().take(rows)
    step = trials.step(actions)
    values = np.where((step.terminated | step.truncated)[:, None], step.rewards, trials.evaluate())
    worth = np.full(decisions.action_mask.shape, -np.inf)
    tie_breaks = decisions.rng.random(len(rows)) * 1e-9
    worth[rows, actions] = values[np.arange(len(rows)), decisions.seat[rows]] + tie_breaks
    return worth.argmax(axis=1)
