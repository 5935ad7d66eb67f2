"""Deck building, for `wartable deck` and `compare --swap`. Only a game with deck lists needs this."""

import copy
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

from schema import MAX_COPIES, Deck

from wartable.envs.core import Cards, DeckList


@dataclass(frozen=True)
class DuelList(DeckList):
    game: Any

    starters = ("knight", "mage")
    option = "decks"

    @classmethod
    def dealt(cls, game: Any, side: int) -> Iterator[Self]:
        deck = game.decks[side]
        yield cls(game, side, deck.name, tuple(sorted(Counter(deck.cards).elements())))

    def room(self, cards: Cards) -> dict[str, int]:
        spare = {card: MAX_COPIES - cards.count(card) for card in self.game.card_ids}
        return {card: copies for card, copies in spare.items() if copies}

    def holding(self, cards: Cards) -> Self:
        game = copy.copy(self.game)
        game.decks, game.packed = list(game.decks), game.packed.copy()
        game.decks[self.side] = Deck(name=self.name, cards=Counter(cards))
        game.packed["decks"]["titles"][0, self.side] = [game.card_ids.index(card) for card in cards]
        return replace(self, game=game, cards=cards)

    def text(self) -> str:
        return "[cards]\n" + "".join(f"{card} = {copies}\n" for card, copies in Counter(self.cards).items())
