"""Content as kernels read it. Playing a card, and its keywords, become abilities like the written ones."""

from typing import Any

import numpy as np

from ...core import Record, content_record, record
from ..state import MAX_COUNTER, PILE, STATE
from ..vocabulary import (
    ABILITY_SLOTS,
    BLANK,
    CAPITALS,
    DRAFT_PILES,
    FIRST_RACE_BIT,
    MAX_EFFECTS,
    MAX_FIGURE,
    MAX_TARGETS,
    MAX_TITLES,
    ON_TABLE,
    PLAY,
    RECIPES,
    SEATS,
    ZONES,
    Do,
    During,
    Kind,
    Measure,
    Player,
    Race,
    Side,
    When,
    Word,
    Zone,
)
from .abilities import ANY_AMOUNT, OF_THAT, Ability, Amount, Effect, Option, Target
from .schema import Card, InvasionContent
from .verbs import CARDS, DRAINING_VERBS, FIGURE_VERBS, HURTABLE, PLAYABLE, VERBS, completed

ALL_ZONES = (1 << ZONES) - 1
OF_COMBAT = Word.ATTACKING | Word.DEFENDING | Word.FIGHTING | Word.DAMAGED | Word.ASSIGNED

AMOUNT = record(selector=np.int64, times=np.int16, measure=np.int8)
TARGET = record(
    selector=np.int64,
    is_place=np.bool_,  # where a card is to enter play
    up_to=np.bool_,
    together=np.bool_,
    has_max_cost=np.bool_,
    count=AMOUNT,
    max_cost=AMOUNT,
)
EFFECT = record(
    do=np.int8,
    player=np.int8,
    chooses=np.bool_,
    optional=np.bool_,
    repeats=np.bool_,
    has_alternative=np.bool_,  # which is the next effect
    uncancellable=np.bool_,
    from_target=np.bool_,
    selector=np.int64,
    amount=AMOUNT,
    max_cost=AMOUNT,
)
ABILITY = record(
    when=np.int8,
    zones=np.int8,  # a bit for each in which it works
    during=np.int8,
    at_least=np.int8,  # 0 if it has no condition
    once_a_turn=np.bool_,
    optional=np.bool_,
    constant=np.bool_,
    minds_source=np.bool_,
    minds_that=np.bool_,
    resources=np.int8,
    target_count=np.int8,
    effect_count=np.int8,
    sacrifice=np.int64,
    subject=np.int64,
    condition=AMOUNT,
    targets=(TARGET, MAX_TARGETS),
    effects=(EFFECT, MAX_EFFECTS),
)
TITLE = record(
    kind=np.int8,
    race=np.int8,
    cost=np.int8,
    least_price=np.int8,  # of a tactic: no discount could take it lower
    costs_x=np.bool_,
    loyalty=np.int8,
    power=np.int8,
    hp=np.int8,
    toughness=np.int8,
    unique=np.bool_,
    hero=np.bool_,
    limited=np.bool_,
    zones=np.int8,  # a bit for each that it may enter
    action_zones=np.int8,  # a bit for each in which it has an action
    least_action_price=np.int8,
    fits_any_table=np.bool_,  # It can always enter some zone.
    symbols=np.int8,  # a bit for each race whose symbol it gives beside its own
    minds_combat=np.bool_,  # Roles or damage change the figures that it gives.
    ability_count=np.int8,
    race_word=np.int32,
    listeners=np.int32,  # a bit for each When of its abilities
    constants=np.int64,  # a bit for each Do of its constant ones
    discount=AMOUNT,
)
RECIPE = record(capital=np.int8, neutrals=np.int8, copies=(np.int8, MAX_TITLES), cards=PILE)

CONTENT = content_record(
    STATE,
    original_rules=np.bool_,
    draft=np.bool_,
    has_timed_figures=np.bool_,  # which may change with no change on the table
    opening_hand=np.int8,
    zone_hp=np.int8,
    zones_to_burn=np.int8,
    base_power=(np.int8, ZONES),
    decks=(np.int8, SEATS),  # a recipe, or ANY_STARTER
    pool=(np.int8, MAX_TITLES),
    recipes=(RECIPE, RECIPES),
    developing=ABILITY,
    titles=(TITLE, BLANK + 1),
    abilities=(ABILITY, MAX_TITLES, ABILITY_SLOTS),  # apart, so that the titles stay in the cache
)

