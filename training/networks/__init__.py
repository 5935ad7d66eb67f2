"""The network that the trainer trains."""
