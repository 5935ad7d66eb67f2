"""T41, T44: conditions, costs and targets. A set of seats is a number with a bit for each."""

from ...core import Record, kernel
from ..state import NOBODY
from ..vocabulary import Condition, Cost, Target
from .zones import allies_of, seats_in, share_zone


@kernel
def includes(seats: int, seat: int) -> bool:
    return (seats >> seat) & 1 == 1


@kernel
def is_several(seats: int) -> bool:
    return seats & (seats - 1) != 0


@kernel
def holds(hero: Record, condition: int) -> bool:
    if condition == Condition.NONE:
        return True
    if condition == Condition.LOW:
        return hero.life <= hero.full_life // 2
    if condition == Condition.BARE:
        return hero.hand_size <= 1
    if condition == Condition.TAPPED:
        return hero.tapped
    if condition == Condition.ASLEEP:
        return hero.asleep
    if condition == Condition.SHIELDED:
        return hero.shield > 0
    if condition == Condition.MOVED:
        return hero.moved
    if condition == Condition.WOUNDED:
        return hero.life < hero.full_life
    return hero.hand_size > 0


@kernel
def can_pay(hero: Record, ability: Record) -> bool:
    """T19: a tapped hero cannot tap. T44: life paid must leave at least 1."""
    return not (
        (ability.cost == Cost.DISCARD) & (hero.hand_size < ability.price)
        | (ability.cost == Cost.LIFE) & (hero.life <= ability.price)
        | (ability.cost == Cost.TAP) & hero.tapped
    )


@kernel
def is_group(target: int) -> bool:
    return target == Target.ENEMIES or target == Target.ALLIES


@kernel
def reached_by(state: Record, owner: int, reach: Record, other: int) -> int:
    """T7: those in the owner's zone that are such a target."""
    own, allies = 1 << owner, allies_of(state, owner)
    seats = reach.owner * own | reach.mates * (allies & ~own) | reach.enemies * ~allies | reach.other << other
    return seats & seats_in(state, state.heroes[owner].zone)


@kernel
def candidates(state: Record, owner: int, ability: Record, other: int = NOBODY) -> int:
    """The seats that the ability could affect now: none if its condition or cost fails."""
    hero = state.heroes[owner]
    seats = reached_by(state, owner, ability.reach, other) * can_pay(hero, ability)
    if not ability.tests_target:
        return seats * holds(hero, ability.condition)
    if ability.target == Target.SELF:
        return seats * (share_zone(state, owner, other) and holds(state.heroes[other], ability.condition))
    for seat in range(state.seats):
        if not holds(state.heroes[seat], ability.condition):
            seats &= ~(1 << seat)
    return seats
