"""T14-T15: hands, and the draw, spent and discard piles."""

from ...core import NONE, Record, emit, fill, kernel, pick, piles
from ..state import Entered, Event
from ..vocabulary import ATTRIBUTES, CARD_ITEMS, CARDS
from .history import note, note_reshuffle


@kernel
def emit_card(content: Record, kind: int, seat: int, card: int) -> None:
    """An event about a card has the card's attribute as its amount."""
    if content.log.listening:
        emit(content, kind, seat, CARD_ITEMS + card // ATTRIBUTES, NONE, card % ATTRIBUTES)


@kernel
def draw(state: Record, content: Record, seat: int, cards: int) -> None:
    """T14: an empty draw pile is refilled from the discards. T15: with both empty, draws fail."""
    hero = state.heroes[seat]
    drawn = 0
    while drawn < cards:
        if state.draw_pile.length == 0:
            piles.shuffle_in(state.shuffles[0], state.draw_pile, state.discards)
            if state.draw_pile.length == 0:
                break
            fill(state.discards, 0)
            note_reshuffle(state, content)
            emit(content, Event.RESHUFFLE, seat)
        card = piles.pop(state.draw_pile)
        hero.hand[card] += 1
        note(state, Entered.DRAWN, seat, card)
        emit_card(content, Event.DRAWN_CARD, seat, card)
        drawn += 1
    hero.hand_size += drawn
    emit(content, Event.DRAW, seat, amount=drawn)


@kernel
def take_from_hand(hero: Record, card: int) -> None:
    hero.hand[card] -= 1
    hero.hand_size -= 1


@kernel
def spend(state: Record, seat: int, card: int) -> None:
    """T15: a card played or discarded lies face up in the spent pile."""
    take_from_hand(state.heroes[seat], card)
    state.spent[card] += 1
    note(state, Entered.SHOWN, seat, card)


@kernel
def discard(state: Record, content: Record, seat: int, card: int) -> None:
    spend(state, seat, card)
    emit_card(content, Event.DISCARD, seat, card)


@kernel
def strip(state: Record, content: Record, seat: int, cards: int) -> None:
    """T27: discard random cards, or all if there are fewer."""
    hero = state.heroes[seat]
    while cards > 0 and hero.hand_size > 0:
        discard(state, content, seat, pick(state.chance, hero.hand, hero.hand_size))
        cards -= 1


@kernel
def discard_hand(state: Record, content: Record, seat: int) -> None:
    for card in range(CARDS):
        for _ in range(state.heroes[seat].hand[card]):
            discard(state, content, seat, card)


@kernel
def clear_spent(state: Record) -> None:
    """T15: the spent pile joins the discards only when the turn ends."""
    for card in range(CARDS):
        state.discards[card] += state.spent[card]
        state.spent[card] = 0
