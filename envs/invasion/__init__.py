"""Warhammer: Invasion, the Core Set: two capitals, three zones each, and the first to burn two wins."""
