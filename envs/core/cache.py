"""Entry points: drivers compiled for one game, and kept on disk."""

import contextlib
import functools
import sys
import threading
from types import FunctionType
from typing import Any

import numba
from numba.core import config, event

from . import compiler
from .compiler import Kernel
from .fingerprints import fingerprint
from .fragments import cache_folder

_configuring = threading.Lock()


@functools.cache
def entry_point(title: str, driver: Kernel, *constants: Any) -> Kernel:
    """`driver` with its first arguments fixed: kernels or tuples of them, such as a game's rules.

    It compiles on the first call, or loads from disk, and runs without the GIL.
    """
    if config.DISABLE_JIT:
        return functools.partial(driver, *constants)
    name = f"{driver.__name__}_{fingerprint(driver, *constants)}"
    code = _enter.__code__.replace(co_name=name, co_qualname=name)
    function = FunctionType(code, {"__name__": __name__, "_driver": driver, "_constants": constants})
    entry = numba.njit(nogil=True, no_cfunc_wrapper=True, pipeline_class=compiler.WholeProgram)(function)
    entry.notice = f"Compiling {title} ({driver.__name__.replace('_', ' ')}); later runs reuse it..."
    with _configuring:
        users_folder, config.CACHE_DIR = config.CACHE_DIR, str(cache_folder())
        with contextlib.suppress(RuntimeError):  # Nowhere is writable, so every run compiles.
            entry.enable_caching()
        config.CACHE_DIR = users_folder
    return entry


_driver: Kernel
_constants: tuple[Any, ...]


def _enter(*args: Any) -> Any:
    """The body of every entry point. Each gets its own `_driver` and `_constants`."""
    return _driver(*(_constants + args))  # noqa: F821


class _Notice(event.Listener):
    def on_start(self, compiling: Any) -> None:
        if notice := getattr(compiling.data["dispatcher"], "notice", None):
            print(notice, file=sys.stderr, flush=True)

    def on_end(self, compiling: Any) -> None:
        pass


event.register("numba:compile", _Notice())
