"""Frontline: a hex wargame with base building, for the US against Germany."""
