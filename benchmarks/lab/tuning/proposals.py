"""Which values `tune` tries next. They depend only on the trials so far, so a search can resume."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from wartable.envs.core import Array
from wartable.envs.core.system.importing import needing_extra

from .goals import Goal, Span, total_loss

STEP_COST = 0.25  # in squared points, for each step from the present figure: small changes are better
REPEATS_BEFORE_RANDOM = 8
RIDGE = 1e-3
Figures = tuple[int, ...]


def load_optuna() -> Any:
    with needing_extra("tune"):
        import optuna
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    return optuna


class Trial(NamedTuple):
    figures: Figures
    values: tuple[float | None, ...] | None
    """For each goal, if its line-up was ever held. None if the figures do not make valid content together."""


@dataclass(frozen=True)
class Proposer:
    spans: Sequence[Span]
    goals: Sequence[Goal]
    seed: int

    @property
    def choices(self) -> int:
        return math.prod(span.high - span.low + 1 for span in self.spans)

    def fits(self, trial: Trial) -> bool:
        """Whether it could be a trial of this search."""
        if len(trial.figures) != len(self.spans) or len(
            self.goals if trial.values is None else trial.values
        ) != len(self.goals):
            return False
        return all(
            span.low <= figure <= span.high for span, figure in zip(self.spans, trial.figures, strict=True)
        )

    def loss(self, trial: Trial) -> float:
        return math.inf if trial.values is None else self._loss(trial.figures, self._values(trial))

    def propose(self, trials: Sequence[Trial]) -> Figures:
        """Figures that no trial has had. There must be some."""
        tried = {trial.figures for trial in trials}
        return next(figures for figures in self._ideas(trials) if figures not in tried)

    def _ideas(self, trials: Sequence[Trial]) -> Iterator[Figures]:
        yield tuple(min(max(span.present, span.low), span.high) for span in self.spans)
        valid = sorted((trial for trial in trials if trial.values is not None), key=self.loss)
        if len(valid) > len(self.spans) + 1 and len(trials) % 2:
            yield self._by_slopes(valid)
        yield from self._by_optuna(trials)

    def _values(self, trial: Trial) -> list[float]:
        """A line-up that was never held counts as on target."""
        pairs = zip(self.goals, trial.values or (), strict=True)
        return [max(goal.low, 0.0) if value is None else value for goal, value in pairs]

    def _loss(self, figures: Figures, values: Sequence[float] | Array) -> float:
        steps = sum(abs(figure - span.present) for figure, span in zip(figures, self.spans, strict=True))
        return total_loss(self.goals, values) + STEP_COST * steps

    def _by_optuna(self, trials: Sequence[Trial]) -> Iterator[Figures]:
        optuna = load_optuna()
        ranges = {span.key: optuna.distributions.IntDistribution(span.low, span.high) for span in self.spans}
        seed = int(np.random.SeedSequence([self.seed, len(trials)]).generate_state(1)[0])
        sampler = optuna.samplers.TPESampler(seed=seed, n_startup_trials=len(self.spans) + 2)
        study = optuna.create_study(sampler=sampler)
        for trial in trials:
            figures = dict(zip(ranges, trial.figures, strict=True))
            study.add_trial(
                optuna.trial.create_trial(params=figures, distributions=ranges, value=self.loss(trial))
            )
        for _ in range(REPEATS_BEFORE_RANDOM):
            yield tuple(study.ask(ranges).params.values())
        study.sampler = optuna.samplers.RandomSampler(seed)
        while True:
            yield tuple(study.ask(ranges).params.values())

    def _by_slopes(self, ranked: Sequence[Trial]) -> Figures:
        """Fit a linear model to each goal's value, and descend it. Optuna sees only the total loss."""
        best = ranked[0].figures
        steps = np.array([(*np.subtract(trial.figures, best), 1) for trial in ranked], np.float64)
        weighted = steps.T / (1 + np.abs(steps[:, :-1]).mean(axis=1)) ** 2  # The planes fit best nearby.
        values = np.array([self._values(trial) for trial in ranked])
        slopes = np.linalg.solve(weighted @ steps + RIDGE * np.eye(len(weighted)), weighted @ values)

        def expected(figures: Figures) -> float:
            return self._loss(figures, np.append(np.subtract(figures, best), 1) @ slopes)

        here = best
        while (better := min(self._near(here), key=expected)) != here:
            here = better
        return here

    def _near(self, figures: Figures) -> Iterator[Figures]:
        yield figures
        for place, span in enumerate(self.spans):
            sizes = [2**power for power in range((span.high - span.low).bit_length())]
            for figure in (figures[place] + sign * size for size in sizes for sign in (-1, 1)):
                if span.low <= figure <= span.high:
                    yield (*figures[:place], figure, *figures[place + 1 :])
