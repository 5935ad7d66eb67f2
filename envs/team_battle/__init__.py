"""Team Battle: a card game for two teams of heroes, or for 2-6 players each on their own."""
