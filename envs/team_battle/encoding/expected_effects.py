"""Who would take an effect, and how much, if its card or skill resolved in this position."""

from ...core import Record, kernel, lowest_bit, take_lowest
from ..rules.amounts import counted_amount, counted_seats, dealt_at_first
from ..rules.targets import is_chosen, reached_by
from ..state import NOBODY, Stage
from ..vocabulary import Do, Per, Target, To, Type


@kernel
def event_of(state: Record) -> tuple[int, int]:
    """The other hero and the damage of the event that raised what is being weighed."""
    declared = state.declared
    return (int(declared.other), int(declared.event_damage)) if declared.stage != Stage.NONE else (NOBODY, 0)


@kernel
def expected_takers(state: Record, owner: int, ability: Record, aim: int, targets: int) -> int:
    """For a target that is still to be chosen, its candidates."""
    if aim == ability.target:
        return targets
    if is_chosen(aim) and state.declared.stage != Stage.NONE:
        return state.declared.targets[aim]
    zone = state.heroes[owner].zone
    for index in range(ability.effect_count * (not is_chosen(aim))):
        effect = ability.effects[index]
        if effect.target == aim:
            break
        if effect.do == Do.MOVE and effect.target == Target.SELF and effect.to == To.THERE:
            zone = state.heroes[lowest_bit(targets)].zone
    return reached_by(state, owner, zone, aim, event_of(state)[0])


@kernel
def boost_of(state: Record, owner: int, ability: Record, index: int) -> int:
    return state.heroes[owner].boost * (ability.type == Type.ATTACK and index == 0)


@kernel
def amount_after(
    state: Record, owner: int, ability: Record, index: int, seat: int, targets: int, dealt: int
) -> int:
    effect = ability.effects[index]
    other, event = event_of(state)
    counted = counted_seats(ability, effect, owner, seat, targets, other)
    return counted_amount(state, effect, counted, dealt, event)


@kernel
def expected_amount(state: Record, owner: int, ability: Record, index: int, seat: int, targets: int) -> int:
    dealt = dealt_at_first(ability, event_of(state)[1])
    for earlier in range(index * (ability.effects[index].per == Per.DAMAGE_DEALT)):
        effect = ability.effects[earlier]
        seats = expected_takers(state, owner, ability, effect.target, targets) & ~(1 << owner)
        while seats and effect.do == Do.DAMAGE:
            victim, seats = take_lowest(seats)
            hero = state.heroes[victim]
            amount = amount_after(state, owner, ability, earlier, victim, targets, dealt)
            amount += boost_of(state, owner, ability, earlier)
            dealt += min(max(amount - hero.shield, 0), hero.life)
            seats *= not is_chosen(effect.target)  # Any one candidate stands for the choice.
    return amount_after(state, owner, ability, index, seat, targets, dealt)
