"""Frontline, version 0. The rules, options and encodings are in docs/games/frontline/index.md."""

from typing import Any

from .core import Environment, make_env
from .frontline.position import Facility, Piece, position

__all__ = ["Facility", "Piece", "env", "position", "raw_env"]


def env(render_mode: str | None = None, **options: Any) -> Environment:
    """Make Frontline's PettingZoo AEC environment. `options` are the game's options."""
    return make_env("frontline_v0", render_mode, **options)


raw_env = env  # It has no wrappers to leave off.
