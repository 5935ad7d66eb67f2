"""How fast the games and the trainer run, beside their peers."""
