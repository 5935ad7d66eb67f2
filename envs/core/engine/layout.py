"""An observation is declared once. Its offsets, its space and its table in the docs follow."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import EnumMeta
from types import ModuleType
from typing import Any

import numpy as np
from gymnasium.spaces import Box

from ..errors import unknown

MAX_COUNT = 127  # Observations are int8: a count that can be larger is clipped to this.


@dataclass(frozen=True)
class Field:
    """`size` elements, each from 0 to `high`."""

    meaning: str
    size: int = 1
    high: int = 1


@dataclass(frozen=True)
class Group:
    """Another layout, `times` over. Its fields are named `group.0.field`, `group.1.field` and so on."""

    meaning: str
    times: int
    layout: "Layout"

    @property
    def size(self) -> int:
        return self.times * self.layout.size


def flag(meaning: str) -> Field:
    return Field(meaning)


def flags(meaning: str, size: int) -> Field:
    return Field(meaning, size)


def count(meaning: str, high: int = MAX_COUNT, size: int = 1) -> Field:
    return Field(meaning, size, high)


def one_hot(meaning: str, choices: int | EnumMeta) -> Field:
    """At most one element is set."""
    if isinstance(choices, int):
        return Field(f"{meaning} (one-hot)", choices)
    names = ", ".join(name.lower() for name in choices.__members__)
    return Field(f"{meaning} (one-hot: {names})", len(choices))


class Layout(Mapping[str, slice]):
    """Named fields, laid end to end. `layout["hand"]` is that field's slice of an observation."""

    def __init__(self, **parts: Field | Group) -> None:
        self.parts = parts
        self.size = 0
        self._slices: dict[str, slice] = {}
        highs: list[int] = []
        for name, part in parts.items():
            self._slices[name] = slice(self.size, self.size + part.size)
            if isinstance(part, Field):
                highs += [part.high] * part.size
            else:
                for index in range(part.times):
                    for inner, span in part.layout.items():
                        start = len(highs) + span.start
                        self._slices[f"{name}.{index}.{inner}"] = slice(start, len(highs) + span.stop)
                    highs += part.layout.high.tolist()
            self.size += part.size
        self.high: np.ndarray[Any, np.dtype[np.int8]] = np.array(highs, np.int8)

    @property
    def offsets(self) -> Any:
        """Where each part starts, as attributes. Kernels read a module's as plain constants."""
        starts = ModuleType("offsets")
        vars(starts).update({name: self[name].start for name in self.parts})
        return starts

    def space(self) -> Box:
        return Box(np.zeros_like(self.high), self.high, dtype=np.int8)

    def __getitem__(self, name: str) -> slice:
        if name not in self._slices:
            raise KeyError(unknown("field", name, self._slices))
        return self._slices[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._slices)

    def __len__(self) -> int:
        return len(self._slices)
