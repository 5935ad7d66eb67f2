"""Matches, their statistics, and speed."""

from .matches import match
from .simulation import simulate

__all__ = ["match", "simulate"]
