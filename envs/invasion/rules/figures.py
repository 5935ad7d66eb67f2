"""I6, I14: power, HP, Toughness and race symbols, and all else that constant abilities change."""

from ...core import Record, fill, kernel
from ..state import CARD_THINGS, MAX_COUNTER, MAX_HARDINESS, NOTHING, STACK_THINGS, ZONE_THINGS, Presence
from ..vocabulary import BLANK, PLAY, RACES, SEATS, Do, Kind, When
from .selectors import (
    amount_of,
    bounded,
    context_of_card,
    fits,
    is_face_up,
    is_ready,
    modifiers,
    selects,
    span,
    zone_of,
)

FIGURES = 1 << Do.POWER | 1 << Do.HP | 1 << Do.TOUGHNESS


@kernel
def constant_sum(state: Record, content: Record, do: int, source: int, first: int, second: int) -> int:
    """What one card's constant abilities of this sort give to either of two things, counted once."""
    view, result = context_of_card(state, source, source), 0
    for slot in range(PLAY + 1, content.titles[view.title].ability_count):
        ability = content.abilities[view.title, slot]
        for index in range(
            ability.effect_count * is_ready(state, content, source, slot, When.CONSTANT, source)
        ):
            effect = ability.effects[index]
            for thing in (first, second):
                if effect.do == do and thing and fits(state, content, effect.selector, thing, view):
                    result += amount_of(state, content, effect.amount, view)
                    break
    return result


@kernel
def has_constant(content: Record, card: Record, verbs: int) -> bool:
    return is_face_up(card) & (content.titles[card.title].constants & verbs != 0)


@kernel
def modifier(state: Record, content: Record, do: int, thing: int) -> int:
    """What all constant abilities of this sort give to a thing."""
    result = 0
    if state.constants >> do & 1:
        for source in modifiers(state):
            if has_constant(content, state.cards[source], 1 << do):
                result += constant_sum(state, content, do, source, thing, NOTHING)
    return result


@kernel
def refresh(state: Record, content: Record) -> None:
    """Work out every figure anew: as printed, then changed, then with I10's floor of 0."""
    state.stale = state.minds_combat = False
    state.unsettled = True
    listeners = constants = 0
    state.first_modifier, state.last_modifier = STACK_THINGS, NOTHING
    for seat in range(SEATS):
        player = state.players[seat]
        fill(player.developments, 0)
        fill(player.symbols, 0)
        player.symbols[player.capital] = 1
        player.kinds, player.first_actor = 0, NOTHING
    for thing in range(state.card_count - 1, CARD_THINGS - 1, -1):  # so that the actors are linked in order
        card = state.cards[thing]
        printed = content.titles[BLANK if card.kind == Kind.DEVELOPMENT else card.title]
        listeners |= printed.listeners * (card.presence != Presence.VACANT)
        if card.presence == Presence.IN_PLAY:
            constants |= printed.constants
            reset_figures(state, thing, printed)
    state.listeners, state.constants = listeners, constants
    if state.constants & FIGURES:
        for thing in modifiers(state):
            if has_constant(content, state.cards[thing], FIGURES):
                apply_constants(state, content, thing)
    for thing in range(ZONE_THINGS, CARD_THINGS):
        zone = state.cards[thing]
        zone.power = content.base_power[zone_of(zone)]
        zone.hp = content.zone_hp + state.players[zone.seat].developments[zone_of(zone)]
    for thing in range(CARD_THINGS, state.card_count):
        card = state.cards[thing]
        if card.presence == Presence.IN_PLAY:
            if min(card.power, card.hp, card.toughness) < 0:
                card.power, card.hp = max(card.power, 0), max(card.hp, 0)
                card.toughness = max(card.toughness, 0)
            bounded(state, card.hp + card.toughness, MAX_HARDINESS)
            zone = state.cards[card.home]
            zone.power = bounded(state, zone.power + card.power, MAX_COUNTER)


@kernel
def reset_figures(state: Record, thing: int, printed: Record) -> None:
    """With few tests, since no processor can guess what kind of card comes next."""
    card = state.cards[thing]
    face_down, zone = card.kind == Kind.DEVELOPMENT, zone_of(card)
    player = state.players[card.seat]
    card.power, card.hp, card.toughness = printed.power + card.extra_power, printed.hp, printed.toughness
    if card.extra_hp | card.extra_toughness:
        change_figure(state, card, Do.HP, card.extra_hp)
        change_figure(state, card, Do.TOUGHNESS, card.extra_toughness)
    player.kinds |= 1 << card.kind
    player.developments[zone] += face_down
    player.symbols[printed.race] += not face_down
    for race in range(RACES * (printed.symbols != 0)):
        player.symbols[race] += printed.symbols >> race & 1
    modifies, acts = printed.constants != 0, printed.action_zones >> zone & 1
    state.first_modifier = thing if modifies else state.first_modifier
    state.last_modifier = max(state.last_modifier, thing * modifies)
    card.next_actor = player.first_actor * acts
    player.first_actor = thing if acts else player.first_actor


@kernel
def apply_constants(state: Record, content: Record, source: int) -> None:
    printed, view = content.titles[state.cards[source].title], context_of_card(state, source, source)
    state.minds_combat |= printed.minds_combat
    for slot in range(PLAY + 1, printed.ability_count):
        if is_ready(state, content, source, slot, When.CONSTANT, source):
            for index in range(content.abilities[view.title, slot].effect_count):
                effect = content.abilities[view.title, slot].effects[index]
                amount = amount_of(state, content, effect.amount, view)
                for thing in span(state, effect.selector, view):
                    if FIGURES >> effect.do & 1 and selects(state, content, effect.selector, thing, view):
                        change_figure(state, state.cards[thing], effect.do, amount)


@kernel
def change_figure(state: Record, card: Record, do: int, amount: int) -> None:
    if do == Do.POWER:
        card.power = bounded(state, card.power + amount, MAX_COUNTER)
    elif do == Do.HP:
        card.hp = bounded(state, card.hp + amount, MAX_HARDINESS)
    elif do == Do.TOUGHNESS:
        card.toughness = bounded(state, card.toughness + amount, MAX_HARDINESS)
