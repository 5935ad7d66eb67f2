"""The answer to each sort of decision: the legal action that is worth the most."""

from wartable.envs.core import Record, kernel
from wartable.envs.invasion.actions import ACTION
from wartable.envs.invasion.rules.asking import action_for, option
from wartable.envs.invasion.rules.borrowing import commandeered
from wartable.envs.invasion.rules.combat import combat_damage
from wartable.envs.invasion.rules.prices import funds, price
from wartable.envs.invasion.rules.resolving import effect_of
from wartable.envs.invasion.rules.selectors import context, context_of_card, context_of_entry, zone_thing
from wartable.envs.invasion.rules.stack import ability_of, top
from wartable.envs.invasion.rules.triggers import ability_of_trigger
from wartable.envs.invasion.rules.windows import action_slots, can_use
from wartable.envs.invasion.state import NOTHING, Ask, Narrowing, Origin, Phase
from wartable.envs.invasion.vocabulary import (
    ABILITY_SLOTS,
    CAPITALS,
    MAX_TARGETS,
    MAX_TITLES,
    ON_CHAIN,
    PLAY,
    ZONES,
    Do,
    Kind,
)

from . import weights as w
from .card_values import development_worth, kept_worth, title_worth
from .fighting import assignment_worth, attack_worth, defender_worth
from .plans import (
    HOPELESS,
    ability_worth,
    change_worth,
    effect_worth,
    first_target_worth,
    move_worth,
    targets_worth,
    untargeted_worth,
)

BOARDS = len(CAPITALS)
MOST_X = 12  # that is worth weighing
OPENING_PRICE = 3
OPENING_CARDS = 3


@kernel
def choose(state: Record, content: Record, stream: Record) -> int:
    if state.ask == Ask.WINDOW:
        return choose_in_window(state, content, state.seat)
    if state.ask >= Ask.ABILITY:
        return choose_option(state, content)
    if state.ask >= Ask.DEVELOP:
        return choose_card(state, content, state.seat)
    agrees = state.mask[ACTION.YES] and (not state.mask[ACTION.PASS] or would_agree(state, content))
    return ACTION.YES if agrees else ACTION.PASS


@kernel
def resource_worth(state: Record, content: Record, seat: int) -> float:
    """Resources are dear until this turn's building is done."""
    player = state.players[seat]
    if seat == state.active and state.phase <= Phase.CAPITAL:
        for place in range(player.hand.length):
            title = player.hand.titles[place]
            if content.titles[title].kind != Kind.TACTIC and (
                state.phase < Phase.CAPITAL or price(state, content, seat, title) <= player.resources + 1
            ):
                return w.BUILDING_RESOURCE * (state.phase != Phase.BEGINNING)
    return w.SPARE_RESOURCE


@kernel
def best_x(state: Record, content: Record, seat: int, title: int) -> tuple[int, float]:
    """The X with which a card in hand is worth the most, and that worth."""
    printed, ability = content.titles[title], content.abilities[title, PLAY]
    cost = price(state, content, seat, title) + ability.resources
    budget, rate = funds(state, content, seat) - cost, resource_worth(state, content, seat)
    if printed.kind != Kind.TACTIC:
        rate = w.BUILDING_ORDER
    chosen, best = 0, HOPELESS
    for x in range(1 + min(budget, MOST_X) * printed.costs_x):
        view = context(seat, NOTHING, NOTHING, x, title, Origin.PLAYED)
        worth = ability_worth(state, content, ability, view, budget - x) - rate * (cost + x)
        if worth > best:
            chosen, best = x, worth
    return chosen, best


@kernel
def use_worth(state: Record, content: Record, source: int, slot: int) -> float:
    view = context_of_card(state, source, source)
    ability = content.abilities[view.title, slot]
    worth = ability_worth(state, content, ability, view, funds(state, content, view.seat) - ability.resources)
    return worth - resource_worth(state, content, view.seat) * ability.resources - w.SPARE_RESOURCE


@kernel
def is_worth_chaining(state: Record, seat: int, ability: Record) -> bool:
    """A waiting chain will change the table, so only an answer to it joins it."""
    return state.depth == 0 or (top(state).seat != seat and ability.targets[0].selector & ON_CHAIN != 0)


@kernel
def choose_in_window(state: Record, content: Record, seat: int) -> int:
    player, chosen, best = state.players[seat], ACTION.PASS, 0.0
    for place in range(player.hand.length):
        title = player.hand.titles[place]
        if state.mask[ACTION.TITLE + title] and is_worth_chaining(
            state, seat, content.abilities[title, PLAY]
        ):
            worth = best_x(state, content, seat, title)[1] - w.CARD * (
                content.titles[title].kind == Kind.TACTIC
            )
            if worth > best:
                chosen, best = ACTION.TITLE + title, worth
    source = player.first_actor
    while source != NOTHING:
        title, budget = state.cards[source].title, funds(state, content, seat)
        for slot in action_slots(content, state.cards[source], budget):
            if (
                state.mask[ACTION.OWN + title]
                and is_worth_chaining(state, seat, content.abilities[title, slot])
                and can_use(state, content, source, slot, budget)
                and use_worth(state, content, source, slot) > best
            ):
                chosen, best = ACTION.OWN + title, use_worth(state, content, source, slot)
        source = state.cards[source].next_actor
    if chosen == ACTION.PASS and state.mask[ACTION.DEVELOP] and would_develop(state, content, seat):
        return ACTION.DEVELOP
    return chosen


