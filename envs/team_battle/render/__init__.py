"""The game as people see it: views, names, text and pictures."""
