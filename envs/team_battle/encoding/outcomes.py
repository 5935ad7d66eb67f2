"""What a card or skill would do in this position, if nobody responded."""

from ...core import Array, Field, Layout, Record, kernel, seat_after, take_lowest
from ..rules.heroes import toughness
from ..rules.targets import includes, is_chosen
from ..rules.zones import allies_of, are_enemies
from ..vocabulary import MAX_COUNTED, Do
from .expected_effects import boost_of, expected_amount, expected_takers

RESULTS = (*(do.word for do in Do), "kill")
KILL = RESULTS.index("kill")
HARMS = sum(1 << do for do in (Do.DAMAGE, Do.STRIP, Do.TAP, Do.SLEEP, Do.MOVE))
OUTCOME = Layout(
    friends=Field("what it would do to the observer's side", len(RESULTS), MAX_COUNTED, words=RESULTS),
    enemies=Field("what it would do to the observer's enemies", len(RESULTS), MAX_COUNTED, words=RESULTS),
)
AT = OUTCOME.offsets


@kernel
def weakest(state: Record, owner: int, seats: int) -> int:
    """As a set of one seat, or none. Of equals, it is the first round the table from the owner."""
    found, least = 0, 0
    for places in range(state.seats):
        seat = seat_after(state, owner, places)
        if includes(seats, seat) and (not found or toughness(state.heroes[seat]) < least):
            found, least = 1 << seat, toughness(state.heroes[seat])
    return found


@kernel
def likely_takers(state: Record, owner: int, ability: Record, aim: int, seats: int) -> int:
    """A choice that is still open stands for the weakest enemy if it harms, and else the weakest friend."""
    if not is_chosen(aim):
        return seats
    harms = False
    for index in range(ability.effect_count):
        harms |= ability.effects[index].target == aim and includes(HARMS, ability.effects[index].do)
    meant = seats & (~allies_of(state, owner) if harms else allies_of(state, owner))
    return weakest(state, owner, meant if meant else seats)


@kernel
def change_in(hero: Record, do: int, amount: int) -> int:
    """T44: how much of an effect this hero would feel. One that has no amount counts as 1."""
    if do == Do.HEAL:
        return min(amount, hero.full_life - hero.life)
    if do == Do.STRIP:
        return min(amount, hero.hand_size)
    if do == Do.SHIELD:
        return max(amount - hero.shield, 0)
    if do == Do.TAP or do == Do.UNTAP:
        return int(hero.tapped == (do == Do.UNTAP))
    if do == Do.SLEEP:
        return int(not hero.asleep)
    if do == Do.PIERCE:
        return int(not hero.pierce)
    return 1 if do == Do.EVADE or do == Do.MOVE else amount


@kernel
def add_effects(
    state: Record, observer: int, owner: int, ability: Record, aim: int, seats: int, targets: int, out: Array
) -> None:
    """Those for `aim`, if `seats` take them and the ability's own target is `targets`."""
    while seats:
        seat, seats = take_lowest(seats)
        hero, damage = state.heroes[seat], 0
        side = AT.enemies if are_enemies(state, observer, seat) else AT.friends
        for index in range(ability.effect_count):
            effect = ability.effects[index]
            if effect.target == aim and damage < toughness(hero):
                amount = int(effect.amount)
                if effect.rate > 0:
                    amount = expected_amount(state, owner, ability, index, seat, targets)
                if effect.do == Do.DAMAGE:
                    amount += boost_of(state, owner, ability, index)
                    damage += amount
                total = out[side + effect.do] + change_in(hero, effect.do, amount)
                out[side + effect.do] = min(total, MAX_COUNTED)
        out[side + KILL] += damage >= toughness(hero)


@kernel
def add_outcome(
    state: Record, observer: int, owner: int, ability: Record, candidates: int, out: Array
) -> None:
    targets = likely_takers(state, owner, ability, ability.target, candidates)
    add_effects(state, observer, owner, ability, ability.target, targets, targets, out)
    aims = int(ability.own_targets) * (targets != 0)
    while aims:
        aim, aims = take_lowest(aims)
        seats = likely_takers(
            state, owner, ability, aim, expected_takers(state, owner, ability, aim, targets)
        )
        add_effects(state, observer, owner, ability, aim, seats, targets, out)