@kernel
def would_develop(state: Record, content: Record, seat: int) -> bool:
    hand, least = state.players[seat].hand, -HOPELESS
    for place in range(hand.length):
        least = min(least, kept_worth(state, content, seat, hand.titles[place]))
    for zone in range(ZONES):
        if development_worth(state, content, zone_thing(seat, zone)) > least:
            return True
    return False


@kernel
def would_agree(state: Record, content: Record) -> bool:
    seat = state.seat
    if state.ask == Ask.MULLIGAN:
        hand, openers = state.players[seat].hand, 0
        for place in range(hand.length):
            title = hand.titles[place]
            openers += content.titles[title].power > 0 and price(state, content, seat, title) <= OPENING_PRICE
        return openers < OPENING_CARDS
    entry = top(state)
    ability, view = ability_of(content, entry), context_of_entry(entry, seat)
    if state.ask == Ask.X:
        return best_x(state, content, seat, entry.title)[0] > entry.x
    if state.ask == Ask.OFFER:
        return ability_worth(state, content, ability, view, funds(state, content, seat)) > 0
    if state.ask == Ask.OPTION and effect_of(content, entry).has_alternative:
        first, second = ability.effects[entry.effect], ability.effects[entry.effect + 1]
        return untargeted_worth(state, content, first, view) >= untargeted_worth(state, content, second, view)
    return True


@kernel
def choose_card(state: Record, content: Record, seat: int) -> int:
    """Keep or find the best card, deny the enemy theirs, and develop the worst."""
    chosen, best = ACTION.PASS, HOPELESS
    for board in range(BOARDS):
        hand, loyalty = state.players[seat].hand, 0.0
        for place in range(hand.length):
            printed = content.titles[hand.titles[place]]
            loyalty += printed.loyalty * (printed.race == board)
        if state.mask[ACTION.CAPITAL + board] and loyalty > best:
            chosen, best = ACTION.CAPITAL + board, loyalty
    for title in range(MAX_TITLES):
        if state.mask[ACTION.TITLE + title]:
            worth = kept_worth(state, content, seat, title) * (-1 if state.ask == Ask.DEVELOP else 1)
            if state.ask == Ask.COUNTERDRAFT:
                worth = title_worth(content, title)
            if worth > best or chosen == ACTION.PASS:
                chosen, best = ACTION.TITLE + title, worth
    return chosen


@kernel
def choose_option(state: Record, content: Record) -> int:
    chosen, best = 0, option_worth(state, content, option(state, 0))
    for index in range(1, state.option_count):
        worth = option_worth(state, content, option(state, index))
        if worth > best:
            chosen, best = index, worth
    if state.narrowing == Narrowing.COPY:
        return ACTION.YES if chosen == 0 else ACTION.PASS
    return ACTION.PASS if best <= 0 and state.mask[ACTION.PASS] else action_for(state, option(state, chosen))


@kernel
def option_worth(state: Record, content: Record, choice: int) -> float:
    question = state.ask
    if question == Ask.ATTACK:
        return attack_worth(state, content, choice)
    if question == Ask.ATTACKERS:
        return 1.0 * combat_damage(state, content, choice)
    if question == Ask.DEFENDERS:
        return defender_worth(state, content, choice)
    if question == Ask.ASSIGN:
        return assignment_worth(state, content, choice)
    if question == Ask.RESTORE or question == Ask.SACRIFICE:
        return change_worth(
            state, content, Do.RESTORE if question == Ask.RESTORE else Do.SACRIFICE, choice, 0
        )
    if question == Ask.ABILITY:
        return use_worth(state, content, choice // ABILITY_SLOTS, choice % ABILITY_SLOTS)
    if question == Ask.TRIGGER:
        do = ability_of_trigger(state, content, state.triggers[choice]).effects[0].do
        return 1.0 * (do == Do.ADD_TOKENS or do == Do.DEVELOP)  # Later triggers may count these.
    entry = top(state)
    ability, view = ability_of(content, entry), context_of_entry(entry, state.seat)
    first = state.picks[entry.first_pick] if entry.targets > 0 else NOTHING
    if question == Ask.COMMANDEER:
        view = commandeered(state.seat, choice)
        ability = content.abilities[view.title, PLAY]
        return w.CARD + ability_worth(state, content, ability, view, funds(state, content, state.seat))
    if question == Ask.DESTINATION:
        thing = state.picks[entry.first_pick + entry.targets]
        return move_worth(state, content, thing, choice) * (
            1 if state.cards[thing].seat == state.seat else -1
        )
    if question == Ask.CHOOSE:
        return effect_worth(state, content, effect_of(content, entry), choice, view, first)
    if entry.targets > 0 and ability.target_count == MAX_TARGETS:
        return targets_worth(state, content, ability, view, first, choice)
    return first_target_worth(state, content, ability, view, choice)
