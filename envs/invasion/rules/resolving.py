"""I22, I24: an entry resolves, one effect after another. Each selects its things and then acts on them."""

from ...core import Record, emit, is_live, kernel
from ..state import CARD_THINGS, MAX_COUNTER, NOTHING, ZONE_THINGS, Ask, Event, Origin, Stage
from ..vocabulary import MAX_TARGETS, TARGETED, Do, Player, Word
from .asking import add_option, ask, keep_options
from .board import can_corrupt, can_move, move
from .borrowing import copy_tactic, offer_shown_tactics, show_cards
from .damage import lethal, movable_damage
from .effects import affect_player, affect_thing, can_divert, change_card, origin_of_damage
from .piles import come_to_light, discard, shuffle_deck
from .selectors import about, amount_of, bounded, conditions_hold, context_of_entry, is_burning, selects, span
from .stack import ability_of, close_entry, holds_card, owner_of_entry, top
from .targets import is_target


@kernel
def start_resolving(state: Record, content: Record) -> None:
    """I22: conditions and targets are checked again. A set of targets needs one of them left."""
    entry = top(state)
    ability, view = ability_of(content, entry), context_of_entry(entry, entry.seat)
    entry.stage = Stage.EFFECT
    legal = 0
    for index in range(entry.targets):
        place, target = entry.first_pick + index, ability.targets[0]
        if index > 0 and ability.target_count == MAX_TARGETS:
            view, target = about(view, state.picks[entry.first_pick]), ability.targets[1]
        if is_target(state, content, target, state.picks[place], view):
            legal += 1
        else:
            state.picks[place] = NOTHING
    entry.cancelled |= legal < min(entry.targets, ability.target_count)
    entry.cancelled |= not conditions_hold(state, content, ability, context_of_entry(entry, entry.seat))
    if entry.cancelled:
        emit(content, Event.CANCEL, entry.seat, entry.title)
        finish(state, content)
    elif entry.origin != Origin.DEVELOPED:
        emit(content, Event.RESOLVE, entry.seat, entry.title, amount=entry.slot)


@kernel
def finish(state: Record, content: Record) -> None:
    """I16: a card that has not entered play goes to its owner's discard pile."""
    entry = top(state)
    if holds_card(entry) and (entry.cancelled or ability_of(content, entry).effects[0].do != Do.ENTER):
        if entry.origin == Origin.DEVELOPED:
            come_to_light(state.players[entry.seat], entry.title)
        discard(state, content, owner_of_entry(entry), entry.title)
        state.stale |= content.has_timed_figures
    close_entry(state, content)


@kernel
def effect_of(content: Record, entry: Record) -> Record:
    return ability_of(content, entry).effects[entry.effect]


@kernel
def actor_of(state: Record, controller: int, effect: Record) -> int:
    seat = controller if effect.player <= Player.ENEMY else state.active
    return seat if effect.player == Player.OWN or effect.player == Player.ACTIVE else 1 - seat


@kernel
def can_affect(state: Record, content: Record, entry: Record, effect: Record, thing: int) -> bool:
    """I24: only what can be completed may be chosen."""
    do = effect.do
    if do == Do.CORRUPT:
        return can_corrupt(state, content, thing)
    if do == Do.DAMAGE:
        return not is_burning(state, state.cards[thing])
    if do == Do.INDIRECT_DAMAGE:
        return state.cards[thing].pending < lethal(state, content, thing)
    if do == Do.MOVE_DAMAGE:
        return movable_damage(state, origin_of_damage(state, entry, effect), thing) > 0
    if do == Do.DIVERT:
        return can_divert(state, thing)
    if do == Do.MOVE:
        for zone in range(ZONE_THINGS, CARD_THINGS):
            if can_move(state, content, thing, zone):
                return True
        return False
    return True


@kernel
def list_things(state: Record, content: Record, entry: Record, effect: Record) -> None:
    """List, as options, all that the effect could act on."""
    selector, view = effect.selector, context_of_entry(entry, actor_of(state, entry.seat, effect))
    places = span(state, selector, view)
    if selector & TARGETED:
        first = entry.first_pick + (selector & Word.SECOND_TARGET != 0)
        many = ability_of(content, entry).target_count < MAX_TARGETS
        places = range(first, first + (entry.targets if many else 1))
    for place in places:
        thing = state.picks[place] if selector & TARGETED else place
        if selects(state, content, selector, thing, view) and can_affect(
            state, content, entry, effect, thing
        ):
            add_option(state, thing)


@kernel
def is_possible(state: Record, content: Record, entry: Record, effect: Record) -> bool:
    if effect.do > Do.ENTER:
        return True
    list_things(state, content, entry, effect)
    found, state.option_count = state.option_count, 0
    return found > 0


@kernel
def continue_resolving(state: Record, content: Record) -> None:
    entry = top(state)
    if entry.effect >= ability_of(content, entry).effect_count:
        finish(state, content)
        return
    effect = effect_of(content, entry)
    seat = actor_of(state, entry.seat, effect)
    if entry.stage == Stage.EFFECT:
        begin_effect(state, content, entry, effect, seat)
    elif entry.stage == Stage.SELECT:
        select(state, content, entry, effect, seat)
    else:
        apply(state, content, entry, effect, seat)


