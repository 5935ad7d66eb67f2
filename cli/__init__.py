"""The `wartable` command."""
