"""I22, I48: legal targets. Only a beginning that can be completed, taxes included, is offered."""

from ...core import Record, kernel, piles
from ..state import NOTHING, STACK_THINGS, TITLE_THINGS, Origin
from ..vocabulary import MAX_TARGETS, Do
from .board import can_enter
from .prices import tax
from .selectors import Context, about, amount_of, conditions_hold, exists, selects, span, title_of


@kernel
def supply(state: Record, thing: int, view: Context) -> int:
    """How often a thing can be picked: a discarded title as often as it lies there."""
    return piles.copies(state.players[view.seat].discards, title_of(thing)) if thing >= TITLE_THINGS else 1


@kernel
def is_target(state: Record, content: Record, target: Record, thing: int, view: Context) -> bool:
    if not selects(state, content, target.selector, thing, view):
        return False
    if thing >= TITLE_THINGS:
        return supply(state, thing, view) > 0
    if thing >= STACK_THINGS:
        # I52: a copy cannot target a tactic that copies.
        entry = state.stack[thing - STACK_THINGS]
        chained = content.abilities[entry.title, entry.slot]
        return view.origin != Origin.COPIED or chained.effects[0].do != Do.COPY
    card = state.cards[thing]
    if target.is_place:
        if view.origin == Origin.FETCHED and card.home != view.that:
            return False
        return can_enter(state, content, view.seat, view.title, thing)
    return not target.has_max_cost or content.titles[card.title].cost <= amount_of(
        state, content, target.max_cost, view
    )


@kernel
def least_targets(state: Record, content: Record, target: Record, view: Context) -> int:
    return 0 if target.up_to else amount_of(state, content, target.count, view)


@kernel
def company(state: Record, content: Record, target: Record, thing: int, view: Context) -> int:
    """How many targets there are that could be taken together with this one."""
    found = 0
    for other in span(state, target.selector, view):
        if is_target(state, content, target, other, view) and (
            not target.together or state.cards[other].home == state.cards[thing].home
        ):
            found += supply(state, other, view)
    return found


@kernel
def can_start_with(
    state: Record, content: Record, ability: Record, thing: int, view: Context, budget: int
) -> bool:
    """This can be the first target, and leaves a way to choose and pay for the others."""
    target = ability.targets[0]
    if not is_target(state, content, target, thing, view):
        return False
    if ability.target_count == MAX_TARGETS:
        second, after = ability.targets[1], about(view, thing)
        for other in span(state, second.selector, after):
            if is_target(state, content, second, other, after) and (
                tax(state, content, view.seat, state.pick_count, thing, other) <= budget
            ):
                return True
        return False
    least = least_targets(state, content, target, view)
    if least > 1 and company(state, content, target, thing, view) < least:
        return False
    return tax(state, content, view.seat, state.pick_count, thing, NOTHING) <= budget


@kernel
def can_announce(state: Record, content: Record, ability: Record, view: Context, budget: int) -> bool:
    """`budget` is what the player would have left after the card's price. A copy has no costs."""
    if view.origin != Origin.COPIED:
        budget -= ability.resources
        if budget < 0 or (ability.sacrifice and not exists(state, content, ability.sacrifice, view)):
            return False
    if not conditions_hold(state, content, ability, view):
        return False
    if ability.target_count == 0 or least_targets(state, content, ability.targets[0], view) == 0:
        return True
    for thing in span(state, ability.targets[0].selector, view):
        if can_start_with(state, content, ability, thing, view, budget):
            return True
    return False
