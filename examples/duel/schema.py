"""What the content files may say. A file that breaks these limits is refused, with the field's name."""

from typing import Annotated, Self

from pydantic import model_validator

from wartable.envs.core import Content, Entry, Name, Problem, Schema, between, unknown

MAX_CARDS = 16  # kinds of card; the observation and the actions have room for this many
MAX_COPIES = 4
DECK_SIZE = 16
MAX_FIGURE = 99

Figure = Annotated[int, between(0, MAX_FIGURE)]
Positive = Annotated[int, between(1, MAX_FIGURE)]


class Figures(Schema):
    life: Positive
    hand: Annotated[int, between(1, DECK_SIZE - 1)]
    energy: Positive


class Card(Entry):
    cost: Figure
    damage: Figure = 0
    armour: Figure = 0
    draw: Figure = 0


class Deck(Content):
    """One of the content's decks, or a file of its own."""

    name: Name = "Custom"
    cards: dict[str, Annotated[int, between(0, MAX_COPIES)]]

    @model_validator(mode="after")
    def _is_full(self) -> Self:
        if (size := sum(self.cards.values())) != DECK_SIZE:
            raise Problem(("cards",), f"a deck has {DECK_SIZE} cards, not {size}")
        return self


class DuelContent(Content):
    rules: Figures
    cards: dict[str, Card]
    decks: dict[str, Deck]

    @model_validator(mode="after")
    def _fits(self) -> Self:
        self.check_tables(cards=MAX_CARDS)
        for deck_id, deck in self.decks.items():
            for card in deck.cards:
                if card not in self.cards:
                    raise Problem(("decks", deck_id, "cards"), unknown("card", card, self.cards))
        return self
