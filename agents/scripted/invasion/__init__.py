"""The scripted Invasion player. It prices every choice from the cards' figures and effects."""

from .choices import choose

__all__ = ["choose"]
