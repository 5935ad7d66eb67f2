"""I22: effects that play another card, which resolves with no response: copy, search and commandeer."""

from ...core import Record, below, is_banned, kernel, piles
from ..state import NOTHING, STACK_THINGS, Ask, Origin, Stage
from ..vocabulary import PLAY, Kind
from .asking import add_option, add_pick, ask
from .piles import come_to_light, shuffle_deck
from .prices import funds
from .selectors import Context, amount_of, context, context_of_entry, fits, title_of, title_thing
from .stack import ability_of, open_entry, top
from .targets import can_announce


@kernel
def can_borrow(state: Record, content: Record, view: Context) -> bool:
    ability, budget = content.abilities[view.title, PLAY], funds(state, content, view.seat)
    return not is_banned(state, view.seat, view.title) and can_announce(state, content, ability, view, budget)


@kernel
def borrow(state: Record, view: Context) -> None:
    top(state).stage = Stage.PAUSED
    open_entry(state, view, PLAY)


@kernel
def copy_tactic(state: Record, content: Record, seat: int, thing: int) -> None:
    view = context(seat, NOTHING, NOTHING, 0, state.stack[thing - STACK_THINGS].title, Origin.COPIED)
    if can_borrow(state, content, view):
        borrow(state, view)


@kernel
def fetched(state: Record, title: int) -> Context:
    """A card that a search finds enters the zone of the card that searched."""
    entry = top(state)
    return context(entry.seat, NOTHING, state.cards[entry.source].home, 0, title, Origin.FETCHED)


@kernel
def can_fetch(state: Record, content: Record, title: int) -> bool:
    entry = top(state)
    effect, view = ability_of(content, entry).effects[0], context_of_entry(entry, entry.seat)
    return (
        fits(state, content, effect.selector, title_thing(entry.seat, title), view)
        and content.titles[title].cost <= amount_of(state, content, effect.max_cost, view)
        and can_borrow(state, content, fetched(state, title))
    )


@kernel
def end_search(state: Record, seat: int, found: bool, title: int) -> None:
    player = state.players[seat]
    player.looking = 0
    if found:
        piles.remove(player.deck, title)
        come_to_light(player, title)
        borrow(state, fetched(state, title))
    shuffle_deck(state, seat)


@kernel
def show_cards(state: Record, seat: int, cards: int) -> None:
    """Pick some of a hand at random, for all to see. I54: they are remembered by title."""
    player, first = state.players[seat], state.pick_count
    cards = min(cards, player.hand.length)
    for place in range(player.hand.length):
        if below(state.chance, player.hand.length - place) < cards - (state.pick_count - first):
            title = player.hand.titles[place]
            add_pick(state, title_thing(seat, title))
            seen = 0
            for earlier in range(first, state.pick_count):
                seen += state.picks[earlier] == title_thing(seat, title)
            if seen > piles.copies(player.shown, title):
                come_to_light(player, title)
                piles.add(player.shown, title)


@kernel
def commandeered(seat: int, thing: int) -> Context:
    return context(seat, NOTHING, NOTHING, 0, title_of(thing), Origin.COMMANDEERED)


@kernel
def offer_shown_tactics(state: Record, content: Record, entry: Record) -> bool:
    player, enemy = state.players[entry.seat], state.players[1 - entry.seat]
    for place in range(entry.first_pick + entry.targets, state.pick_count):
        thing = state.picks[place]
        printed = content.titles[title_of(thing)]
        if (
            printed.kind == Kind.TACTIC
            and piles.copies(enemy.shown, title_of(thing)) > 0
            and not (printed.limited and player.played_limited)
            and not is_banned(state, 1 - entry.seat, title_of(thing))
            and can_borrow(state, content, commandeered(entry.seat, thing))
        ):
            add_option(state, thing)
    if state.option_count > 0:
        ask(state, entry.seat, Ask.COMMANDEER)
    return state.option_count > 0


@kernel
def commandeer(state: Record, seat: int, thing: int) -> None:
    place = state.pick_count - 1
    while state.picks[place] != thing:
        place -= 1
    state.pick_count -= 1
    state.picks[place] = state.picks[state.pick_count]
    borrow(state, commandeered(seat, thing))
