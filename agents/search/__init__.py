"""Agents that look ahead in resampled copies of a game."""
