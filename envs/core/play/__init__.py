"""The ways to play a game: in batches, at a table, through PettingZoo, or from a replay."""
