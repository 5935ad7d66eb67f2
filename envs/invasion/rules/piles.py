"""Hands, decks and discard piles, and what the enemy remembers of them (I5, I53-I54)."""

from ...core import NONE, Record, below, emit, kernel, piles
from ..state import MAX_COUNTER, Event
from ..vocabulary import MAX_DECK, Kind
from .selectors import bounded


@kernel
def shuffle_deck(state: Record, seat: int) -> None:
    piles.shuffle(state.shuffles[seat], state.players[seat].deck)


@kernel
def come_to_light(player: Record, title: int) -> None:
    """I53: a card from an unknown place counts as a certain copy, if any is still unplaced."""
    player.unplaced[title] = max(player.unplaced[title] - 1, 0)
    if player.trace_count > 0:
        drop_trace(player, title, False)
        drop_trace(player, title, True)


@kernel
def add_trace(player: Record, title: int, in_deck: bool) -> None:
    """I54: a known card goes out of sight."""
    player.unplaced[title] += 1
    trace = player.traces[player.trace_count]
    trace.title, trace.in_deck = title, in_deck
    player.trace_count += 1


@kernel
def drop_trace(player: Record, title: int, in_deck: bool) -> None:
    """The newest, since what an older one says is true whichever copy was seen."""
    for place in range(player.trace_count - 1, -1, -1):
        if player.traces[place].title == title and player.traces[place].in_deck == in_deck:
            player.trace_count -= 1
            for later in range(place, player.trace_count):
                player.traces[later] = player.traces[later + 1]
            last = player.traces[player.trace_count]
            last.title, last.in_deck, last.departures = 0, False, 0
            return


@kernel
def note_departures(player: Record, in_deck: bool, cards: int) -> None:
    """I54: cards leave the hand or the deck unseen, and may be known ones."""
    for place in range(player.trace_count):
        trace = player.traces[place]
        if trace.in_deck == in_deck:
            trace.departures = min(trace.departures + cards, MAX_DECK)


@kernel
def take_openly(player: Record, title: int) -> None:
    """I54: a title that leaves the hand openly is no longer remembered there."""
    piles.remove(player.hand, title)
    if not piles.remove(player.shown, title):
        come_to_light(player, title)


@kernel
def take_unseen(player: Record, title: int) -> None:
    """I54: any of the cards that were remembered in the hand may be this one."""
    piles.remove(player.hand, title)
    while player.shown.length > 0:
        add_trace(player, piles.pop(player.shown), False)
    note_departures(player, False, 1)


@kernel
def discard(state: Record, content: Record, seat: int, title: int) -> None:
    piles.add(state.players[seat].discards, title)
    is_unit = content.titles[title].kind == Kind.UNIT
    state.units_discarded = bounded(state, state.units_discarded + is_unit, MAX_COUNTER)
    emit(content, Event.DISCARD, seat, title)


@kernel
def draw(state: Record, content: Record, seat: int, cards: int) -> None:
    player = state.players[seat]
    cards = min(cards, player.deck.length)
    for _ in range(cards):
        title = piles.pop(player.deck)
        piles.add(player.hand, title)
        emit(content, Event.DRAWN_CARD, seat, title)
    note_departures(player, True, cards)
    state.unsettled |= player.deck.length == 0
    emit(content, Event.DRAW, seat, NONE, NONE, cards)


@kernel
def discard_at_random(state: Record, content: Record, seat: int, cards: int) -> None:
    player = state.players[seat]
    for _ in range(min(cards, player.hand.length)):
        title = player.hand.titles[below(state.chance, player.hand.length)]
        take_openly(player, title)
        discard(state, content, seat, title)


@kernel
def mill(state: Record, content: Record, seat: int, cards: int) -> None:
    player = state.players[seat]
    for _ in range(min(cards, player.deck.length)):
        title = piles.pop(player.deck)
        come_to_light(player, title)
        discard(state, content, seat, title)
