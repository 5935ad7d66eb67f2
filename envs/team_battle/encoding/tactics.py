"""What a player works out before choosing: what the hand can do, who stands where, and what is coming.

These mean the same with any heroes and cards.
"""

from typing import NamedTuple

from ...core import (
    MAX_COUNT,
    Array,
    Group,
    Layout,
    Record,
    count,
    count_bits,
    flag,
    kernel,
    nonzero_bits,
    seat_after,
    take_lowest,
)
from ..content.packing import card_ability, skill_in
from ..rules.cards import enhancement_of, has_potion
from ..rules.heroes import level_of, toughness
from ..rules.queue import is_usable, learned_with
from ..rules.targets import can_pay, holds, includes, is_far
from ..rules.zones import allies_of, are_enemies, enemies_in, on_battlefield, seats_in
from ..state import AttackStage, Phase, Stage, Zone
from ..vocabulary import (
    ATTRIBUTES,
    MAX_SEATS,
    SKILL_SLOTS,
    Cost,
    Do,
    Target,
    Trigger,
    Type,
)
from .outcomes import OUTCOME, add_outcome, weakest

BATTLEFIELDS = 2
MEANS = Layout(
    attack=count("the damage of the observer's best Attack in this turn or its next, with boost"),
    direct=count("the fixed damage of its action cards and active skills"),
    blocks=count("its Blocks"),
    foresights=count("its Foresights"),
    potions=count("its Potions"),
    draws=count("the cards that its action cards and active skills can draw"),
    moves=count("how many of those move it without a tap"),
    throws=count("how many move another hero"),
)
ZONE = Layout(
    enemies_there=count("the observer's enemies in that zone", MAX_SEATS),
    mates_there=count("team-mates there", MAX_SEATS),
    enemy_cards=count("the cards that those enemies hold"),
    enemy_skills=count("the skills that they have learned", MAX_SEATS * SKILL_SLOTS),
    weakest=count("the least damage that kills one of them"),
    in_reach=flag("the observer can deal that much, with its Attack"),
    in_sure_reach=flag("the same, without its Attack"),
    open=flag("it is a battlefield with no enemy"),
    next_is_there=flag("an enemy plays next after the observer, and is there"),
    home=flag("it is a base"),
)
TACTICS = Layout(
    means=Group("what the observer's hand and active skills can do", 1, MEANS),
    coming=Group("the declared card, skill or Run, or else the Attack under way", 1, OUTCOME),
    battlefields=Group(
        "The observer's battlefield, or else the left one; then the other", BATTLEFIELDS, ZONE
    ),
)
SEAT_TACTICS = Layout(
    level=count("the skills that it has learned", SKILL_SLOTS),
    unopposed=flag("it is on a battlefield with none of its enemies"),
    in_reach=flag("it is an enemy that the observer has the damage to kill, with its Attack"),
    in_sure_reach=flag("the same, without its Attack"),
)
AT, MEANS_AT, ZONE_AT, SEAT_AT = (each.offsets for each in (TACTICS, MEANS, ZONE, SEAT_TACTICS))
ZONE_SIZE = ZONE.size


class Reach(NamedTuple):
    """The damage that a hero can deal in one turn."""

    attack: int
    direct: int


@kernel
def is_acting(state: Record, seat: int) -> bool:
    """It is its turn, and its action phase is not over."""
    return seat == state.active and (state.phase == Phase.SUPPLY or state.phase == Phase.ACTION)


@kernel
def least_amount(ability: Record, do: int, at_others: bool) -> int:
    """The fixed part of such effects, for other heroes in the zone or for the owner."""
    amount = 0
    for index in range(ability.effect_count):
        effect = ability.effects[index]
        if effect.do == do and (effect.target != Target.SELF) == at_others and not is_far(effect.target):
            amount += max(effect.amount, 1)
    return amount


@kernel
def add_up(out: Array, place: int, amount: int) -> None:
    out[place] = min(out[place] + amount, MAX_COUNT)


@kernel
def add_means(ability: Record, copies: int, out: Array) -> None:
    add_up(out, MEANS_AT.direct, copies * least_amount(ability, Do.DAMAGE, True))
    add_up(out, MEANS_AT.draws, copies * least_amount(ability, Do.DRAW, False))
    add_up(out, MEANS_AT.moves, copies * (includes(ability.moved, Target.SELF) and ability.cost != Cost.TAP))
    add_up(out, MEANS_AT.throws, copies * (ability.moved > 1 << Target.SELF))


