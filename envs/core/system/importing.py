"""Finding an object that a user names as `package.module:object` or `file.py:object`."""

import contextlib
import importlib
import io
import sys
from collections.abc import Iterator
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

import cloudpickle

from ..errors import UserError, describe_exception, unknown
from .user_code import Source, located


class _Loaded(NamedTuple):
    source: Source
    module: ModuleType


_shared: dict[str, _Loaded] = {}
"""The users' games, by the file or module that each was named by."""


def load_source(source: Source, name: str) -> ModuleType:
    """Load the source. Any failure becomes one `UserError`, which quotes the `name` that the user gave."""
    try:
        return source.load()
    except UserError:
        raise
    except (Exception, SystemExit) as error:
        raise UserError(f"cannot load {name}: {describe_exception(error)}") from error


def load_module(name: str) -> ModuleType:
    """A game's module or `.py` file. It is run again only if one of its files has changed."""
    key = located(name)
    earlier = _shared.get(key)
    if earlier is None or earlier.source.has_changed():
        source = Source(key, key, is_agent=False)
        module = load_source(source, name)
        # A game runs outside `Source.running`, so its modules stay importable.
        replaced = earlier.source.modules if earlier else {}
        for each, own in source.modules.items():
            if sys.modules.get(each) in (None, replaced.get(each)):
                sys.modules[each] = own
        if str(source.folder) not in sys.path:
            sys.path.append(str(source.folder))
        _shared[key] = _Loaded(source, module)
    return _shared[key].module


def load_object(reference: str) -> Any:
    """Import the object named `"module:name"`. Games name their parts this way to load them lazily."""
    name, _, path = reference.rpartition(":")
    return find_in(load_module(name) if name.endswith(".py") else importlib.import_module(name), name, path)


def find_in(module: ModuleType, name: str, path: str) -> Any:
    found: Any = module
    for part in path.split("."):
        if not hasattr(found, part):
            public = [each for each in dir(found) if not each.startswith("_")]
            raise UserError(f"{name}: {unknown('name', part, public)}")
        found = getattr(found, part)
    return found


def pickled(value: Any) -> bytes:
    """A pickle for another process, which loads users' games from the same paths as this one did."""
    buffer = io.BytesIO()
    _Pickler(buffer).dump(value)
    return buffer.getvalue()


class _Pickler(cloudpickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        for key, (source, _) in _shared.items() if isinstance(value, type | FunctionType) else ():
            module, name = value.__module__, value.__qualname__
            if getattr(source.modules.get(module), name, None) is value:
                return _part_of_game, (key, source.identity.digest, module, name)
        return super().reducer_override(value)


def _part_of_game(key: str, digest: str, module: str, name: str) -> Any:
    load_module(key)
    source = _shared[key].source
    if source.identity.digest != digest:
        raise UserError(f"{key} has changed during the run, or differs where it was loaded again")
    return getattr(source.modules[module], name)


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
