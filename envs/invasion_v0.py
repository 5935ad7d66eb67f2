"""Warhammer: Invasion, version 0. The rules, options and encodings are in docs/games/invasion/index.md."""

from typing import Any

from .core import Environment, make_env
from .invasion.position import Card, Seat, position

__all__ = ["Card", "Seat", "env", "position", "raw_env"]


def env(render_mode: str | None = None, **options: Any) -> Environment:
    """Make Invasion's PettingZoo AEC environment. `options` are the game's options."""
    return make_env("invasion_v0", render_mode, **options)


raw_env = env  # It has no wrappers to leave off.
