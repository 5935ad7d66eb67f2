"""The table: playing and replaying, in the browser or the terminal."""
