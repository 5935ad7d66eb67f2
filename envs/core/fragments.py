"""Kernels as LLVM code that is not yet optimised or linked.

Making one is most of the cost of compiling, so each is kept on disk. A game's second entry point
then only links them, and an edit recompiles just the kernels that can reach it.
"""

import contextlib
import pickle
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs
from numba.core import config

from .errors import UserError
from .output import replacing


class Fragment(NamedTuple):
    name: str
    """Of its function. It ends in a fingerprint."""
    return_type: Any
    bitcode: bytes
    callees: tuple[str, ...]


_loaded: dict[str, Fragment] = {}


def cache_folder() -> Path:
    """Where compiled code is kept. It is safe to delete."""
    return Path(config.CACHE_DIR or platformdirs.user_cache_dir("wartable"))


def find(name: str) -> Fragment | None:
    """The fragment, if it and all that it calls are in memory or on disk."""
    if name not in _loaded:
        with contextlib.suppress(OSError, EOFError, pickle.UnpicklingError, ImportError, AttributeError):
            fragment = pickle.loads(_path(name).read_bytes())
            if all(map(find, fragment.callees)):
                _loaded[name] = fragment
    return _loaded.get(name)


def keep(fragment: Fragment, on_disk: bool) -> Fragment:
    _loaded[fragment.name] = fragment
    if on_disk:
        # If it cannot be written, the next process compiles it again.
        with contextlib.suppress(OSError, UserError, pickle.PicklingError, AttributeError):
            path = _path(fragment.name)
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as partial:
                partial.write_bytes(pickle.dumps(fragment))
    return fragment


def reached_from(names: Iterable[str]) -> list[Fragment]:
    reached = list(dict.fromkeys(names))
    for name in reached:
        reached += [callee for callee in _loaded[name].callees if callee not in reached]
    return [_loaded[name] for name in reached]


def _path(name: str) -> Path:
    return cache_folder() / "kernels" / name