Row = Any  # of a plain structured array, whose fields are set by key


def pack_content(content: InvasionContent, packed: Record) -> None:
    rules = content.rules
    packed.opening_hand, packed.zone_hp = rules.opening_hand, rules.zone_hp
    packed.zones_to_burn = rules.zones_to_burn
    packed.base_power[Zone.KINGDOM], packed.base_power[Zone.QUEST] = rules.kingdom_power, rules.quest_power
    packed.pool[: len(content.cards)] = content.pool()
    for race in CAPITALS:
        pack_recipe(packed.recipes[race], content.starter(race), race, rules.neutrals)
    for side in Side:
        pack_recipe(
            packed.recipes[DRAFT_PILES + side], content.draft_pile(side), Race.NEUTRAL, rules.neutrals
        )
    titles, abilities = (packed[name].view(np.ndarray) for name in ("titles", "abilities"))
    for title, card in enumerate(content.cards.values()):
        _pack_title(titles[title], abilities[title], card)
    _pack_entering(packed.developing, completed("own zone", 0), is_place=False)
    written = [ability for card in content.cards.values() for ability in card.abilities]
    packed.has_timed_figures = any(map(_is_timed, written))
    if not any(map(_discounts_tactics, written)):
        titles["least_price"] = titles["cost"] * (titles["discount"]["times"] == 0)


def pack_recipe(row: Row, copies: list[int], capital: Race, neutrals: int) -> None:
    row["capital"], row["neutrals"] = capital, neutrals
    pack_cards(row, np.repeat(np.arange(len(copies)), copies).tolist())


def pack_cards(row: Row, titles: list[int]) -> None:
    """They go into the shuffle in this order, so a card that takes another's place is drawn when it was."""
    row["copies"] = np.bincount(np.array(titles, np.int64), minlength=MAX_TITLES)
    row["cards"]["length"] = len(titles)
    row["cards"]["titles"][: len(titles)] = titles


def _changes_figures(ability: Ability) -> bool:
    return ability.when == When.CONSTANT and any(each.do in FIGURE_VERBS for each in ability.effects)


def _is_timed(ability: Ability) -> bool:
    of_the_turn = ability.measures(Measure.INCOME) or ability.measures(Measure.UNITS_DISCARDED)
    return _changes_figures(ability) and (ability.during != During.ANY_TIME or of_the_turn)


def _discounts_tactics(ability: Ability) -> bool:
    return any(
        each.do == Do.DISCOUNT and completed(each.on, PLAYABLE) & Word.TACTIC for each in ability.effects
    )


def _keyword_abilities(card: Card) -> list[Ability]:
    """I29, I30: the keywords Counterstrike and Scout, written as abilities."""
    strike = {"do": "damage", "choose": "attacking", "amount": card.counterstrike, "uncancellable": True}
    scout = {"do": "discard", "player": "enemy", "amount": 1}
    keywords = [(card.counterstrike, When.DEFENDS, strike), (card.scout, When.SURVIVES_COMBAT, scout)]
    return [
        Ability.model_validate({"when": when, "constant": True, "effects": [effect]})
        for present, when, effect in keywords
        if present
    ]


