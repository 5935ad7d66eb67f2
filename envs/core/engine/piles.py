"""Piles of cards, such as decks, hands and discards, and dealing hidden cards again.

A card is the number of its title. A pile's top is its end, and the places past its length hold zeros,
so that equal piles are equal bytes. `counts` is an array that holds the copies of each title.
"""

from typing import Any

import numpy as np

from ..jit.compiler import kernel
from ..jit.records import Array, Record, record, total
from . import chance


def pile_record(capacity: int, title: type[np.integer[Any]] = np.uint8) -> np.dtype[Any]:
    """The dtype of a pile, with the fields `length` and `titles`. Past 256 titles, give a wider `title`."""
    return record(length=np.int16, titles=(title, capacity))


def cards(pile: Record) -> Array:
    """A view of the pile's cards, bottom first, for use outside kernels."""
    return pile.titles[: pile.length]


@kernel
def push(pile: Record, title: int) -> None:
    """Put a card on top."""
    pile.titles[pile.length] = title
    pile.length += 1


@kernel
def pop(pile: Record) -> int:
    """Take the top card."""
    pile.length -= 1
    title = pile.titles[pile.length]
    pile.titles[pile.length] = 0
    return title


@kernel
def add(pile: Record, title: int) -> None:
    """Add a card to a pile that is kept sorted, such as a hand, so that its order tells nothing."""
    place = pile.length
    while place > 0 and pile.titles[place - 1] > title:
        pile.titles[place] = pile.titles[place - 1]
        place -= 1
    pile.titles[place] = title
    pile.length += 1


@kernel
def remove(pile: Record, title: int) -> bool:
    """Take out the topmost copy of a title. Returns whether there was one."""
    for place in range(pile.length - 1, -1, -1):
        if pile.titles[place] == title:
            for later in range(place + 1, pile.length):
                pile.titles[later - 1] = pile.titles[later]
            pop(pile)
            return True
    return False


@kernel
def empty(pile: Record) -> None:
    """Take out every card."""
    while pile.length > 0:
        pop(pile)


@kernel
def copies(pile: Record, title: int) -> int:
    """How many cards of this title the pile holds."""
    found = 0
    for place in range(pile.length):
        found += pile.titles[place] == title
    return found


@kernel
def tally(out: Array, start: int, pile: Record) -> None:
    """Add 1 to `out[start + title]` for each card of the pile."""
    for place in range(pile.length):
        out[start + pile.titles[place]] += 1


@kernel
def shuffle(stream: Record, pile: Record) -> None:
    """Shuffle the pile with this random stream."""
    chance.shuffle(stream, pile.titles, pile.length)


@kernel
def shuffle_in(stream: Record, pile: Record, counts: Array) -> None:
    """Put these cards on the pile, and shuffle only them.

    Their order follows from `counts` and the stream alone, so this is how to deal hidden cards again.
    """
    first = int(pile.length)
    for title in range(len(counts)):
        for _ in range(counts[title]):
            push(pile, title)
    chance.shuffle(stream, pile.titles[first:], pile.length - first)


@kernel
def take_at_random(stream: Record, counts: Array) -> int:
    """Take one of the cards in `counts`, each copy with the same chance."""
    title = chance.pick(stream, counts, total(counts))
    counts[title] -= 1
    return title
