"""Bradley-Terry ratings on the Elo scale, with intervals over deals. See docs/guides/arena.md."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from wartable.agents.statistics import Estimate
from wartable.envs.core import Array

ELO_PER_LOGIT = 400 / math.log(10)
GAMES_A_DEAL = 2
MOST_STEPS, LONGEST_STEP, SETTLED = 200, 2.0, 1e-10  # of Newton's method, in logits


def expected_score(elo: float) -> float:
    return 1 / (1 + math.exp(-elo / ELO_PER_LOGIT))


def pairs_of(agents: int) -> list[tuple[int, int]]:
    return list(combinations(range(agents), 2))


def t_quantile(freedom: float) -> float:
    """Student's t quantile for a 95% interval."""
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 0.975))


@dataclass(frozen=True)
class Ratings:
    elo: Array
    covariance: Array
    deals: int

    def of(self, agent: int) -> Estimate:
        error = math.sqrt(self.covariance[agent, agent])
        return _around(self.elo[agent], t_quantile(max(self.deals - 1, 1)) * error)

    def of_method(self, agents: Sequence[int]) -> Estimate:
        """The mean rating of a method's training runs, with an interval that allows for new seeds."""
        seeds, covariance = len(agents), self.covariance[np.ix_(agents, agents)]
        # The ratings' scatter holds each one's own noise, but not the noise that moves them all together.
        scatter = self.elo[agents].var(ddof=1) / seeds
        shared = max((covariance.sum() - covariance.trace()) / (seeds * (seeds - 1)), 0.0)
        own = max(covariance.trace() / seeds - shared, 0.0) / seeds
        half = math.hypot(
            t_quantile(seeds - 1) * math.sqrt(scatter), t_quantile(max(self.deals - 1, 1)) * math.sqrt(shared)
        )
        return _around(self.elo[agents].mean(), max(half, t_quantile(math.inf) * math.sqrt(shared + own)))


class RoundRobin:
    """Every pair's scores on shared deals, gathered in constant memory."""

    def __init__(self, agents: int) -> None:
        pairs = pairs_of(agents)
        self.agents, self.deals = agents, 0
        self._signs = np.zeros((len(pairs), agents))  # A pair's row gives its difference in rating.
        for row, (first, second) in enumerate(pairs):
            self._signs[row, [first, second]] = 1, -1
        self._scores = np.zeros(len(pairs))
        self._products = np.zeros((agents, agents))

    def add(self, scores: Array) -> None:
        """`(deals, pairs)`: what each pair's first agent scored in that deal's two games, from 0 to 2."""
        by_agent = scores @ self._signs
        self.deals += len(scores)
        self._scores += scores.sum(axis=0)
        self._products += by_agent.T @ by_agent

    def ratings(self, anchor: int) -> Ratings:
        """Fit the ratings.

        Each agent gets one extra drawn game, so that a clean sweep has a finite rating.
        """
        drawn = 1 / (self.agents - 1)
        games, scores = GAMES_A_DEAL * self.deals + drawn, self._scores + drawn / 2
        free = np.arange(self.agents) != anchor
        signs, logits = self._signs[:, free], np.zeros(self.agents - 1)
        for _ in range(MOST_STEPS):
            chances = 1 / (1 + np.exp(-signs @ logits))
            inverse = np.linalg.inv(signs.T * (games * chances * (1 - chances)) @ signs)
            step = inverse @ (signs.T @ (scores - games * chances))
            logits += step / max(np.abs(step).max() / LONGEST_STEP, 1)
            if np.abs(step).max() < SETTLED:
                break
        # The sandwich estimate. The drawn games add to the scatter, or a sweep would look certain.
        scatter = self._scatter()[np.ix_(free, free)] + drawn / 2 * signs.T @ signs
        elo, covariance = np.zeros(self.agents), np.zeros((self.agents, self.agents))
        elo[free] = ELO_PER_LOGIT * logits
        covariance[np.ix_(free, free)] = ELO_PER_LOGIT**2 * inverse @ scatter @ inverse
        return Ratings(elo, covariance, self.deals)

    def _scatter(self) -> Array:
        totals = self._scores @ self._signs
        return (self._products - np.outer(totals, totals) / self.deals) * self.deals / max(self.deals - 1, 1)


def _around(value: float, half: float) -> Estimate:
    return Estimate(float(value), float(value - half), float(value + half))
