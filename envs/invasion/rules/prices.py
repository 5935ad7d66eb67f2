"""I14: what a card costs, what targeting adds, and what can pay."""

from ...core import Record, kernel
from ..state import CARD_THINGS, NOTHING, Origin
from ..vocabulary import Do, Kind, Race
from .figures import constant_sum, has_constant, modifier
from .selectors import amount_of, context, is_unit, modifiers, title_thing


@kernel
def price(state: Record, content: Record, seat: int, title: int) -> int:
    """Without X. Discounts lower the printed cost only, and stop at 0."""
    player, printed, thing = state.players[seat], content.titles[title], title_thing(seat, title)
    discount = amount_of(
        state, content, printed.discount, context(seat, NOTHING, NOTHING, 0, title, Origin.PLAYED)
    )
    discount += modifier(state, content, Do.DISCOUNT, thing)
    if printed.kind == Kind.UNIT:
        discount += player.next_unit_discount
    disloyalty = max(printed.loyalty - player.symbols[printed.race] * (printed.race != Race.NEUTRAL), 0)
    return max(printed.cost - discount, 0) + disloyalty + modifier(state, content, Do.SURCHARGE, thing)


@kernel
def tax(state: Record, content: Record, seat: int, first_pick: int, thing: int, second: int) -> int:
    """What the enemy's abilities charge, once each, for the picks from `first_pick` and two more things."""
    result = 0
    if state.constants >> Do.TAX & 1:
        for source in modifiers(state):
            if has_constant(content, state.cards[source], 1 << Do.TAX) and state.cards[source].seat != seat:
                charge = constant_sum(state, content, Do.TAX, source, thing, second)
                for place in range(first_pick, state.pick_count):
                    picked = state.picks[place]
                    charge = max(charge, constant_sum(state, content, Do.TAX, source, picked, second))
                result += charge
    return result


@kernel
def is_spendable(state: Record, content: Record, seat: int, thing: int) -> bool:
    card = state.cards[thing]
    return is_unit(card) and card.seat == seat and modifier(state, content, Do.SPEND_DAMAGE, thing) > 0


@kernel
def spendable_damage(state: Record, content: Record, seat: int) -> int:
    result = 0
    if state.constants >> Do.SPEND_DAMAGE & 1:
        for thing in range(CARD_THINGS, state.card_count):
            if state.cards[thing].damage > 0 and is_spendable(state, content, seat, thing):
                result += state.cards[thing].damage
    return result


@kernel
def funds(state: Record, content: Record, seat: int) -> int:
    return state.players[seat].resources + spendable_damage(state, content, seat)


@kernel
def pay(state: Record, content: Record, seat: int) -> None:
    """Pay what is due, in damage as far as the player chose to."""
    state.players[seat].resources -= state.due - state.due_in_damage
    for thing in range(CARD_THINGS, state.card_count):
        if state.due_in_damage > 0 and is_spendable(state, content, seat, thing):
            spent = min(state.due_in_damage, state.cards[thing].damage)
            state.cards[thing].damage -= spent
            state.due_in_damage -= spent
            state.stale = True
    state.due = 0
