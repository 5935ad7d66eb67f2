"""T54: amounts that depend on the game. They count only what everyone can see."""

from ...core import Record, count_bits, kernel
from ..vocabulary import Per, Target, Trigger
from .heroes import level_of
from .targets import includes
from .zones import allies_of, enemies_in, seats_in


@kernel
def count_of(state: Record, seat: int, per: int) -> int:
    hero = state.heroes[seat]
    if per == Per.LIFE:
        return hero.life
    if per == Per.WOUNDS:
        return hero.full_life - hero.life
    if per == Per.CARDS:
        return hero.hand_size
    if per == Per.SHIELD:
        return hero.shield
    if per == Per.LEVEL:
        return level_of(hero)
    if per == Per.HONOUR:
        return hero.honour
    if per == Per.ALLIES:
        return count_bits(seats_in(state, hero.zone) & allies_of(state, seat)) - 1
    return count_bits(enemies_in(state, seat, hero.zone))


@kernel
def counted_seats(ability: Record, effect: Record, owner: int, seat: int, targets: int, other: int) -> int:
    """The owner, or with `t.` the taker. For `self`, that is the ability's target, or else the other hero."""
    if not effect.counts_target:
        return 1 << owner
    if effect.target != Target.SELF:
        return 1 << seat
    return targets if ability.target != Target.SELF else 1 << other


@kernel
def dealt_at_first(ability: Record, event_damage: int) -> int:
    """A `hit` or `kill` skill counts on from its event's damage."""
    return event_damage * (ability.trigger != Trigger.HURT)


@kernel
def amount_for(effect: Record, count: int) -> int:
    # Views call this as Python, where NumPy's small integers would wrap.
    return min(int(effect.amount) + int(effect.rate) * (int(count) // int(effect.every)), int(effect.most))


@kernel
def counted_amount(state: Record, effect: Record, seats: int, dealt: int, taken: int) -> int:
    if effect.per == Per.DAMAGE_DEALT:
        return amount_for(effect, dealt)
    if effect.per == Per.DAMAGE_TAKEN:
        return amount_for(effect, taken)
    count = 0
    for seat in range(state.seats):
        if includes(seats, seat):
            count += count_of(state, seat, effect.per)
    return amount_for(effect, count)


@kernel
def attack_damage(state: Record, content: Record) -> int:
    """What the Attack under way would deal if it landed now."""
    attack = state.attack
    effect = content.abilities[attack.ability].effects[0]
    amount = int(effect.amount)
    if effect.rate > 0:
        seat = attack.target if effect.counts_target else attack.seat
        amount = counted_amount(state, effect, 1 << seat, 0, 0)
    return amount + state.heroes[attack.seat].boost
