"""I3-I4: from an empty table to the first turn."""

from ...core import Record, below, emit, kernel, piles, shuffle
from ..state import CARD_THINGS, Ask, Beat, Event, Phase, Presence
from ..vocabulary import ANY_STARTER, DRAFT_PILES, MAX_TITLES, SEATS, STARTERS, ZONES, Kind
from .asking import ask
from .piles import draw, shuffle_deck
from .selectors import zone_thing


@kernel
def set_table(state: Record, content: Record) -> None:
    state.first_seat = state.active = below(state.chance, SEATS)
    state.card_count = CARD_THINGS
    for seat in range(SEATS):
        for zone in range(ZONES):
            thing = zone_thing(seat, zone)
            card = state.cards[thing]
            card.kind, card.presence, card.seat, card.home = Kind.ZONE, Presence.IN_PLAY, seat, thing
    choose_recipes(state, content)
    deal_neutrals(state, content)
    for seat in range(SEATS):
        player = state.players[seat]
        recipe = content.recipes[player.recipe]
        player.capital = recipe.capital
        for title in range(MAX_TITLES):
            player.unplaced[title] = recipe.copies[title] * (not content.draft)
        for place in range(recipe.cards.length):
            piles.push(player.deck, recipe.cards.titles[place])
        for place in range(player.neutrals.length):
            piles.push(player.deck, player.neutrals.titles[place])
        shuffle_deck(state, seat)
    state.stale = True


@kernel
def choose_recipes(state: Record, content: Record) -> None:
    """I49: draft sides are random. A random starter differs from the other seat's."""
    side = below(state.chance, SEATS)
    for seat in range(SEATS):
        state.players[seat].recipe = DRAFT_PILES + (side ^ seat) if content.draft else content.decks[seat]
    for seat in range(SEATS):
        player = state.players[seat]
        while player.recipe == ANY_STARTER:
            starter = below(state.chance, STARTERS)
            if starter != state.players[1 - seat].recipe:
                player.recipe = starter


@kernel
def deal_neutrals(state: Record, content: Record) -> None:
    """I53: both players' neutrals come from one pool. Each seat has its own end, whatever the other takes."""
    pool = state.players[0].deck  # still empty
    for title in range(MAX_TITLES):
        for _ in range(content.pool[title]):
            piles.push(pool, title)
    shuffle(state.chance, pool.titles, pool.length)
    for seat in range(SEATS):
        player = state.players[seat]
        for place in range(content.recipes[player.recipe].neutrals):
            piles.add(player.neutrals, pool.titles[place if seat == 0 else pool.length - 1 - place])
    piles.empty(pool)


@kernel
def deal_hands(state: Record, content: Record) -> None:
    """I49: the first player mulligans first."""
    state.phase = Phase.SETUP
    for seat in range(SEATS):
        draw(state, content, seat, content.opening_hand)
    ask(state, state.first_seat, Ask.MULLIGAN)


@kernel
def answer_mulligan(state: Record, content: Record, seat: int, again: bool) -> None:
    """I4: once, the whole hand, and the new one is binding."""
    player = state.players[seat]
    if again:
        emit(content, Event.MULLIGAN, seat)
        while player.hand.length > 0:
            piles.push(player.deck, piles.pop(player.hand))
        shuffle_deck(state, seat)
        draw(state, content, seat, content.opening_hand)
    if seat == state.first_seat:
        ask(state, 1 - seat, Ask.MULLIGAN)
    else:
        state.phase, state.beat = Phase.BEGINNING, Beat.OPEN
        state.stale = True
