"""Kernels as LLVM code that is not yet optimised or linked.

Making one is most of the cost of compiling, so each is kept on disk. A game's second entry point
then only links them, and an edit recompiles just the kernels that can reach it.
"""

import contextlib
import pickle
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from .cache_files import cache_folder, read_intact, write_if_possible


class Fragment(NamedTuple):
    name: str
    """The name of its function, which ends in a fingerprint."""
    return_type: Any
    bitcode: bytes
    callees: tuple[str, ...]


_loaded: dict[str, Fragment] = {}


def find(name: str) -> Fragment | None:
    """The fragment, if it and all that it calls are in memory or on disk."""
    if name not in _loaded and (data := read_intact(_path(name))):
        with contextlib.suppress(ImportError, AttributeError):  # It returns a class that has moved.
            fragment = pickle.loads(data)
            if all(map(find, fragment.callees)):
                _loaded[name] = fragment
    return _loaded.get(name)


def keep(fragment: Fragment, on_disk: bool) -> Fragment:
    _loaded[fragment.name] = fragment
    if on_disk:
        with contextlib.suppress(pickle.PicklingError, AttributeError):  # It returns a local class.
            write_if_possible(_path(fragment.name), pickle.dumps(fragment))
    return fragment


def reached_from(names: Iterable[str]) -> list[Fragment]:
    reached = list(dict.fromkeys(names))
    for name in reached:
        reached += [callee for callee in _loaded[name].callees if callee not in reached]
    return [_loaded[name] for name in reached]


def _path(name: str) -> Path:
    return cache_folder() / "kernels" / name
