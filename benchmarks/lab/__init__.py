"""The balance lab: what content does to a game, measured on paired deals."""

from .balancing import Balance, balance
from .building import BuiltDeck, improve_deck
from .comparing import Comparison, compare
from .tuning import Tuning, tune

__all__ = ["Balance", "BuiltDeck", "Comparison", "Tuning", "balance", "compare", "improve_deck", "tune"]
