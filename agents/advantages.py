"""Generalised advantage estimation for rollouts in which seats take turns."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wartable.envs import UserError
from wartable.envs.core import Array


class Advantages(NamedTuple):
    """What `gae` returns. Each is `(steps, games)`, for the seat that decided at that step."""

    advantages: Array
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
    """Generalised advantage estimation, for each seat on its own.

    A transition runs from a seat's decision to that seat's next, and earns all its rewards between.
    `seats` and `values` are `(steps, games)`: who decided, and its critic's value then. `rewards`
    `(steps, games, seats)` and `dones` `(steps, games)` are what that step returned. A game that is
    done is never bootstrapped, so a truncation counts as a draw. `last_values` `(games, seats)`, if
    you have them, complete each seat's last transition.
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
