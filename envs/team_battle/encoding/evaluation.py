"""An estimate of the final rewards, from public facts alone."""

import math

from ...core import Array, Record, kernel
from ..rules.heroes import level_of, toughness
from ..rules.victory import honour_of

# In log-odds of winning, fitted to games of `scripted`. Progress is the share of a victory achieved.
PUSH_PROGRESS = 1.2
PUSH_PROGRESS_SQUARED = 2.0
HONOUR_PROGRESS = 1.6
HONOUR_PROGRESS_SQUARED = 1.8
LIFE = 0.11
CARD = 0.15
LEVEL = 0.27
TAPPED = -0.24
MOST_STRENGTH = 30.0  # All are lowered alike to keep within it, so that `exp` stays finite.


@kernel
def strength(state: Record, content: Record, side: int) -> float:
    honour = honour_of(state, side) / content.honour_goal
    result = honour * (HONOUR_PROGRESS + HONOUR_PROGRESS_SQUARED * honour)
    if not content.free_for_all:
        pushed = 1 - state.durability[1 - side] / content.durability
        result += pushed * (PUSH_PROGRESS + PUSH_PROGRESS_SQUARED * pushed)
    for seat in range(state.seats):
        hero = state.heroes[seat]
        if state.side[seat] == side:
            result += LIFE * toughness(hero) + CARD * hero.hand_size
            result += LEVEL * (level_of(hero) + hero.experience_size / content.experience_per_level)
            result += TAPPED * hero.tapped
    return result


@kernel
def evaluate(state: Record, content: Record, out: Array) -> None:
    """Each side's chance is the softmax of the strengths, so the estimates sum to zero."""
    sides = state.seats if content.free_for_all else 2
    odds = excess = 0.0
    for side in range(sides):
        excess = max(excess, strength(state, content, side) - MOST_STRENGTH)
    for side in range(sides):
        out[side] = math.exp(strength(state, content, side) - excess)
        odds += float(out[side])
    for seat in range(state.seats - 1, -1, -1):  # Backwards: the first seats hold their sides' odds.
        chance = float(out[state.side[seat]]) / odds
        out[seat] = chance - (1 - chance) / (sides - 1)
