"""The interface that a deck-building game provides for `wartable deck` and `compare --swap`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from ..errors import UserError
from ..system.importing import load_object
from .game import Game

Cards = tuple[str, ...]
"""A deck as item ids, one per copy, in the order that they have before the shuffle."""


@dataclass(frozen=True)
class DeckList(ABC):
    """A fixed list of cards, with a game in which `side` plays it."""

    game: Game
    side: int
    name: str
    cards: Cards
    note: str = ""
    """Tells the user of any random part of the deck that was fixed to make this list."""

    starters: ClassVar[Sequence[str]]
    option: ClassVar[str]
    """The game's option that names a deck for each side."""

    @classmethod
    @abstractmethod
    def dealt(cls, game: Game, side: int) -> Iterator[Self]:
        """Each list that `side` may be dealt in `game`."""

    @abstractmethod
    def room(self, cards: Cards) -> dict[str, int]:
        """How many more copies of each item may be added to `cards`, which is part of a legal list."""

    @abstractmethod
    def holding(self, cards: Cards) -> Self:
        """A copy of this list with other cards. It must be fast, since a search tries thousands."""

    @abstractmethod
    def text(self) -> str:
        """The list as a file that the game reads."""


def deck_list_type(game: type[Game]) -> type[DeckList]:
    found: Any = game.deck_list
    if found is None:
        raise UserError(f"{game.title} has no decks that players build")
    return load_object(found) if isinstance(found, str) else found
