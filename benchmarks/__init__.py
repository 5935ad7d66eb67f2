"""Matches, the arena, their statistics, and speed."""

from .arenas import arena
from .exploitation import exploit
from .lab import balance, compare, improve_deck, tune
from .matches import match
from .rebuilding import replay_of
from .sequential import Sprt
from .simulation import simulate

__all__ = [
    "Sprt",
    "arena",
    "balance",
    "compare",
    "exploit",
    "improve_deck",
    "match",
    "replay_of",
    "simulate",
    "tune",
]
