"""I21, I48: X, targets and costs are chosen in turn. Nothing changes until all of them are."""

from ...core import Record, emit, kernel
from ..state import MAX_COUNTER, NOTHING, STACK_THINGS, Ask, Event, Origin, Presence, Stage
from ..vocabulary import MAX_TARGETS, Kind
from .asking import DECLINED, add_option, add_pick, ask
from .board import leave
from .piles import take_openly, take_unseen
from .prices import funds, pay, price, spendable_damage, tax
from .reports import report
from .resolving import finish
from .selectors import about, amount_of, bounded, context, context_of_entry, selects, span
from .stack import ability_of, owner_of_entry, top
from .targets import can_announce, can_start_with, is_target, supply


@kernel
def continue_announcing(state: Record, content: Record) -> None:
    entry = top(state)
    ability = ability_of(content, entry)
    if entry.stage == Stage.OFFER:
        entry.stage = Stage.X
        if ability.optional:
            ask(state, entry.seat, Ask.OFFER)
    elif entry.stage == Stage.X:
        if entry.origin == Origin.PLAYED and content.titles[entry.title].costs_x:
            ask(state, entry.seat, Ask.X)
        else:
            entry.stage = Stage.TARGETS
    elif entry.stage == Stage.TARGETS:
        if not offer_targets(state, content, entry, ability):
            entry.stage = Stage.SACRIFICE
    elif entry.stage == Stage.SACRIFICE:
        taxes = tax(state, content, entry.seat, entry.first_pick, NOTHING, NOTHING)
        state.due = bounded(state, base_cost(state, content, entry) + taxes, MAX_COUNTER)
        entry.stage = Stage.PAY
        if ability.sacrifice and entry.origin != Origin.COPIED:
            offer_sacrifice(state, content, entry, ability)
    elif state.due_in_damage < min(state.due, spendable_damage(state, content, entry.seat)):
        ask(
            state, entry.seat, Ask.PAY, state.due - state.due_in_damage <= state.players[entry.seat].resources
        )
    else:
        commit(state, content)


@kernel
def base_cost(state: Record, content: Record, entry: Record) -> int:
    """All but taxes."""
    cost = ability_of(content, entry).resources * (entry.origin != Origin.COPIED)
    if entry.origin == Origin.PLAYED:
        cost += price(state, content, entry.seat, entry.title) + entry.x
    return cost


@kernel
def can_raise_x(state: Record, content: Record) -> bool:
    entry = top(state)
    view = context(entry.seat, entry.source, entry.that, entry.x + 1, entry.title, entry.origin)
    budget = funds(state, content, entry.seat) - price(state, content, entry.seat, entry.title) - view.x
    return can_announce(state, content, ability_of(content, entry), view, budget)


@kernel
def offer_targets(state: Record, content: Record, entry: Record, ability: Record) -> bool:
    """Ask for one more target, if one is wanted. Nobody is forced to pay a tax."""
    if ability.target_count == 0:
        return False
    view, target = context_of_entry(entry, entry.seat), ability.targets[0]
    if entry.targets >= amount_of(state, content, target.count, view) + ability.target_count - 1:
        return False
    if entry.targets > 0 and ability.target_count == MAX_TARGETS:
        view, target = about(view, state.picks[entry.first_pick]), ability.targets[1]
    budget = funds(state, content, entry.seat) - base_cost(state, content, entry)
    all_taxed = entry.origin >= Origin.COPIED and entry.origin != Origin.ACTIVATED
    for thing in span(state, target.selector, view):
        if entry.targets == 0:
            allowed = can_start_with(state, content, ability, thing, view, budget)
        else:
            allowed = (
                is_target(state, content, target, thing, view)
                and (ability.target_count == MAX_TARGETS or can_join(state, entry, target, thing))
                and tax(state, content, entry.seat, entry.first_pick, thing, NOTHING) <= budget
            )
        if allowed:
            add_option(state, thing)
            all_taxed = all_taxed and tax(state, content, entry.seat, entry.first_pick, thing, NOTHING) > 0
    if state.option_count > 0:
        ask(state, entry.seat, Ask.TARGET, target.up_to or all_taxed)
    return state.option_count > 0


@kernel
def can_join(state: Record, entry: Record, target: Record, thing: int) -> bool:
    """It can be added to a set of targets."""
    left = supply(state, thing, context_of_entry(entry, entry.seat))
    for place in range(entry.first_pick, state.pick_count):
        left -= state.picks[place] == thing
    if target.together and thing < STACK_THINGS:
        return left > 0 and state.cards[thing].home == state.cards[state.picks[entry.first_pick]].home
    return left > 0


@kernel
def take_target(state: Record, content: Record, choice: int) -> None:
    entry = top(state)
    if choice != DECLINED:
        add_pick(state, choice)
        entry.targets += 1
    elif ability_of(content, entry).targets[0].up_to:
        entry.stage = Stage.SACRIFICE
    else:
        finish(state, content)


@kernel
def offer_sacrifice(state: Record, content: Record, entry: Record, ability: Record) -> None:
    view = context_of_entry(entry, entry.seat)
    for thing in span(state, ability.sacrifice, view):
        if selects(state, content, ability.sacrifice, thing, view):
            add_option(state, thing)
    ask(state, entry.seat, Ask.SACRIFICE, False)


@kernel
def commit(state: Record, content: Record) -> None:
    """Pay. An action joins the chain; all else resolves with no response (I22-I23)."""
    entry = top(state)
    player = state.players[entry.seat]
    pay(state, content, entry.seat)
    for index in range(entry.targets * (entry.origin != Origin.DEVELOPED)):
        report(state, content, Event.TARGET, state.picks[entry.first_pick + index])
    if state.pick_count > entry.first_pick + entry.targets:
        state.pick_count -= 1
        leave(state, content, state.picks[state.pick_count], Presence.LEFT)
    if ability_of(content, entry).once_a_turn:
        state.cards[entry.source].used |= 1 << entry.slot
    if entry.origin == Origin.DEVELOPED:
        take_unseen(player, entry.title)
        player.developed = True
    elif entry.origin < Origin.FETCHED:
        take_openly(state.players[owner_of_entry(entry)], entry.title)
        note_play(content, player, entry)
    if Origin.DEVELOPED < entry.origin < Origin.TRIGGERED and entry.origin != Origin.COPIED:
        emit(content, Event.USE, entry.seat, entry.title, amount=entry.slot)
    if state.announcing:
        state.announcing = False
        entry.stage = Stage.WAITING
        player.actions += 1
        state.passes = 0
        state.priority = 1 - entry.seat
    else:
        entry.stage = Stage.EFFECT
        emit(content, Event.RESOLVE, entry.seat, entry.title, amount=entry.slot)


@kernel
def note_play(content: Record, player: Record, entry: Record) -> None:
    printed = content.titles[entry.title]
    player.played[printed.kind] |= 1 << printed.race
    player.played_limited |= printed.limited
    if printed.kind == Kind.UNIT:
        entry.x = player.next_unit_damage
        player.next_unit_discount = player.next_unit_damage = 0
