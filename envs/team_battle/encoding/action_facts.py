"""Facts about each legal action: what it would do, what it costs, and where it leads."""

import numpy as np

from ...core import (
    WORD_BITS,
    Array,
    Layout,
    Record,
    count,
    count_bits,
    flag,
    kernel,
    nonzero_bits,
    record,
    scratch,
    seat_after,
    take_lowest,
)
from ..actions import ACTION
from ..content.packing import RUN_ABILITY, skill_in
from ..rules.cards import ability_played, card_of, copies_of, enhancement_of
from ..rules.targets import candidates, includes, is_far
from ..rules.victory import can_push, has_push_left
from ..rules.zones import enemies_in, on_battlefield, zone_of
from ..state import Ask, Zone
from ..vocabulary import ATTRIBUTES, MAX_AMOUNT, MAX_COPIES, MAX_ENHANCEMENT, Cost, Do, Target
from .outcomes import OUTCOME, add_effects, add_outcome
from .tactics import MEANS, ZONE, is_acting, write_means, write_zone

FACTS = Layout(
    **OUTCOME.parts,
    **ZONE.parts,
    opens_push=flag("its move can leave the observer free to Push"),
    cards_paid=count("the cards that it uses up", MAX_AMOUNT),
    life_paid=count("the life that it costs", MAX_AMOUNT),
    taps=flag("it costs a tap"),
    enhancement=count("the card's enhancement", MAX_ENHANCEMENT),
    spares=count("other cards of that kind in hand", ATTRIBUTES * MAX_COPIES),
    given_up=flag("the card is paid, laid or discarded, and not played"),
)
AT, ZONE_START = FACTS.offsets, OUTCOME.size
SHEET = record(means=(np.int16, MEANS.size))


@kernel
def describe(state: Record, content: Record, out: Array) -> None:
    hero = state.heroes[state.seat]
    for start in range(ACTION.CARD, ACTION.HERO, WORD_BITS):
        actions = nonzero_bits(state.mask[: ACTION.HERO], start)
        while actions:
            index, actions = take_lowest(actions)
            action, facts = start + index, out[start + index]
            if action < ACTION.TARGET:
                describe_card(state, content, action, facts)
            elif action < ACTION.PLACE:
                describe_target(state, content, seat_after(state, state.seat, action - ACTION.TARGET), facts)
            elif action < ACTION.SKILL:
                describe_place(state, content, action - ACTION.PLACE, facts)
            elif action == ACTION.RUN:
                describe_play(state, content, content.abilities[RUN_ABILITY], facts)
            elif action == ACTION.PUSH:
                facts[AT.taps] = True
            elif state.ask != Ask.LEARN:
                describe_play(state, content, skill_in(content, hero, action - ACTION.SKILL), facts)


@kernel
def describe_card(state: Record, content: Record, action: int, facts: Array) -> None:
    hero, card, with_potion = state.heroes[state.seat], card_of(action), action >= ACTION.WITH_POTION
    if state.ask == Ask.PAY or state.ask == Ask.EXPERIENCE or state.ask == Ask.DISCARD:
        facts[AT.given_up] = True
    else:
        describe_play(state, content, content.abilities[ability_played(content, hero, action)], facts)
    facts[AT.cards_paid] = 1 + with_potion
    facts[AT.enhancement] = enhancement_of(content, hero, card, with_potion)
    facts[AT.spares] = copies_of(hero, card // ATTRIBUTES) - 1


@kernel
def describe_target(state: Record, content: Record, target: int, facts: Array) -> None:
    declared, ability = state.declared, content.abilities[state.declared.ability]
    targets = 1 << target if declared.choosing == ability.target else declared.targets[ability.target]
    add_effects(state, state.seat, state.seat, ability, declared.choosing, 1 << target, targets, facts)


@kernel
def describe_place(state: Record, content: Record, place: int, facts: Array) -> None:
    seat, ability = state.seat, content.abilities[state.declared.ability]
    reach = write_means(state, content, seat, scratch(SHEET).means)
    write_zone(state, seat, zone_of(state, seat, place), reach, facts[ZONE_START:])
    goes_itself = state.ask == Ask.DESTINATION and ability.mover == Target.SELF
    facts[AT.opens_push] = goes_itself and facts[AT.open] > 0 and lacks_a_battlefield(state, content)


@kernel
def describe_play(state: Record, content: Record, ability: Record, facts: Array) -> None:
    seat, is_offered = state.seat, state.ask == Ask.RESPONSE
    targets = state.declared.targets[ability.target] if is_offered else candidates(state, seat, ability)
    add_outcome(state, seat, seat, ability, targets, facts)
    facts[AT.cards_paid] = ability.price * (ability.cost == Cost.DISCARD)
    facts[AT.life_paid] = ability.price * (ability.cost == Cost.LIFE)
    facts[AT.taps] = ability.cost == Cost.TAP
    if ability.moved and ability.cost != Cost.TAP and lacks_a_battlefield(state, content):
        hero = state.heroes[seat]
        if includes(ability.moved, Target.SELF):
            for zone in range(Zone.LEFT, Zone.LEFT + content.battlefields):
                facts[AT.opens_push] |= not enemies_in(state, seat, zone)
        elif on_battlefield(hero) and not is_far(ability.target):
            facts[AT.opens_push] = facts[AT.enemies + Do.MOVE] >= count_bits(
                enemies_in(state, seat, hero.zone)
            )


@kernel
def lacks_a_battlefield(state: Record, content: Record) -> bool:
    """T17: the seat to act could Push in this turn, if only it were on a battlefield with no enemy."""
    seat = state.seat
    is_ready = is_acting(state, seat) and has_push_left(state, content) and not state.heroes[seat].tapped
    return is_ready and not can_push(state, content, seat)
