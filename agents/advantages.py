"""Generalised advantage estimation for rollouts in which seats take turns."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wartable.envs import UserError
from wartable.envs.core import Array


class Advantages(NamedTuple):
    """The result of `gae`. Each array has shape `(steps, games)`, and is for the seat that acted."""

    advantages: Array
    """How much better each decision turned out than the critic expected."""
    returns: Array
    """The critic's targets: advantages plus values."""
    complete: Array
    """False where the rollout stops before that seat's next decision. Leave those out of training."""


def gae(
    rewards: ArrayLike,
    values: ArrayLike,
    seats: ArrayLike,
    dones: ArrayLike,
    gamma: float = 1.0,
    gae_lambda: float = 0.95,
    last_values: ArrayLike | None = None,
) -> Advantages:
    """Compute generalised advantage estimates for a rollout in which seats take turns.

    Each seat is followed separately. A transition runs from a seat's decision to that seat's next decision,
    and earns all the rewards that the seat gets in between. A finished game is never bootstrapped, so a
    truncation counts as a draw.

    - `rewards`, of shape `(steps, games, seats)`: every seat's reward from each step.
    - `values`, `(steps, games)`: the critic's value for the seat that acted, before it acted.
    - `seats`, `(steps, games)`: the seat that acted.
    - `dones`, `(steps, games)`: whether the step ended the game.
    - `last_values`, `(games, seats)`: each seat's value after the last step. Without them, each seat's last
      transition in an unfinished game is marked as not `complete`.
    """
    paid, valued, deciders, ended = (np.asarray(each) for each in (rewards, values, seats, dones))
    if paid.ndim != 3 or any(each.shape != paid.shape[:2] for each in (valued, deciders, ended)):
        raise UserError("gae takes rewards of shape (steps, games, seats), and the rest as (steps, games)")
    games = np.arange(paid.shape[1])
    advantages, complete = np.zeros(valued.shape, np.float32), np.zeros(valued.shape, np.bool_)
    # For each seat, looking ahead from the current step: what it earns until its next decision,
    # what that decision is worth, and whether the rollout shows it.
    earned, future = np.zeros(paid.shape[1:]), np.zeros(paid.shape[1:])
    known = np.full(paid.shape[1:], last_values is not None)
    if last_values is not None:
        future[:] = last_values
    for step in reversed(range(len(paid))):
        over, deciding = ended[step].astype(np.bool_), (games, deciders[step])
        earned[over], future[over], known[over] = 0, 0, True
        earned += paid[step]
        complete[step] = known[deciding]
        advantages[step] = (earned[deciding] + gamma * future[deciding] - valued[step]) * complete[step]
        earned[deciding], known[deciding] = 0, True
        future[deciding] = valued[step] + gae_lambda * advantages[step]
    return Advantages(advantages, (advantages + valued).astype(np.float32), complete)
