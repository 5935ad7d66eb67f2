"""I15-I17, I21: action windows, and what may be done in them."""

from ...core import Record, is_banned, kernel
from .. import actions
from ..state import CARD_THINGS, MAX_ACTIONS, MAX_CHAINED, NOTHING, Ask, Origin, Phase
from ..terms import ABILITY_SLOTS, PLAY, SEATS, Kind, When
from .asking import UNDECIDED, add_option, ask, narrow
from .prices import funds, price
from .stack import open_entry
from .targets import can_announce
from .things import Context, context, context_of_card, is_face_up, is_ready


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
    """I51."""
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
    view = from_hand(seat, title, Origin.PLAYED)
    return budget >= 0 and can_announce(state, content, content.abilities[title, PLAY], view, budget)


@kernel
def can_use(state: Record, content: Record, source: int, slot: int, budget: int) -> bool:
    ability = content.abilities[state.cards[source].title, slot]
    return is_ready(state, content, source, slot, When.ACTION, source) and can_announce(
        state, content, ability, context_of_card(state, source, source), budget
    )


@kernel
def action_slots(content: Record, card: Record, seat: int) -> range:
    """The slots in which `seat` may find an action on this card."""
    printed = content.titles[card.title]
    has_any = (card.seat == seat) & is_face_up(card) & (printed.listeners >> When.ACTION & 1)
    return range(PLAY + 1, printed.ability_count * has_any)


@kernel
def allow_actions(state: Record, content: Record, seat: int) -> None:
    if not may_act(state, seat):
        return
    player, building, budget = state.players[seat], may_build(state, seat), funds(state, content, seat)
    state.mask[actions.DEVELOP] = building and player.hand.length > 0 and not player.developed
    for place in range(player.hand.length):
        title = player.hand.titles[place]
        if building or content.titles[title].kind == Kind.TACTIC:
            state.mask[actions.TITLE + title] = can_play(state, content, seat, title, budget)
    for source in range(player.first_actor, player.last_actor + 1):
        card = state.cards[source]
        for slot in action_slots(content, card, seat):
            state.mask[actions.OWN + card.title] |= can_use(state, content, source, slot, budget)


@kernel
def is_idle(state: Record, content: Record, seat: int) -> bool:
    """A quick test that finds most of the windows in which a seat can only pass."""
    player, budget = state.players[seat], funds(state, content, seat)
    busy = may_build(state, seat)
    for place in range(player.hand.length):
        printed = content.titles[player.hand.titles[place]]
        busy |= (printed.kind == Kind.TACTIC) & (printed.least_price <= budget)
    for source in range(player.first_actor, player.last_actor + 1):
        for slot in action_slots(content, state.cards[source], seat):
            busy = busy or can_use(state, content, source, slot, budget)
    return not busy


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
    if action == actions.PASS:
        pass_priority(state)
        return
    state.announcing = True
    if action == actions.DEVELOP:
        ask(state, seat, Ask.DEVELOP, False)
    elif action < actions.OWN:
        open_entry(state, from_hand(seat, action - actions.TITLE, Origin.PLAYED), PLAY)
    else:
        budget = funds(state, content, seat)
        for source in range(CARD_THINGS, state.card_count):
            for slot in action_slots(content, state.cards[source], seat):
                if can_use(state, content, source, slot, budget):
                    add_option(state, source * ABILITY_SLOTS + slot)
        ask(state, seat, Ask.ABILITY, False)
        choice = narrow(state, content, action)
        if choice != UNDECIDED:
            state.ask = Ask.NOTHING
            use_ability(state, choice)


@kernel
def use_ability(state: Record, choice: int) -> None:
    source = choice // ABILITY_SLOTS
    open_entry(state, context_of_card(state, source, source), choice % ABILITY_SLOTS)
