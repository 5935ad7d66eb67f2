"""Accepting NumPy's and torch's numbers wherever Python's are accepted."""

from collections.abc import Mapping
from typing import Any


def plain(value: Any) -> Any:
    """`value` with its scalars, arrays and tensors as Python's own numbers and lists, at any depth."""
    if hasattr(type(value), "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return {plain(key): plain(part) for key, part in value.items()}
    return type(value)(map(plain, value)) if type(value) in (list, tuple) else value
