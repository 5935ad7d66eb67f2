"""Entry points: drivers compiled for one game, and kept on disk."""

import contextlib
import functools
import pickle
import sys
import threading
from pathlib import Path
from types import FunctionType
from typing import Any, NamedTuple

import numba
from numba.core import caching, config, event, serialize

from . import compiler
from .cache_files import cache_folder, read_intact, write_if_possible
from .compiler import Kernel
from .fingerprints import fingerprint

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
            entry._cache = _CheckedCache(function)
        config.CACHE_DIR = users_folder
    return entry


_driver: Kernel
_constants: tuple[Any, ...]


def _enter(*args: Any) -> Any:
    """The body of every entry point. Each gets its own `_driver` and `_constants`."""
    return _driver(*(_constants + args))  # noqa: F821


class _CheckedCache(caching.FunctionCache):
    def __init__(self, function: Kernel) -> None:
        super().__init__(function)
        stem = Path(self.cache_path, self._impl.filename_base)
        self._cache_file = _CodeFiles(stem, self._impl.locator.get_source_stamp())

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with contextlib.suppress(OSError):  # Numba tries the folder again, which may have filled up since.
            super().save_overload(signature, compiled)


class _CodeFiles(NamedTuple):
    """One checksummed file per cache key, which is the argument types and the CPU's features.

    Numba's own cache numbers its files in an index. After a failed write or a race, that index can point to
    another key's code.
    """

    stem: Path
    source_stamp: bytes

    def load(self, key: Any) -> Any:
        data = read_intact(self._path(key))
        return pickle.loads(data) if data else None

    def save(self, key: Any, code: Any) -> None:
        write_if_possible(self._path(key), serialize.dumps(code))

    def _path(self, key: Any) -> Path:
        return Path(f"{self.stem}.{fingerprint(key, self.source_stamp)}.nbc")


class _Notice(event.Listener):
    def on_start(self, compiling: Any) -> None:
        if notice := getattr(compiling.data["dispatcher"], "notice", None):
            print(notice, file=sys.stderr, flush=True)

    def on_end(self, compiling: Any) -> None:
        pass


event.register("numba:compile", _Notice())
