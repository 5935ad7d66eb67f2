"""T41, T44: conditions, costs and targets. A set of seats is a number with a bit for each."""

from ...core import Record, kernel
from ..state import NOBODY
from ..terms import Condition, Cost, Target
from .zones import are_enemies, share_zone


@kernel
def includes(seats: int, seat: int) -> bool:
    return (seats >> seat) & 1 == 1


@kernel
def is_several(seats: int) -> bool:
    return seats & (seats - 1) != 0


@kernel
def first_of(seats: int) -> int:
    for seat in range(NOBODY):
        if includes(seats, seat):
            return seat
    return NOBODY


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
    if ability.cost == Cost.DISCARD:
        return hero.hand_size >= ability.price
    if ability.cost == Cost.LIFE:
        return hero.life > ability.price
    return not (ability.cost == Cost.TAP and hero.tapped)


@kernel
def is_group(target: int) -> bool:
    return target == Target.ENEMIES or target == Target.ALLIES


@kernel
def answers_to(state: Record, owner: int, target: int, other: int, seat: int) -> bool:
    """Whether `seat`, in the owner's zone, is such a target."""
    if target == Target.ANOTHER:
        return seat != owner
    if target == Target.ENEMY or target == Target.ENEMIES:
        return are_enemies(state, owner, seat)
    if target == Target.ALLY or target == Target.ALLIES:
        return not are_enemies(state, owner, seat)
    return target == Target.ANYONE or seat == other


@kernel
def candidates(state: Record, owner: int, ability: Record, other: int = NOBODY) -> int:
    """The seats that the ability could affect now: none if its condition or cost fails."""
    hero = state.heroes[owner]
    if not (can_pay(hero, ability) and (ability.tests_target or holds(hero, ability.condition))):
        return 0
    if ability.target == Target.SELF:
        if not ability.tests_target:
            return 1 << owner
        passes = share_zone(state, owner, other) and holds(state.heroes[other], ability.condition)
        return 1 << owner if passes else 0
    seats = 0
    for seat in range(state.seats):
        fits = share_zone(state, owner, seat) & answers_to(state, owner, ability.target, other, seat)
        if ability.tests_target:
            fits &= holds(state.heroes[seat], ability.condition)
        seats |= int(fits) << seat
    return seats
