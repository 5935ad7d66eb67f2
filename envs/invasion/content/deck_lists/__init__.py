"""Reading the lists that players write: names, then lines, then which lines are the deck."""
