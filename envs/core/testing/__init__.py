"""The tests that every game must pass, for the bundled games and for users' own."""
