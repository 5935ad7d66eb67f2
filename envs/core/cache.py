"""Entry points: drivers compiled for one game, and kept on disk.

Numba's own cache misses edits to callees and constants in other files. So each entry point is
named by a fingerprint of all the code and constants that it can reach.
"""

import contextlib
import functools
import hashlib
import sys
import threading
from collections.abc import Iterator
from enum import EnumMeta
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
import platformdirs
from numba.core import config, event

from . import compiler, intrinsics
from .compiler import Kernel

_configuring = threading.Lock()


def cache_folder() -> Path:
    """Where compiled code is kept. It is safe to delete."""
    return Path(config.CACHE_DIR or platformdirs.user_cache_dir("wartable"))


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


def fingerprint(*values: Any) -> str:
    """A hash of kernels, of all that they call and read, and of how they are compiled."""
    digest = hashlib.sha256(
        b"".join(Path(str(each.__file__)).read_bytes() for each in (compiler, intrinsics))
    )
    for fact in _facts((values, config.BOUNDSCHECK, repr(config.OPT)), (), set()):
        digest.update(repr(fact).encode())
    return digest.hexdigest()[:20]


def _facts(value: Any, names: tuple[str, ...], seen: set[Any]) -> Iterator[Any]:
    """What compiled code freezes of `value`, when read by a function that uses these `names`."""
    value = getattr(value, "py_func", value)
    if isinstance(value, FunctionType):
        yield value.__module__, value.__qualname__
        if value not in seen:
            seen.add(value)
            names = _names(value.__code__)
            cells = [cell.cell_contents for cell in value.__closure__ or ()]
            read = [value.__globals__[name] for name in names if name in value.__globals__]
            yield from _facts((value.__code__, value.__defaults__, *cells, *read), names, seen)
    elif isinstance(value, CodeType):
        yield value.co_code, value.co_names
        yield from _facts(value.co_consts, names, seen)
    elif isinstance(value, ModuleType):
        yield value.__name__
        if (value, names) not in seen and value is not np:
            seen.add((value, names))
            yield from _facts(tuple(vars(value).get(name) for name in names), names, seen)
    elif isinstance(value, tuple):
        yield len(value), getattr(value, "_fields", ())
        for part in value:
            yield from _facts(part, names, seen)
    elif isinstance(value, EnumMeta):
        yield dict(value.__members__)
    elif isinstance(value, np.ndarray):
        yield value.dtype, value.shape, value.tobytes()
    elif repr(value) == object.__repr__(value):
        # A kernel cannot read it, but may share a name with it. Its repr is an address, new at each run.
        yield type(value)
    else:
        yield value


def _names(code: CodeType) -> tuple[str, ...]:
    inner = (name for each in code.co_consts if isinstance(each, CodeType) for name in _names(each))
    return (*code.co_names, *inner)
