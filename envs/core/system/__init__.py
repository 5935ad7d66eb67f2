"""Files, signals and users' code. Nothing here knows about games."""