def _pack_title(row: Row, slots: Row, card: Card) -> None:
    for field in ("kind", "race", "loyalty", "power", "hp", "toughness", "unique", "hero", "limited"):
        row[field] = getattr(card, field)
    row["costs_x"], row["cost"] = (True, 0) if card.cost == "x" else (False, card.cost)
    row["race_word"] = 1 << FIRST_RACE_BIT + card.race
    row["zones"] = _zones(Zone.QUEST if card.type == Kind.QUEST else card.zone_only)
    row["symbols"] = sum(1 << race for race in card.symbols if race != card.race)
    _pack_amount(row["discount"], card.discount)
    abilities = [*card.abilities, *_keyword_abilities(card)]
    if card.type == Kind.TACTIC:
        _pack_ability(slots[PLAY], abilities.pop())
    else:
        places = card.attach or ("own zone or quest" if card.type == Kind.UNIT else "own zone")
        _pack_entering(slots[PLAY], completed(places, Word.UNIT), is_place=True)
    for slot, ability in enumerate(abilities, PLAY + 1):
        _pack_ability(slots[slot], ability)
        row["listeners"] |= 1 << ability.when
        row["minds_combat"] |= _changes_figures(ability) and bool(ability.says(OF_COMBAT))
        for effect in ability.effects if ability.when == When.CONSTANT else ():
            row["constants"] |= 1 << effect.do
    row["ability_count"] = PLAY + 1 + len(abilities)
    row["fits_any_table"] = card.kind in (Kind.UNIT, Kind.SUPPORT, Kind.QUEST) and not (
        card.unique or card.hero
    )
    actions = [ability for ability in abilities if ability.when == When.ACTION]
    row["least_action_price"] = min((action.cost.resources for action in actions), default=0)
    for action in actions:
        row["action_zones"] |= _zones(action.zone)


def _zones(only: Zone | None) -> int:
    return ALL_ZONES if only is None else 1 << only


def _pack_entering(row: Row, places: int, is_place: bool) -> None:
    target, effect = row["targets"][0], row["effects"][0]
    row["target_count"] = row["effect_count"] = target["count"]["times"] = 1
    target["selector"], target["is_place"] = places, is_place
    effect["do"], effect["selector"] = Do.ENTER, completed("target", ON_TABLE)


def _pack_amount(row: Row, amount: Amount | None, default: int = 0) -> None:
    row["times"] = default if amount is None else amount.factor
    if amount is not None:
        row["measure"], row["selector"] = amount.measure, completed(amount.count, ON_TABLE)


def _pack_ability(row: Row, ability: Ability) -> None:
    for field in ("when", "during", "once_a_turn", "optional", "constant", "minds_source"):
        row[field] = getattr(ability, field)
    row["minds_that"] = bool(ability.says(OF_THAT)) or any(each.do == Do.REDIRECT for each in ability.options)
    row["zones"] = _zones(ability.zone)
    row["subject"] = completed(ability.subject or "self", ON_TABLE)
    row["resources"], row["sacrifice"] = ability.cost.resources, completed(ability.cost.sacrifice, CARDS)
    row["at_least"] = ability.condition.at_least if ability.condition else 0
    _pack_amount(row["condition"], ability.condition)
    row["target_count"] = len(ability.targets)
    for target_row, target in zip(row["targets"], ability.targets, strict=False):
        _pack_target(target_row, target)
    steps = [
        (effect, option, player)
        for effect in ability.effects
        for player in ((Player.ACTIVE, Player.INACTIVE) if effect.player == Player.EACH else (effect.player,))
        for option in effect.options
    ]
    row["effect_count"] = len(steps)
    for effect_row, step in zip(row["effects"], steps, strict=False):
        _pack_effect(effect_row, *step)


def _pack_target(row: Row, target: Target) -> None:
    row["selector"], row["together"] = completed(target.of, 0), target.together
    row["up_to"], row["has_max_cost"] = bool(target.up_to), bool(target.max_cost)
    _pack_amount(row["count"], target.count, target.up_to or 1)
    _pack_amount(row["max_cost"], target.max_cost)


def _pack_effect(row: Row, effect: Effect, option: Option, player: Player) -> None:
    row["do"], row["player"], row["uncancellable"] = option.do, player, option.uncancellable
    row["selector"], row["chooses"] = completed(option.selector, VERBS[option.do].kinds), bool(option.choose)
    if option.do == Do.INDIRECT_DAMAGE:
        row["selector"], row["chooses"] = completed("own unburnt", HURTABLE), True
    row["repeats"] = bool(option.amount and option.amount.of == ANY_AMOUNT)
    row["optional"] = effect.optional or row["repeats"]
    row["has_alternative"] = option is effect and effect.otherwise is not None
    row["from_target"] = option.origin == "target"
    _pack_amount(row["amount"], option.amount, 1)
    if option.do in DRAINING_VERBS and option.amount and option.amount.of == "all":
        row["amount"]["times"] = MAX_COUNTER
    _pack_amount(row["max_cost"], option.max_cost, MAX_FIGURE)
