"""`wartable balance`: a survey of ordinary games, and what banning each item changes."""
