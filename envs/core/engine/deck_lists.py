"""What a game whose players build decks offers to `wartable deck` and `compare --swap`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from ..errors import UserError
from ..system.importing import load_object
from .game import Game

Cards = tuple[str, ...]
"""An item's id for each copy, in the order in which they go into the shuffle."""


@dataclass(frozen=True)
class DeckList(ABC):
    """A fixed list of cards, with a game in which `side` plays it."""

    game: Game
    side: int
    name: str
    cards: Cards
    note: str = ""
    """What had to be settled to make a fixed list of the deck."""

    starters: ClassVar[Sequence[str]]
    option: ClassVar[str]
    """The game's option that names a deck for each side."""

    @classmethod
    @abstractmethod
    def dealt(cls, game: Game, side: int) -> Iterator[Self]:
        """Each list that `side` may be dealt in `game`."""

    @abstractmethod
    def room(self, cards: Cards) -> dict[str, int]:
        """How many more copies of each item may join `cards`, which are some of a legal list like this."""

    @abstractmethod
    def holding(self, cards: Cards) -> Self:
        """The same, with other cards. It must be quick, since a search tries thousands."""

    @abstractmethod
    def text(self) -> str:
        """The list as a file that the game reads."""


def deck_list_type(game: type[Game]) -> type[DeckList]:
    found: Any = game.deck_list
    if found is None:
        raise UserError(f"{game.title} has no decks that players build")
    return load_object(found) if isinstance(found, str) else found
