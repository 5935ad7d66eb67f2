"""Matches, and the rows and replays that record their games."""
