"""Redrawing what a seat cannot know (T4): the other hands and experience cards, and the draw pile."""

from ...core import Record, fill, kernel, piles, scratch
from ..rules.history import forget_oldest_reshuffle
from ..state import NO_CARD, Entered
from ..vocabulary import CARDS
from .card_counting import IN_HAND, TALLY, guess_piles


@kernel
def resample(state: Record, content: Record, seat: int) -> None:
    while state.history_size > 0:
        tally = scratch(TALLY)
        if guess_piles(state, seat, tally):
            deal_by_pile(state, seat, tally)
            return
        forget_oldest_reshuffle(state)  # A search must end, and each one forgotten makes it easier.
    deal_unseen(state, content, seat)


@kernel
def unseen_copies(state: Record, content: Record, seat: int, card: int) -> int:
    """Worked out from what the seat sees, so the true places of the cards cannot show through."""
    hero = state.heroes[seat]
    copies = content.deck[card] - state.spent[card] - state.discards[card] - hero.hand[card]
    for place in range(hero.experience_size):
        copies -= hero.experience[place] == card
    return copies


@kernel
def deal_unseen(state: Record, content: Record, seat: int) -> None:
    """Before the first reshuffle, any unseen card may be anywhere."""
    pile = state.draw_pile
    piles.empty(pile)
    for card in range(CARDS):
        for _ in range(unseen_copies(state, content, seat, card)):
            piles.push(pile, card)
    piles.shuffle(state.chance, pile)
    for other in range(state.seats):
        hero = state.heroes[other]
        if other != seat:
            fill(hero.hand, 0)
            for _ in range(hero.hand_size):
                hero.hand[piles.pop(pile)] += 1
            for place in range(hero.experience_size):
                hero.experience[place] = piles.pop(pile)


@kernel
def deal_by_pile(state: Record, seat: int, tally: Record) -> None:
    """Each hidden card is one that is left of its pile. The rest of the newest is the draw pile."""
    for other in range(state.seats):
        if other != seat:
            deal_to(state, other, tally)
            rewrite_draws(state, other, tally)
    piles.empty(state.draw_pile)
    piles.shuffle_in(state.chance, state.draw_pile, tally.piles[tally.newest].copies)


@kernel
def deal_to(state: Record, seat: int, tally: Record) -> None:
    hero, holder, laid = state.heroes[seat], tally.holders[seat], 0
    fill(hero.hand, 0)
    for index in range(holder.start, holder.stop):
        fate = tally.fates[index]
        if fate.card != NO_CARD:
            continue
        fate.card = piles.take_at_random(state.chance, tally.piles[fate.pile].copies)
        if fate.entry == IN_HAND:
            hero.hand[fate.card] += 1
        else:
            hero.experience[laid] = state.history[fate.entry].card = fate.card
            laid += 1


@kernel
def rewrite_draws(state: Record, seat: int, tally: Record) -> None:
    """Give the copy its own past: from each pile, the seat drew its cards in the order of their fates."""
    pile, index = 0, tally.holders[seat].start
    for place in range(state.history_size):
        entry = state.history[place]
        if entry.kind == Entered.RESHUFFLE:
            pile, index = pile + 1, tally.holders[seat].start
        elif entry.kind == Entered.DRAWN and entry.seat == seat:
            while tally.fates[index].pile != pile:
                index += 1
            entry.card = tally.fates[index].card
            index += 1
