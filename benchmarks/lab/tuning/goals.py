"""What `tune` may vary, and what it aims at."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from wartable.envs import Game, UserError
from wartable.envs.core import Array
from wartable.envs.core.content.keys import Keys
from wartable.envs.core.errors import unknown

from ..estimates import FAIR_WITHIN, MARGIN
from ..measures import Kind, Measure, measures_of
from ..variants import Texts, listed

MAX_FIGURES = 50
BALANCED, LINEUPS = "balanced", "lineups"
# Aim a few points inside a range, since the confirming games will give slightly different results.
INSET, INSET_WEIGHT = 3, 0.25

SPAN = re.compile(r"(.+?)\s*=\s*(-?\d{1,9})\s*(?:\.\.|-)\s*(-?\d{1,9})")
_NUMBER = r"\s*(\d{1,9}(?:\.\d+)?|\.\d+)\s*%?\s*"
GOAL = re.compile(rf"([^<>=]+?)\s*(?:([<>]=?|=){_NUMBER}(?:(?:\.\.|-){_NUMBER})?)?")


class Span(NamedTuple):
    key: str
    low: int
    high: int
    present: int


class Goal(NamedTuple):
    measure: Measure
    low: float
    high: float
    """Either may be infinite."""

    @property
    def point(self) -> float:
        """What counts as one point of error: a hundredth of all games, or of the length aimed at."""
        return MARGIN if self.measure.is_share else MARGIN * max(min(abs(self.low), self.high), 1)

    def miss(self, value: float, inset: float = 0) -> float:
        """How many points `value` is outside the range, after narrowing it by `inset` at each end."""
        return max(self.low + inset - value, value - self.high + inset, 0) / self.point

    def loss(self, value: float) -> float:
        inset = min(INSET * self.point, (self.high - self.low) / 2)
        return self.miss(value) ** 2 + INSET_WEIGHT * self.miss(value, inset) ** 2

    def is_met(self, value: float) -> bool:
        """Whether `value` is in range. A single target value may be missed by one point either way."""
        return self.miss(value) <= (self.low == self.high)

    def __str__(self) -> str:
        low, high = (
            f"{100 * end:.4g}%" if self.measure.is_share else f"{end:g}" for end in (self.low, self.high)
        )
        if self.high - self.low == math.inf:
            return f"at least {low}" if self.high == math.inf else f"at most {high}"
        return low if self.low == self.high else f"{low} to {high}"


def total_loss(goals: Sequence[Goal], values: Sequence[float] | Array) -> float:
    return sum(goal.loss(value) for goal, value in zip(goals, values, strict=True))


def read_spans(game: Game, vary: Texts) -> list[Span]:
    """Parse the `KEY=LOW..HIGH` ranges to vary. Both ends of each must give valid content."""
    keys = Keys(game.content)
    spans: dict[str, Span] = {}
    for text in listed(vary):
        if not (parts := SPAN.fullmatch(text)):
            raise UserError(f"a figure to vary is written KEY=LOW..HIGH, in whole numbers, not {text[:80]!r}")
        low, high = int(parts[2]), int(parts[3])
        if low >= high:
            raise UserError(f"{text}: LOW must be less than HIGH")
        spans |= {key: Span(key, low, high, keys.figure(key)) for key in keys.matching(parts[1])}
    if not 1 <= len(spans) <= MAX_FIGURES:
        raise UserError(f"give 1 to {MAX_FIGURES} figures to vary, as KEY=LOW..HIGH; this names {len(spans)}")
    for span in spans.values():
        keys.changed({span.key: span.low})
        keys.changed({span.key: span.high})
    return list(spans.values())


def read_goals(game: Game, target: Texts) -> list[Goal]:
    goals: dict[Measure, Goal] = {}
    for text in listed(target):
        if not (parts := GOAL.fullmatch(text)) or (parts[4] and parts[2] != "="):
            example = "balanced, first_player=50%, turns=20..30 or lineups>=45%"
            raise UserError(f"a target is written like {example}, not {text[:80]!r}")
        for measure in _measures(game, parts[1]):
            goal = Goal(measure, *_bounds(game, measure, text, *parts.groups()[1:]))
            if earlier := goals.get(measure):
                goal = Goal(measure, max(goal.low, earlier.low), min(goal.high, earlier.high))
            if goal.low > goal.high:
                raise UserError(f"target {text}: no value of {measure.id} can meet what is asked")
            goals[measure] = goal
    if not goals:
        raise UserError("give a target, such as balanced or first_player=50%")
    return list(goals.values())


def _measures(game: Game, name: str) -> list[Measure]:
    measures = measures_of(game)
    if name.casefold() in (BALANCED, LINEUPS):
        return [each for each in measures if each.kind == (Kind.LINEUP if game.lineup_ids else Kind.SIDE)]
    if found := [each for each in measures if name.casefold() in (each.id.casefold(), each.name.casefold())]:
        return found[:1]
    raise UserError(unknown("target", name, [BALANCED, LINEUPS, *(each.id for each in measures)]))


def _bounds(
    game: Game, measure: Measure, text: str, sign: str | None, first: str, second: str | None
) -> tuple[float, float]:
    if sign is None:
        if not measure.is_score:
            raise UserError(f"target {text}: say what to aim at, as in {measure.id}=20..30")
        return 1 / game.n_sides - FAIR_WITHIN, 1 / game.n_sides + FAIR_WITHIN
    low, high = float(first), float(second or first)
    if measure.is_share and ("%" in text or max(low, high) > 1):
        low, high = low / 100, high / 100
    if max(low, high) > 1 if measure.is_share else "%" in text:
        raise UserError(
            f"target {text}: "
            f"{'a share is at most 100%' if measure.is_share else 'turns cannot be given in %'}"
        )
    return -math.inf if "<" in sign else low, math.inf if ">" in sign else high
