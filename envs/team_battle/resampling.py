"""Redrawing what a seat cannot know (T4): the other hands and experience cards, and the draw pile."""

from ..core import Record, fill, kernel, shuffle
from .rules.piles import take_top
from .terms import CARDS


@kernel
def unseen_copies(state: Record, content: Record, seat: int, card: int) -> int:
    """Worked out from what the seat sees, so the true places of the cards cannot show through."""
    hero = state.heroes[seat]
    copies = content.deck[card] - state.spent[card] - state.discards[card] - hero.hand[card]
    for place in range(hero.experience_size):
        copies -= hero.experience[place] == card
    return copies


@kernel
def resample(state: Record, content: Record, seat: int) -> None:
    state.draw_size = 0
    for card in range(CARDS):
        for _ in range(unseen_copies(state, content, seat, card)):
            state.draw_pile[state.draw_size] = card
            state.draw_size += 1
    shuffle(state.chance, state.draw_pile, state.draw_size)
    for other in range(state.seats):
        hero = state.heroes[other]
        if other != seat:
            fill(hero.hand, 0)
            for _ in range(hero.hand_size):
                hero.hand[take_top(state)] += 1
            for place in range(hero.experience_size):
                hero.experience[place] = take_top(state)
