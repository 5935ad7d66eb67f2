"""A sequential test between two agents, which may stop as soon as the deals so far are enough."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from wartable.envs import UserError
from wartable.envs.core import Array
from wartable.envs.core.scalars import plain

from .ratings import expected_score

MOST_ELO = 1000
# The variance starts as if from this many deals that were each swept by one agent or the other.
# Otherwise a few deals with the same score would look like certainty.
DOUBTING_DEALS, WIDEST_VARIANCE = 2, 0.25


@dataclass(frozen=True)
class Sprt:
    """The settings of a sequential probability ratio test between two agents, for `arena`.

    The test plays until it can tell whether the first agent leads the second by at most `elo0`, or by at
    least `elo1`.
    """

    elo0: float = 0.0
    """The Elo lead that counts as no better (the null hypothesis)."""
    elo1: float = 20.0
    """The smallest Elo lead that the test should detect (the alternative hypothesis)."""
    alpha: float = 0.05
    """The false positive rate: how often it may answer `elo1` when the truth is `elo0`."""
    beta: float = 0.05
    """The false negative rate: how often it may answer `elo0` when the truth is `elo1`."""

    def __post_init__(self) -> None:
        vars(self).update(plain(vars(self)))
        if not -MOST_ELO <= self.elo0 < self.elo1 <= MOST_ELO:
            bounds = f"{self.elo0:g} and {self.elo1:g}"
            raise UserError(f"elo0 must be less than elo1, and both within ±{MOST_ELO}; not {bounds}")
        if not (0 < self.alpha < 0.5 and 0 < self.beta < 0.5):
            raise UserError(f"error rates are above 0 and below 0.5, not {self.alpha:g} and {self.beta:g}")


class SequentialTest:
    """The generalised probability ratio test, in its normal form, on each deal's mean score."""

    def __init__(self, sprt: Sprt) -> None:
        self.sprt = sprt
        # A little wider than Wald's bounds, which can exceed the error rates.
        self.lower, self.upper = math.log(sprt.beta), -math.log(sprt.alpha)
        self.log_ratio, self.deals = 0.0, 0
        self._scores = self._squares = 0.0

    @property
    def accepted(self) -> str | None:
        return "elo1" if self.log_ratio >= self.upper else "elo0" if self.log_ratio <= self.lower else None

    def add(self, scores: Array) -> int:
        """Take in deals' mean scores, up to the one that decides the test. Returns how many it took."""
        low, high = expected_score(self.sprt.elo0), expected_score(self.sprt.elo1)
        deals = self.deals + np.arange(1, len(scores) + 1)
        totals, squares = self._scores + scores.cumsum(), self._squares + (scores**2).cumsum()
        variances = (squares - totals**2 / deals + DOUBTING_DEALS * WIDEST_VARIANCE) / deals
        ratios = (high - low) * (totals - deals * (low + high) / 2) / variances
        crossed = np.flatnonzero((ratios >= self.upper) | (ratios <= self.lower))
        last = int(crossed[0]) if len(crossed) else len(scores) - 1
        self.deals, self.log_ratio = int(deals[last]), float(ratios[last])
        self._scores, self._squares = totals[last], squares[last]
        return last + 1

    def result(self) -> dict[str, Any]:
        bounds = {"lower": self.lower, "upper": self.upper}
        return {**vars(self.sprt), "accepted": self.accepted, "log_ratio": self.log_ratio, **bounds}
