"""Showing a game to people, in pictures and in words."""
