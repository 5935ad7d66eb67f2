"""Counting cards across reshuffles: which pile each card that the other seats drew may have come from.

The discards are open, so a seat knows what every reshuffled pile held, and what the others held together
before the first, which counts as pile 0. It sees how many cards each of them draws from each pile, but
not which pile a card that they show came from. A guess at that is possible if no seat parts with a card
before drawing it, and no pile gives more copies of a card than it had.
"""

import numpy as np

from ...core import Record, below, kernel, pick, piles, record, total
from ..state import NO_CARD, Entered
from ..vocabulary import CARDS, MAX_HISTORY, MAX_RESHUFFLES, MAX_SEATS

PILES = 1 + MAX_RESHUFFLES
IN_HAND = -1  # in place of an entry of the history
NO_TRADE = -1
MOST_PASSES = 2000  # of `mend`
BLIND_TRADES = 16  # One in this many ignores its cost, to get out of a dead end.
CERTAIN = 4096  # a chance of 1, in whole numbers

# What became of a card that another seat drew: it was shown or laid, or is still in hand.
FATE = record(
    entry=np.int16,  # its place in the history, or IN_HAND
    card=np.int8,  # or NO_CARD, if it has not been shown
    pile=np.int8,  # the guess
    newest=np.int8,  # the pile in use at the time
    drawn=np.int16,  # how many cards the seat had drawn from that pile by then
)
PILE = record(
    cards=np.int16,
    copies=(np.int16, CARDS),  # less those that the guess says were shown
)
HOLDER = record(
    start=np.int16,  # Its fates run from here to `stop`, in the order of time.
    stop=np.int16,
    drawn=(np.int16, PILES),  # how many cards, from each pile
    held=(np.int16, PILES),
)
TALLY = record(
    newest=np.int8,
    piles=(PILE, PILES),
    holders=(HOLDER, MAX_SEATS),
    odds=(np.int64, PILES),
    fates=(FATE, MAX_HISTORY),
)


@kernel
def guess_piles(state: Record, seat: int, tally: Record) -> bool:
    """Fill a zeroed tally with a random guess for `seat`. Returns whether it found a possible one."""
    count_piles(state, seat, tally)
    guess_in_order(state, seat, tally)
    return mend(state, tally)


@kernel
def count_piles(state: Record, seat: int, tally: Record) -> None:
    """Each pile, less the seat's own draws. No other step reads a hidden card, and these sums are known."""
    for place in range(state.history_size):
        entry = state.history[place]
        if entry.kind == Entered.RESHUFFLE:
            tally.newest += 1
        elif entry.kind == Entered.DRAWN and entry.seat != seat:
            tally.piles[tally.newest].copies[entry.card] += 1
            tally.holders[entry.seat].stop += 1
    piles.tally(tally.piles[tally.newest].copies, 0, state.draw_pile)
    for pile in range(tally.newest + 1):
        tally.piles[pile].cards = total(tally.piles[pile].copies)
    start = 0
    for other in range(state.seats):
        holder = tally.holders[other]
        draws = holder.stop
        holder.start = holder.stop = start
        start += draws


@kernel
def guess_in_order(state: Record, seat: int, tally: Record) -> None:
    """A first guess, which keeps to what each seat had drawn but may ask too much of a pile."""
    newest = 0
    for place in range(state.history_size):
        entry = state.history[place]
        holder = tally.holders[entry.seat]
        if entry.kind == Entered.RESHUFFLE:
            newest += 1
        elif entry.seat != seat and entry.kind == Entered.DRAWN:
            holder.drawn[newest] += 1
            holder.held[newest] += 1
        elif entry.seat != seat:
            card = entry.card if entry.kind == Entered.SHOWN else NO_CARD
            add_fate(tally, holder, place, card, likely_pile(state, tally, holder, card), newest)
    for other in range(state.seats):
        holder = tally.holders[other]
        for pile in range(newest + 1):
            for _ in range(holder.held[pile]):
                add_fate(tally, holder, IN_HAND, NO_CARD, pile, newest)


