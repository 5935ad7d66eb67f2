"""I15-I17, I21: action windows, and what may be done in them."""

from ...core import Record, is_banned, kernel
from ..actions import ACTION
from ..state import MAX_ACTIONS, MAX_CHAINED, NOTHING, Ask, Origin, Phase
from ..vocabulary import ABILITY_SLOTS, PLAY, SEATS, Do, Kind, When
from .asking import UNDECIDED, add_option, ask, narrow
from .prices import funds, price
from .selectors import Context, context, context_of_card, is_ready
from .stack import open_entry
from .targets import can_announce


@kernel
def open_window(state: Record) -> None:
    """I21, I50: the active player acts first, also after a chain has resolved."""
    state.window = True
    state.passes = 0
    state.priority = state.active


@kernel
def is_chain_resolving(state: Record) -> bool:
    return state.passes == SEATS


@kernel
def may_act(state: Record, seat: int) -> bool:
    """I51: a seat that has reached the engine's limit on chain entries or on actions can only pass."""
    chained = 0
    for place in range(state.depth):
        chained += state.stack[place].seat == seat
    return chained < MAX_CHAINED and state.players[seat].actions < MAX_ACTIONS


@kernel
def may_build(state: Record, seat: int) -> bool:
    """I15: in the own capital phase, on an empty chain."""
    return state.phase == Phase.CAPITAL and seat == state.active and state.depth == 0


@kernel
def from_hand(seat: int, title: int, origin: int) -> Context:
    return context(seat, NOTHING, NOTHING, 0, title, origin)


@kernel
def can_play(state: Record, content: Record, seat: int, title: int, budget: int) -> bool:
    printed = content.titles[title]
    if is_banned(state, seat, title) or (printed.limited and state.players[seat].played_limited):
        return False
    budget -= price(state, content, seat, title)
    if printed.fits_any_table and not state.constants >> Do.TAX & 1:
        return budget >= 0
    view = from_hand(seat, title, Origin.PLAYED)
    return budget >= 0 and can_announce(state, content, content.abilities[title, PLAY], view, budget)


@kernel
def can_use(state: Record, content: Record, source: int, slot: int, budget: int) -> bool:
    ability = content.abilities[state.cards[source].title, slot]
    return is_ready(state, content, source, slot, When.ACTION, source) and can_announce(
        state, content, ability, context_of_card(state, source, source), budget
    )


@kernel
def action_slots(content: Record, card: Record, budget: int) -> range:
    """The slots in which this budget may find an action."""
    printed = content.titles[card.title]
    return range(PLAY + 1, printed.ability_count * (printed.least_action_price <= budget))


@kernel
def allow_actions(state: Record, content: Record, seat: int) -> None:
    if not may_act(state, seat):
        return
    player, building, budget = state.players[seat], may_build(state, seat), funds(state, content, seat)
    state.mask[ACTION.DEVELOP] = building and player.hand.length > 0 and not player.developed
    for place in range(player.hand.length):
        title = player.hand.titles[place]
        if building or content.titles[title].kind == Kind.TACTIC:
            state.mask[ACTION.TITLE + title] = can_play(state, content, seat, title, budget)
    source = player.first_actor
    while source != NOTHING:
        card = state.cards[source]
        for slot in action_slots(content, card, budget):
            state.mask[ACTION.OWN + card.title] |= can_use(state, content, source, slot, budget)
        source = card.next_actor


@kernel
def is_idle(state: Record, content: Record, seat: int) -> bool:
    """A quick test that finds most of the windows in which a seat can only pass."""
    player, budget = state.players[seat], funds(state, content, seat)
    busy = may_build(state, seat)
    for place in range(player.hand.length):
        printed = content.titles[player.hand.titles[place]]
        busy |= (printed.kind == Kind.TACTIC) & (printed.least_price <= budget)
    if busy:
        return False
    source = player.first_actor
    while source != NOTHING:
        for slot in action_slots(content, state.cards[source], budget):
            if can_use(state, content, source, slot, budget):
                return False
        source = state.cards[source].next_actor
    return True


@kernel
def continue_window(state: Record, content: Record) -> None:
    """Passing here for an idle seat is what `auto_pass` would do, without the cost of a mask."""
    if is_chain_resolving(state):
        open_window(state)
    state.triggers_taken = 0
    while content.auto_pass and not is_chain_resolving(state) and is_idle(state, content, state.priority):
        pass_priority(state)
    if not is_chain_resolving(state):
        ask(state, state.priority, Ask.WINDOW)


@kernel
def pass_priority(state: Record) -> None:
    """I21: two passes resolve the chain or, if it is empty, close the window."""
    state.passes += 1
    state.priority = 1 - state.priority
    state.window = state.passes < SEATS or state.depth > 0


@kernel
def take_action(state: Record, content: Record, seat: int, action: int) -> None:
    if action == ACTION.PASS:
        pass_priority(state)
        return
    state.announcing = True
    if action == ACTION.DEVELOP:
        ask(state, seat, Ask.DEVELOP, False)
    elif action < ACTION.OWN:
        open_entry(state, from_hand(seat, action - ACTION.TITLE, Origin.PLAYED), PLAY)
    else:
        source, budget = state.players[seat].first_actor, funds(state, content, seat)
        while source != NOTHING:
            for slot in action_slots(content, state.cards[source], budget):
                if can_use(state, content, source, slot, budget):
                    add_option(state, source * ABILITY_SLOTS + slot)
            source = state.cards[source].next_actor
        ask(state, seat, Ask.ABILITY, False)
        choice = narrow(state, content, action)
        if choice != UNDECIDED:
            state.ask = Ask.NOTHING
            use_ability(state, choice)


@kernel
def use_ability(state: Record, choice: int) -> None:
    source = choice // ABILITY_SLOTS
    open_entry(state, context_of_card(state, source, source), choice % ABILITY_SLOTS)
