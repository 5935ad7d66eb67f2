"""Identities: hashes that tell agents and games apart, whatever their names and file paths."""

import dis
import hashlib
import json
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, cast

import numpy as np

from ..errors import UserError

MOST_PARTS = 5_000_000  # A value with more parts than this is not hashed.
_LIBRARY_FOLDERS = {"site-packages", "dist-packages"}
_PACKAGES = ("agents", "benchmarks", "cli", "envs", "training")


def digest_of(data: Any) -> str:
    """Hash JSON-ready data. The hash starts with letters, so that no spreadsheet reads it as a number."""
    return "id" + hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:14]


def file_digest(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:16]
    except OSError:
        return None


@dataclass
class Identity:
    """An agent: what it is, and each of the user's files that it has read so far."""

    what: str | None
    """None if it cannot be identified."""
    folder: Path = field(default_factory=Path.cwd)
    files: dict[str, str | None] = field(default_factory=dict)
    """Each file's hash, by path from `folder`. None for a file that the agent writes, such as a cache."""

    @property
    def digest(self) -> str | None:
        read = {name: each for name, each in self.files.copy().items() if each}
        return self.what and digest_of([self.what, read])

    def to_data(self) -> dict[str, Any]:
        return {"what": self.what, "files": self.files.copy()}

    def absorb(self, other: "Identity", label: str) -> None:
        """Add the files that another instance of this agent has read. Raises if any has changed."""
        theirs = other.files.copy()
        changed = [name for name, each in theirs.items() if each and self.files.get(name) not in (None, each)]
        if changed:
            raise UserError(f"agent {label} has changed during the run: {self.folder / changed[0]} differs")
        if other.what != self.what:  # It holds something that is new at each loading, such as a random seed.
            self.what = None
        self.files |= {name: each and self.files.get(name, each) for name, each in theirs.items()}

    def resume(self, kept: Mapping[str, Any]) -> str | None:
        """Continue from a stored identity. Returns None if it is the same agent, or else how it differs."""
        files = kept["files"]
        if None in (self.what, kept["what"]):
            return "it holds something that cannot be identified; name it as file.py:object"
        for name, digest in files.items():
            if digest and file_digest(self.folder / name) != digest:
                return f"{name} has changed"
        if kept["what"] != self.what:
            return "it is another agent, or plays differently in this version"
        if new := [name for name, digest in self.files.items() if digest and name not in files]:
            return f"it now reads {new[0]}"
        self.files |= files
        return None


@cache
def _library_roots() -> list[Path]:
    ours = [Path(__file__).resolve().parents[3] / package for package in _PACKAGES]
    return [Path(sysconfig.get_path(name)).resolve() for name in ("stdlib", "platstdlib")] + ours


def is_library_file(path: Path) -> bool:
    """Whether it belongs to Python, to an installed package or to wartable, and so is not the user's own."""
    return not _LIBRARY_FOLDERS.isdisjoint(path.parts) or any(
        map(path.resolve().is_relative_to, _library_roots())
    )


def is_library(module: ModuleType | None) -> bool:
    if module is None or module.__name__ == "__main__":
        return False
    if module.__name__.partition(".")[0] in (*sys.stdlib_module_names, "wartable"):
        return True
    places = [vars(module).get("__file__"), *vars(module).get("__path__", ())]
    return any(is_library_file(Path(place)) for place in places if place)


def value_digest(value: Any, package: str | None = None) -> str | None:
    """Hash the user's code and data that `value` holds in memory. None if some of it cannot be read.

    The code of `package` counts as the user's, even if it is installed.
    """
    walk = _Walk(package)
    try:
        walk.add(value)
    except Exception:
        return None
    return walk.digest.hexdigest()[:16]


class _Walk:
    """Hashes a value by walking it as pickle does, with the same result in every process.

    A library's functions and classes are hashed by name only.
    """

    def __init__(self, package: str | None) -> None:
        self.digest, self._package = hashlib.sha256(), package
        self._seen: dict[int, tuple[int, Any]] = {}  # It holds each value, so that no id is used twice.
        self._libraries: dict[str, bool] = {}
        self._parts = 0

    def add(self, value: Any) -> None:
        self._parts += 1
        if self._parts > MOST_PARTS:
            raise OverflowError
        if value is None or type(value) in (bool, int, float, complex, str, bytes):
            self.digest.update(repr(value).encode(errors="replace"))
        elif id(value) in self._seen:
            self.add(self._seen[id(value)][0])
        else:
            if not isinstance(value, tuple | frozenset):  # Python shares these as it sees fit.
                self._seen[id(value)] = len(self._seen), value
            self.digest.update(b"(")
            for part in self._parts_of(getattr(value, "py_func", value)):
                self.add(part)
            self.digest.update(b")")

    def _parts_of(self, value: Any) -> Iterator[Any]:
        if type(value) in (tuple, list):
            yield from value
        elif type(value) is dict:
            yield from value.items()
        elif type(value) in (set, frozenset):
            yield from sorted(value, key=repr)
        elif isinstance(value, np.ndarray) and not value.dtype.hasobject:
            yield from (str(value.dtype), value.shape, hashlib.sha256(value.tobytes()).digest())
        elif isinstance(value, getattr(sys.modules.get("torch"), "Tensor", ())):
            yield cast(Any, value).detach().cpu().double().numpy()
        elif isinstance(value, CodeType):
            yield from (value.co_code, value.co_consts, value.co_names)
        elif isinstance(value, ModuleType):
            yield value.__name__ if is_library(value) else _own(vars(value))
        elif isinstance(value, type | FunctionType):
            yield from self._definition(value)
        elif isinstance(value, staticmethod | classmethod | property | cached_property):
            yield from (getattr(value, name, None) for name in ("__func__", "fget", "func"))
        elif isinstance(reduced := value.__reduce_ex__(4), str):
            yield from (reduced, getattr(value, "__wrapped__", None))
        else:
            yield from (list(part) if isinstance(part, Iterator) else part for part in reduced)

    def _definition(self, value: Any) -> Iterator[Any]:
        module = str(value.__module__)
        if module not in self._libraries:
            is_own = module.partition(".")[0] == self._package
            self._libraries[module] = not is_own and is_library(sys.modules.get(module))
        if isinstance(value, FunctionType):
            yield [cell.cell_contents for cell in value.__closure__ or ()]
        if self._libraries[module]:
            yield value.__qualname__
        elif isinstance(value, type):
            yield from (value.__bases__, _own(vars(value)))
        else:
            loads = _globals_read(value.__code__)
            read = {name: value.__globals__[name] for name in loads if name in value.__globals__}
            yield from (value.__code__, value.__defaults__, value.__kwdefaults__, read, _own(vars(value)))


def _globals_read(code: CodeType) -> list[str]:
    inner = [name for each in code.co_consts if isinstance(each, CodeType) for name in _globals_read(each)]
    return [each.argval for each in dis.get_instructions(code) if each.opname == "LOAD_GLOBAL"] + inner


def _own(namespace: Mapping[str, Any]) -> dict[str, Any]:
    """A namespace without Python's and Numba's bookkeeping, which differs between processes."""
    return {
        name: value
        for name, value in namespace.items()
        if isinstance(value, FunctionType) or not name.startswith(("__", "_abc_", "_numba_"))
    }