@kernel
def likely_pile(state: Record, tally: Record, holder: Record, card: int) -> int:
    """By how many cards of each pile the hand holds, and how common this card is there."""
    for index in range(tally.newest + 1):
        pile = tally.piles[index]
        tally.odds[index] = holder.held[index]
        if card != NO_CARD and holder.held[index] > 0:
            tally.odds[index] *= 1 + CERTAIN * max(pile.copies[card], 0) // pile.cards
    return pick(state.chance, tally.odds, total(tally.odds))


@kernel
def add_fate(tally: Record, holder: Record, entry: int, card: int, pile: int, newest: int) -> None:
    fate = tally.fates[holder.stop]
    holder.stop += 1
    holder.held[pile] -= 1
    fate.entry = entry
    fate.card = card
    fate.pile = pile
    fate.newest = newest
    fate.drawn = holder.drawn[newest]
    if card != NO_CARD:
        tally.piles[pile].copies[card] -= 1


@kernel
def is_surplus(tally: Record, fate: Record) -> bool:
    return fate.card != NO_CARD and tally.piles[fate.pile].copies[fate.card] < 0


@kernel
def mend(state: Record, tally: Record) -> bool:
    """While a pile gives too many copies of a card, two cards of one seat trade piles (min-conflicts)."""
    for _ in range(MOST_PASSES):
        possible = True
        for other in range(state.seats):
            holder = tally.holders[other]
            for index in range(holder.start, holder.stop):
                if is_surplus(tally, tally.fates[index]):
                    possible = False
                    # Any of the copies may be the wrong one, so the first must not always be moved.
                    if below(state.chance, 2):
                        trade_best(state, tally, holder, tally.fates[index])
        if possible:
            return True
    return False


@kernel
def trade_best(state: Record, tally: Record, holder: Record, fate: Record) -> None:
    weight = CERTAIN * (below(state.chance, BLIND_TRADES) > 0)
    spare = pile_with_spare(state, tally, fate.card)
    best, least = NO_TRADE, 4 * CERTAIN
    for index in range(holder.start, holder.stop):
        other = tally.fates[index]
        if other.pile == fate.pile or other.pile > fate.newest or fate.pile > other.newest:
            continue
        surplus = added_surplus(tally, fate, other.pile) + added_surplus(tally, other, fate.pile)
        strays = abs(other.pile - spare) >= abs(fate.pile - spare)
        cost = weight * (surplus + strays) + below(state.chance, CERTAIN)
        if cost < least:
            fate.pile, other.pile = other.pile, fate.pile
            if is_drawn_in_time(tally, holder):
                best, least = index, cost
            fate.pile, other.pile = other.pile, fate.pile
    if best != NO_TRADE:
        pile = fate.pile
        change_pile(tally, fate, tally.fates[best].pile)
        change_pile(tally, tally.fates[best], pile)


@kernel
def pile_with_spare(state: Record, tally: Record, card: int) -> int:
    """Where one pile gives too many, another has a copy to spare. It may take several trades to reach."""
    for pile in range(tally.newest + 1):
        tally.odds[pile] = max(tally.piles[pile].copies[card], 0)
    return pick(state.chance, tally.odds, total(tally.odds))


@kernel
def added_surplus(tally: Record, fate: Record, pile: int) -> int:
    """How many more copies too many there would be, if the card came from this pile instead."""
    if fate.card == NO_CARD:
        return 0
    return int(tally.piles[pile].copies[fate.card] <= 0) - int(is_surplus(tally, fate))


@kernel
def change_pile(tally: Record, fate: Record, pile: int) -> None:
    if fate.card != NO_CARD:
        tally.piles[fate.pile].copies[fate.card] += 1
        tally.piles[pile].copies[fate.card] -= 1
    fate.pile = pile


@kernel
def is_drawn_in_time(tally: Record, holder: Record) -> bool:
    """The seat never parts with more cards of the pile in use than it has drawn from it."""
    newest = parted_with = 0
    for index in range(holder.start, holder.stop):
        fate = tally.fates[index]
        if fate.newest != newest:
            newest, parted_with = fate.newest, 0
        parted_with += fate.pile == newest
        if parted_with > fate.drawn:
            return False
    return True
