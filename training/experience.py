"""The learner's decisions in one rollout, and the targets that it learns from them."""

from typing import NamedTuple

import numpy as np

from wartable.agents.advantages import TRANSITION_FIELDS, lambda_returns
from wartable.envs.core import Array, record
from wartable.envs.core.engine.events import MAX_SIDES
from wartable.envs.core.jit.records import whole

DECISION = record(
    **TRANSITION_FIELDS,
    seats=np.int8,
    kept=np.bool_,  # for the update
    legal=np.int32,  # how many actions were
    choice=np.int32,  # among those: the learner's or, in the warm start, `scripted`'s
    inputs=np.int64,  # where the actor has stored what the network saw
    log_prob=np.float32,
    potentials=(np.float32, MAX_SIDES),
)
SURE = 0.1  # The policy is almost certain if its other actions' probabilities sum to less than this.
LEAST_PROBABILITY = 1e-30


class Lesson(NamedTuple):
    """How one rollout is played and recorded."""

    decisions_each: int
    """How many decisions the learner makes in each parallel game."""
    sure_share: float
    imitating: bool
    """Whether `scripted` labels each decision."""
    teacher_plays: float
    """The fraction of decisions that `scripted` also plays."""


class Targets(NamedTuple):
    """A row for each decision that is learned from."""

    inputs: Array
    legal: Array
    choices: Array
    log_probs: Array
    advantages: Array
    returns: Array
    """For the critic: less the potentials, for the seat to act and then round the table. NaN if unknown."""


def targets_of(decisions: Array, games: int, gamma: float, gae_lambda: float) -> Targets:
    # Threads record their games in no fixed order.
    decisions = whole(decisions)[np.argsort(decisions["game"], kind="stable")].view(DECISION, type(decisions))
    returns = lambda_returns(decisions, np.full((games, MAX_SIDES), np.nan), gamma, gae_lambda)
    advantages = returns[np.arange(len(decisions)), decisions["seat"]] - decisions["value"]
    rows = np.flatnonzero(decisions["kept"] & ~np.isnan(advantages))
    names = ("inputs", "legal", "choice", "log_prob", "seat", "seats")
    *columns, seat, seats = (decisions[name][rows] for name in names)
    places = np.arange(MAX_SIDES)
    # Shaping by a potential is the same as adding it to the critic, which then learns the rest.
    shaped = np.take_along_axis(
        (returns - decisions["potentials"])[rows], (seat[:, None] + places) % seats[:, None], 1
    )
    shaped[places >= seats[:, None]] = np.nan
    return Targets._make([*columns, advantages[rows], shaped])
