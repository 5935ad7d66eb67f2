"""Content as kernels read it. Cards, skills and Run all become rows of one table of abilities."""

import numpy as np

from ...core import NONE, Record, content_record, kernel, record
from ..state import NO_HERO, STATE
from ..vocabulary import (
    ATTRIBUTES,
    CARD_ITEMS,
    CARDS,
    MAX_EFFECTS,
    MAX_ENHANCEMENT,
    MAX_HEROES,
    MAX_KINDS,
    MAX_SEATS,
    MAX_SKILLS,
    SKILL_ITEMS,
    SKILL_SLOTS,
    Condition,
    Cost,
    Do,
    Target,
    Trigger,
    Type,
)
from .schema import OF_TARGET, Ability, Card, Effect, Price, TeamBattleContent

NO_POTION = -1

# Rows of `abilities`: the skills, then each kind of card at each enhancement, then Run.
CARD_ABILITIES = MAX_SKILLS
RUN_ABILITY = CARD_ABILITIES + MAX_KINDS * (MAX_ENHANCEMENT + 1)

EFFECT = record(do=np.int8, amount=np.int8)
REACH = record(owner=np.bool_, mates=np.bool_, enemies=np.bool_, other=np.bool_)
ABILITY = record(
    type=np.int8,
    trigger=np.int8,
    condition=np.int8,
    tests_target=np.bool_,
    cost=np.int8,
    price=np.int8,
    target=np.int8,
    reach=REACH,  # whom that target can be
    uses=np.int8,
    moves=np.bool_,
    effect_count=np.int8,
    effects=(EFFECT, 2 * MAX_EFFECTS),
    subject=np.int16,  # its item
)
KIND = record(type=np.int8, most_enhancement=np.int8)
HERO_CARD = record(
    attribute=np.int8,
    life=np.int8,
    skills=(np.int8, SKILL_SLOTS),
    triggered=(np.int8, len(Trigger)),  # the slots with each trigger, a bit for each
)

CONTENT = content_record(
    STATE,
    free_for_all=np.bool_,
    battlefields=np.int8,
    durability=np.int8,
    honour_goal=np.int8,
    opening_hand=np.int8,
    supply_draw=np.int8,
    tapped_draw=np.int8,
    base_healing=np.int8,
    hand_limit=np.int8,
    experience_per_level=np.int8,
    attacks_per_turn=np.int8,
    dealt_a_hero=(np.bool_, MAX_SEATS),
    fixed_heroes=(np.int8, MAX_SEATS),  # NO_HERO unless the options name them
    hero_count=np.int8,
    kind_count=np.int8,
    potion=np.int8,  # its kind, or NO_POTION
    deck=(np.int8, CARDS),
    kinds=(KIND, MAX_KINDS),
    kinds_of=(np.int32, len(Type)),  # the kinds of each type, a bit for each
    heroes=(HERO_CARD, MAX_HEROES),
    abilities=(ABILITY, RUN_ABILITY + 1),
)


@kernel
def card_ability(kind: int, enhancement: int) -> int:
    return CARD_ABILITIES + kind * (MAX_ENHANCEMENT + 1) + enhancement


@kernel
def skill_index(content: Record, hero: Record, slot: int) -> int:
    return content.heroes[hero.identity].skills[slot]


@kernel
def skill_in(content: Record, hero: Record, slot: int) -> Record:
    return content.abilities[skill_index(content, hero, slot)]


def pack_content(content: TeamBattleContent, packed: Record) -> None:
    for name, figure in content.rules:
        if name in (CONTENT.names or ()):
            packed[name] = figure
    packed.fixed_heroes = NO_HERO
    packed.hero_count = len(content.heroes)
    packed.kind_count = len(content.cards)
    packed.potion = NO_POTION
    abilities = packed.abilities
    skill_ids = list(content.skills)
    for index, hero in enumerate(content.heroes.values()):
        printed = packed.heroes[index]
        printed.attribute, printed.life = hero.attribute, hero.life
        for slot, key in enumerate(hero.skills):
            printed.skills[slot] = skill_ids.index(key)
            printed.triggered[content.skills[key].trigger] |= 1 << slot
    for index, skill in enumerate(content.skills.values()):
        row = abilities[index]
        _pack_ability(row, skill, skill.type, SKILL_ITEMS + index, _summed(skill.effects), skill.cost)
        row.trigger, row.uses = skill.trigger, skill.uses
    for kind, card in enumerate(content.cards.values()):
        packed.kinds[kind] = card.type, _most_enhancement(card)
        packed.kinds_of[card.type] |= 1 << kind
        packed.deck[kind * ATTRIBUTES : (kind + 1) * ATTRIBUTES] = card.copies.counts
        if card.type == Type.POTION:
            packed.potion = kind
        for enhancement in range(MAX_ENHANCEMENT + 1):
            effects = _summed(card.effects + card.enhanced * enhancement)
            _pack_ability(
                abilities[card_ability(kind, enhancement)], card, card.type, CARD_ITEMS + kind, effects
            )
    run = Ability(name="Run")
    _pack_ability(abilities[RUN_ABILITY], run, Type.RUN, NONE, {Do.MOVE: 0}, Price(pay=Cost.TAP))


def _most_enhancement(card: Card) -> int:
    if card.enhanced and card.stacks:
        return MAX_ENHANCEMENT
    return int(bool(card.enhanced) or card.type == Type.FORESIGHT)


def _summed(effects: tuple[Effect, ...]) -> dict[Do, int]:
    """T32: an enhanced amount adds to the base amount, so enhanced damage is one hit."""
    amounts: dict[Do, int] = {}
    for effect in effects:
        amounts[effect.do] = amounts.get(effect.do, 0) + (effect.amount or 0)
    return amounts


def _pack_ability(
    row: Record, ability: Ability, of_type: Type, item: int, effects: dict[Do, int], cost: Price | None = None
) -> None:
    row.type = of_type
    row.trigger = Trigger.ACTION
    row.condition = Condition.named(ability.condition.removeprefix(OF_TARGET))
    row.tests_target = ability.tests_target
    if cost:
        row.cost, row.price = cost.pay, cost.amount
    row.target = target = ability.target
    row.reach.owner = target in (Target.SELF, Target.ALLY, Target.ALLIES, Target.ANYONE)
    row.reach.mates = target in (Target.ALLY, Target.ALLIES, Target.ANOTHER, Target.ANYONE)
    row.reach.enemies = target in (Target.ENEMY, Target.ENEMIES, Target.ANOTHER, Target.ANYONE)
    row.reach.other = target == Target.OTHER
    row.moves = Do.MOVE in effects
    row.effect_count = len(effects)
    row.effects[: len(effects)] = list(effects.items())
    row.subject = item
