"""Trained networks as agents, and the files that hold their weights."""
