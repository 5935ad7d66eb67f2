"""Gymnasium and Stable-Baselines3 adapters, and the self-play trainer.

Names that need torch are imported on first use, so the rest of the package works without it.
"""

import importlib
from typing import TYPE_CHECKING, Any

from .settings import Settings

if TYPE_CHECKING:
    from .adapters.sb3 import make_vec_env
    from .starting import resume, train

__all__ = ["Settings", "make_vec_env", "resume", "train"]

_MODULES = {"make_vec_env": ".adapters.sb3", "resume": ".starting", "train": ".starting"}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from wartable.envs.core.system.importing import needing_extra

    with needing_extra("train"):
        return getattr(importlib.import_module(_MODULES[name], __name__), name)
