"""An observation is declared once, as a `Layout`. Its offsets, space and docs table all derive from that."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import EnumMeta
from types import ModuleType
from typing import Any

import numpy as np
from gymnasium.spaces import Box

from ..errors import unknown

MAX_COUNT = 127
"""The largest value that an observation can hold, since it is int8. Clip larger counts to this."""


@dataclass(frozen=True)
class Field:
    """One part of an observation: `size` elements, each from 0 to `high`."""

    meaning: str
    size: int = 1
    high: int = 1


@dataclass(frozen=True)
class Group:
    """A part of an observation that repeats another layout, such as once for each seat.

    In `Layout(seats=Group(...))`, the inner fields are named `"seats.0.life"`, `"seats.1.life"` and so on.
    """

    meaning: str
    """What it holds, for the docs."""
    times: int
    """How many times `layout` is repeated."""
    layout: "Layout"
    """The fields of one repeat."""

    @property
    def size(self) -> int:
        """The total number of elements."""
        return self.times * self.layout.size


def flag(meaning: str) -> Field:
    """Declare an observation field of one element, 0 or 1. `meaning` describes it in the docs."""
    return Field(meaning)


def flags(meaning: str, size: int) -> Field:
    """Declare an observation field of `size` elements, each 0 or 1."""
    return Field(meaning, size)


def count(meaning: str, high: int = MAX_COUNT, size: int = 1) -> Field:
    """Declare an observation field of `size` counts, each from 0 to `high`."""
    return Field(meaning, size, high)


def one_hot(meaning: str, choices: int | EnumMeta) -> Field:
    """Declare an observation field in which at most one element is 1. `choices` is a size or an enum."""
    if isinstance(choices, int):
        return Field(f"{meaning} (one-hot)", choices)
    names = ", ".join(name.lower() for name in choices.__members__)
    return Field(f"{meaning} (one-hot: {names})", len(choices))


class Layout(Mapping[str, slice]):
    """The named fields of an observation, laid end to end.

    Declare one as `Layout(life=count("Own life"), hand=flags("Cards held", 10))`. Then
    `observation[layout["hand"]]` reads that field.
    """

    def __init__(self, **parts: Field | Group) -> None:
        self.parts = parts
        """The fields and groups, by name."""
        self.size = 0
        """The length of the observation."""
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
        """The largest value of each element."""

    @property
    def offsets(self) -> Any:
        """Where each part starts, as attributes that kernels read as constants: `offsets.hand`."""
        starts = ModuleType("offsets")
        vars(starts).update({name: self[name].start for name in self.parts})
        return starts

    def space(self) -> Box:
        """The observation's Gymnasium space, an int8 `Box`."""
        return Box(np.zeros_like(self.high), self.high, dtype=np.int8)

    def __getitem__(self, name: str) -> slice:
        if name not in self._slices:
            raise KeyError(unknown("field", name, self._slices))
        return self._slices[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._slices)

    def __len__(self) -> int:
        return len(self._slices)
