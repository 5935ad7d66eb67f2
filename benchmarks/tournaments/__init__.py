"""The arena: round robins, ratings, sequential tests and exploitation."""