@kernel
def begin_effect(state: Record, content: Record, entry: Record, effect: Record, seat: int) -> None:
    """I24: of two options, a player must choose one that they can complete."""
    entry.stage = Stage.SELECT
    if effect.optional or effect.has_alternative:
        if not is_possible(state, content, entry, effect):
            decline(state, content)
        elif effect.optional or is_possible(
            state, content, entry, ability_of(content, entry).effects[entry.effect + 1]
        ):
            ask(state, seat, Ask.OPTION)


@kernel
def decline(state: Record, content: Record) -> None:
    """Leave the effect undone. With nothing picked, "that" means nothing."""
    entry = top(state)
    effect = effect_of(content, entry)
    if effect.do == Do.PICK and not effect.has_alternative:
        entry.that = NOTHING
    next_effect(state)


@kernel
def next_effect(state: Record) -> None:
    """On to the alternative, which follows its effect, or else to the next effect."""
    entry = top(state)
    entry.effect += 1
    entry.stage = Stage.EFFECT
    entry.repeats = 0
    state.pick_count = entry.first_pick + entry.targets


@kernel
def end_effect(state: Record, content: Record) -> None:
    entry = top(state)
    entry.effect += effect_of(content, entry).has_alternative
    next_effect(state)
    state.stale = True


@kernel
def select(state: Record, content: Record, entry: Record, effect: Record, seat: int) -> None:
    entry.stage = Stage.APPLY
    amount = amount_of(state, content, effect.amount, context_of_entry(entry, seat))
    if effect.do == Do.SEARCH:
        state.players[seat].looking = min(amount, state.players[seat].deck.length)
        ask(state, seat, Ask.SEARCH)
    elif effect.do == Do.COMMANDEER:
        show_cards(state, 1 - seat, amount)
    elif effect.do > Do.ENTER:
        affect_player(state, content, effect.do, seat, amount)
    elif effect.do != Do.INDIRECT_DAMAGE or entry.repeats < amount:
        list_things(state, content, entry, effect)
        if effect.chooses and state.option_count > 0:
            ask(state, seat, Ask.CHOOSE, False)
        else:
            keep_options(state)


@kernel
def apply(state: Record, content: Record, entry: Record, effect: Record, seat: int) -> None:
    first, do = entry.first_pick + entry.targets, effect.do
    if state.pick_count == first and do == Do.PICK:
        decline(state, content)
    elif state.pick_count == first:
        end_effect(state, content)
    elif do == Do.COMMANDEER:
        if not offer_shown_tactics(state, content, entry):
            end_effect(state, content)
    elif do == Do.COPY:
        state.pick_count = first
        copy_tactic(state, content, seat, state.picks[first])
    elif do == Do.TOLL:
        ask(state, state.cards[state.picks[state.pick_count - 1]].seat, Ask.TOLL)
    elif do == Do.MOVE:
        for zone in range(ZONE_THINGS, CARD_THINGS):
            for place in range(first, state.pick_count):
                if can_move(state, content, state.picks[place], zone):
                    add_option(state, zone)
                    break
        ask(state, seat, Ask.DESTINATION, False)
    else:
        apply_to_all(state, content, entry, effect, seat)


@kernel
def apply_to_all(state: Record, content: Record, entry: Record, effect: Record, seat: int) -> None:
    first, view = entry.first_pick + entry.targets, context_of_entry(entry, seat)
    for place in range(first, state.pick_count):
        thing = state.picks[place]
        if is_live(state):
            amount = amount_of(state, content, effect.amount, view, thing)
            affect_thing(state, content, entry, effect, thing, amount)
    if effect.do == Do.RESHUFFLE:
        shuffle_deck(state, entry.seat)
    if effect.do == Do.INDIRECT_DAMAGE or effect.repeats:
        state.pick_count = first
        state.stale = True
        entry.repeats = bounded(state, entry.repeats + (effect.do == Do.INDIRECT_DAMAGE), MAX_COUNTER)
        entry.stage = Stage.EFFECT if effect.repeats else Stage.SELECT
    else:
        end_effect(state, content)


@kernel
def move_all(state: Record, content: Record, zone: int) -> None:
    """I20: the other player's cards wait for a destination of their own."""
    entry = top(state)
    first, waiting = entry.first_pick + entry.targets, 0
    for place in range(first, state.pick_count):
        thing = state.picks[place]
        if state.cards[thing].seat != state.cards[zone].seat:
            state.picks[first + waiting] = thing
            waiting += 1
        elif can_move(state, content, thing, zone):
            move(state, content, thing, zone)
    state.pick_count = first + waiting
    state.stale = True


@kernel
def toll_of(state: Record, content: Record) -> int:
    entry, thing = top(state), state.picks[state.pick_count - 1]
    view = context_of_entry(entry, entry.seat)
    return amount_of(state, content, effect_of(content, entry).amount, view, thing)


@kernel
def answer_toll(state: Record, content: Record, seat: int, pays: bool) -> None:
    """The unit's controller pays the toll, or the unit loses that much power."""
    toll = toll_of(state, content)
    state.pick_count -= 1
    if pays:
        state.players[seat].resources -= toll
    else:
        change_card(state, content, Do.POWER, state.picks[state.pick_count], -toll)
        state.stale = True
