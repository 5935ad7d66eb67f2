"""Finding an object that a user names as `package.module:object` or `file.py:object`."""

import contextlib
import hashlib
import importlib
import importlib.util
import io
import sys
from collections.abc import Iterator
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import cloudpickle

from .errors import UserError, describe_exception, unknown

_files: dict[str, Path] = {}  # by the name of the module that each was loaded as


def load_module(source: str) -> ModuleType:
    """Import a module by name, or a `.py` file by path. Either is run once."""
    try:
        return _load_file(Path(source).expanduser()) if source.endswith(".py") else _import(source)
    except UserError:
        raise
    except Exception as error:
        raise UserError(f"cannot load {source}: {describe_exception(error)}") from error


def load_object(reference: str) -> Any:
    source, _, name = reference.rpartition(":")
    found: Any = load_module(source)
    for part in name.split("."):
        if not hasattr(found, part):
            public = [each for each in dir(found) if not each.startswith("_")]
            raise UserError(f"{source}: {unknown('name', part, public)}")
        found = getattr(found, part)
    return found


def _import(name: str) -> ModuleType:
    if "" not in sys.path:
        sys.path.append("")  # An installed command does not look in the current folder by itself.
    return importlib.import_module(name)


def _load_file(path: Path) -> ModuleType:
    if not path.is_file():
        raise UserError(f"{path}: no such file")
    path = path.resolve()
    # Two files of one name, or one named like an installed module, must stay apart.
    name = f"{path.stem.replace('.', '_')}_{hashlib.sha256(bytes(path)).hexdigest()[:8]}"
    if name not in sys.modules:
        if str(path.parent) not in sys.path:
            sys.path.append(str(path.parent))  # It may import its neighbours, as a script can.
        spec = importlib.util.spec_from_file_location(name, path)
        assert spec and spec.loader
        sys.modules[name] = module = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
        _files[name] = path
    return sys.modules[name]


def pickled(value: Any) -> bytes:
    """A pickle for another process, which loads users' `.py` files from the same paths as this one did."""
    buffer = io.BytesIO()
    _Pickler(buffer).dump(value)
    return buffer.getvalue()


class _Pickler(cloudpickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, type | FunctionType) and value.__module__ in _files:
            module, name = value.__module__, value.__qualname__
            if vars(sys.modules[module]).get(name) is value:
                return load_object, (f"{_files[module]}:{name}",)
        return super().reducer_override(value)


class MissingExtraError(UserError, ImportError):
    """A feature whose optional dependencies are not installed."""


@contextlib.contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        install = f'in the wartable checkout, run: pip install ".[{extra}]"'
        raise MissingExtraError(
            f"this needs the {extra} extra ({error.name} is missing); {install}"
        ) from error
