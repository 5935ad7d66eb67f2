"""Rates with 95% intervals. Games of one deal are correlated, so variances are taken over deals."""

import math
from dataclasses import dataclass
from statistics import NormalDist

from wartable.envs.core import Array

Z = NormalDist().inv_cdf(0.975)
FEWEST_DEALS_FOR_A_MEAN = 30


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


@dataclass
class Tally:
    """Scores over trials, gathered deal by deal in constant memory."""

    deals: int = 0
    score: float = 0.0
    trials: int = 0
    scores_squared: float = 0.0
    products: float = 0.0
    trials_squared: float = 0.0

    def add(self, scores: Array, trials: Array) -> None:
        """Add more deals, given each one's total score and number of trials."""
        self.deals += int((trials > 0).sum())
        self.score += float(scores.sum())
        self.trials += int(trials.sum())
        self.scores_squared += float(scores @ scores)
        self.products += float(scores @ trials)
        self.trials_squared += float(trials @ trials)

    def rate(self) -> Estimate | None:
        """The rate with Wilson's interval, using the effective sample size of these deals."""
        if not self.trials:
            return None
        rate = self.score / self.trials
        # If every deal so far had the same score, the variance would be 0. So add one imaginary deal,
        # whose games all go the same way, for the outcomes not seen yet.
        unseen = rate * (1 - rate) * self.trials_squared / self.deals
        variance = (self._scatter() + unseen) / self.trials**2
        return wilson(rate, rate * (1 - rate) / variance if 0 < rate < 1 else self.deals)

    def mean(self, stake: float = 0.0) -> Estimate | None:
        """The mean with its normal interval, or None if there are too few deals.

        As in `rate`, one imaginary deal allows for outcomes not seen yet. Each of its trials is `stake` from
        the mean.
        """
        if self.deals < FEWEST_DEALS_FOR_A_MEAN:
            return None
        mean = self.score / self.trials
        scatter = (
            self._scatter() * self.deals / (self.deals - 1) + stake**2 * self.trials_squared / self.deals
        )
        half = Z * math.sqrt(scatter) / self.trials
        return Estimate(mean, mean - half, mean + half)

    def _scatter(self) -> float:
        mean = self.score / self.trials
        return max(self.scores_squared - 2 * mean * self.products + mean**2 * self.trials_squared, 0.0)


def wilson(rate: float, games: float, z: float = Z) -> Estimate:
    centre = (rate + z**2 / (2 * games)) / (1 + z**2 / games)
    half = z * math.sqrt(rate * (1 - rate) / games + z**2 / (4 * games**2)) / (1 + z**2 / games)
    return Estimate(rate, min(max(centre - half, 0.0), rate), max(min(centre + half, 1.0), rate))
