"""What entered and left each hand since the first reshuffle. No rule reads it: it is kept for resampling.

It opens with what each seat held, as if just drawn. Only its own seat knows a DRAWN or LAID card.
"""

import numpy as np

from ...core import Record, kernel, put, record, scratch, total
from ..state import Entered
from ..vocabulary import CARDS, MAX_HISTORY, MAX_RESHUFFLES

HELD = record(copies=(np.int16, CARDS))


@kernel
def write(state: Record, place: int, kind: int, seat: int, card: int) -> int:
    """Returns the next place."""
    entry = state.history[place]
    entry.kind = kind
    entry.seat = seat
    entry.card = card
    return place + 1


@kernel
def note(state: Record, kind: int, seat: int, card: int) -> None:
    """Before the first reshuffle any unseen card may be anywhere, so there is nothing to keep."""
    if state.history_size > 0:
        state.history_size = write(state, state.history_size, kind, seat, card)


@kernel
def note_experience_shown(state: Record, seat: int) -> None:
    """Everyone now knows which cards left the hand when these were laid."""
    place, face_down = int(state.history_size), int(state.heroes[seat].experience_size)
    while place > 0 and face_down > 0:
        place -= 1
        entry = state.history[place]
        if entry.kind == Entered.LAID and entry.seat == seat:
            entry.kind = Entered.SHOWN
            face_down -= 1


@kernel
def note_reshuffle(state: Record, content: Record) -> None:
    """Leave room for all that can precede the next: each card is drawn once, and leaves a hand once."""
    room = 1 + 2 * total(content.deck)
    while state.history_size + room > MAX_HISTORY or count_reshuffles(state) == MAX_RESHUFFLES:
        forget_oldest_reshuffle(state)
    if state.history_size == 0:
        open_history(state, 0)
    state.history_size = write(state, state.history_size, Entered.RESHUFFLE, 0, 0)


@kernel
def count_reshuffles(state: Record) -> int:
    reshuffles = 0
    for place in range(state.history_size):
        reshuffles += state.history[place].kind == Entered.RESHUFFLE
    return reshuffles


@kernel
def forget_oldest_reshuffle(state: Record) -> None:
    reshuffles = 0
    for place in range(state.history_size):
        reshuffles += state.history[place].kind == Entered.RESHUFFLE
        if reshuffles == 2:
            open_history(state, place)
            return
    cut_history(state, 0)


@kernel
def open_history(state: Record, start: int) -> None:
    """Replace the entries before `start` with what each seat held then."""
    size = 0
    for seat in range(state.seats):
        size = write_holdings(state, size, seat, start)
    for place in range(start, state.history_size):
        entry = state.history[place]
        size = write(state, size, entry.kind, entry.seat, entry.card)
    cut_history(state, size)


@kernel
def write_holdings(state: Record, place: int, seat: int, start: int) -> int:
    """What the seat holds now, with the entries from `start` on undone. Returns the next place."""
    hero, held = state.heroes[seat], scratch(HELD)
    put(held.copies, 0, hero.hand)
    laid = int(hero.experience_size)
    for index in range(laid):
        held.copies[hero.experience[index]] += 1
    for later in range(start, state.history_size):
        entry = state.history[later]
        if entry.seat == seat:
            held.copies[entry.card] += int(entry.kind == Entered.SHOWN) - int(entry.kind == Entered.DRAWN)
            laid -= entry.kind == Entered.LAID
    for card in range(CARDS):
        for _ in range(held.copies[card]):
            place = write(state, place, Entered.DRAWN, seat, card)
    for index in range(laid):
        place = write(state, place, Entered.LAID, seat, hero.experience[index])
    return place


@kernel
def cut_history(state: Record, size: int) -> None:
    """What lies beyond its end is wiped, or a resampled copy would carry those secrets."""
    for place in range(size, state.history_size):
        write(state, place, 0, 0, 0)
    state.history_size = size
