"""What a game is written with, and the loops that run its rules."""