@kernel
def write_means(state: Record, content: Record, seat: int, out: Array) -> Reach:
    hero, potion, attack = state.heroes[seat], has_potion(state, content, seat), 0
    acting = is_acting(state, seat)
    cards = nonzero_bits(hero.hand, 0)
    while cards:
        card, cards = take_lowest(cards)
        kind = card // ATTRIBUTES
        of_type = content.kinds[kind].type
        enhancement = enhancement_of(content, hero, card, potion and of_type == Type.ATTACK)
        ability = content.abilities[card_ability(kind, enhancement)]
        if of_type == Type.ATTACK:
            attack = max(attack, least_amount(ability, Do.DAMAGE, True) + hero.boost * acting)
        elif of_type == Type.ACTION:
            add_means(ability, hero.hand[card], out)
        elif of_type == Type.BLOCK:
            add_up(out, MEANS_AT.blocks, hero.hand[card])
        else:
            add_up(out, MEANS_AT.potions if of_type == Type.POTION else MEANS_AT.foresights, hero.hand[card])
    slots = learned_with(content, hero, Trigger.ACTION) if level_of(hero) else 0
    while slots:
        slot, slots = take_lowest(slots)
        skill = skill_in(content, hero, slot)
        is_ready = can_pay(hero, skill) and (skill.tests_target or holds(hero, skill.condition))
        add_means(skill, int(not acting or (is_ready and is_usable(state, content, seat, slot))), out)
    add_up(out, MEANS_AT.attack, attack * (not acting or state.attacks < content.attacks_per_turn))
    return Reach(int(out[MEANS_AT.attack]), int(out[MEANS_AT.direct]))


@kernel
def write_zone(state: Record, observer: int, zone: int, reach: Reach, out: Array) -> None:
    enemies = enemies_in(state, observer, zone)
    out[ZONE_AT.enemies_there] = count_bits(enemies)
    out[ZONE_AT.mates_there] = count_bits(
        seats_in(state, zone) & allies_of(state, observer) & ~(1 << observer)
    )
    out[ZONE_AT.home], out[ZONE_AT.open] = zone >= Zone.BASE, zone < Zone.BASE and not enemies
    out[ZONE_AT.next_is_there] = includes(enemies, seat_after(state, observer, 1))
    prey = weakest(state, observer, enemies)
    while enemies:
        seat, enemies = take_lowest(enemies)
        hero = state.heroes[seat]
        add_up(out, ZONE_AT.enemy_cards, hero.hand_size)
        out[ZONE_AT.enemy_skills] += level_of(hero)
        if includes(prey, seat):
            add_up(out, ZONE_AT.weakest, toughness(hero))
            out[ZONE_AT.in_reach] = toughness(hero) <= reach.attack + reach.direct
            out[ZONE_AT.in_sure_reach] = toughness(hero) <= reach.direct


@kernel
def write_standing(state: Record, observer: int, seat: int, reach: Reach, out: Array) -> None:
    hero, is_enemy = state.heroes[seat], are_enemies(state, observer, seat)
    out[SEAT_AT.level] = level_of(hero)
    out[SEAT_AT.unopposed] = on_battlefield(hero) and not enemies_in(state, seat, hero.zone)
    out[SEAT_AT.in_reach] = is_enemy and toughness(hero) <= reach.attack + reach.direct
    out[SEAT_AT.in_sure_reach] = is_enemy and toughness(hero) <= reach.direct


@kernel
def observe_tactics(state: Record, content: Record, observer: int, out: Array) -> Reach:
    reach = write_means(state, content, observer, out[AT.means :])
    declared, attack, coming = state.declared, state.attack, out[AT.coming :]
    if declared.stage != Stage.NONE:
        ability = content.abilities[declared.ability]
        add_outcome(state, observer, declared.seat, ability, declared.targets[ability.target], coming)
    elif attack.stage != AttackStage.NONE:
        add_outcome(
            state, observer, attack.seat, content.abilities[attack.ability], 1 << attack.target, coming
        )
    is_on_the_right = state.heroes[observer].zone == Zone.RIGHT
    for row in range(content.battlefields):
        zone = Zone.RIGHT if (row == 1) != is_on_the_right else Zone.LEFT
        write_zone(state, observer, zone, reach, out[AT.battlefields + row * ZONE_SIZE :])
    return reach
