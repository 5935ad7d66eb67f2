"""Matches, their statistics, and speed."""

from .matches import match

__all__ = ["match"]
