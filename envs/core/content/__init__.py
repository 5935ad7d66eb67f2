"""Content: the cards, heroes and maps that a game reads from TOML files."""
