"""Content by dotted key, such as `heroes.sacred_warrior.life` or `skills.acid.effects.0.amount`."""

import contextlib
import copy
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any, Generic

from pydantic import ValidationError

from ..errors import ContentError
from ..scalars import plain
from .loading import ContentT
from .schema import dotted, first_fault, split_commas

EVERY = "*"
MAX_TEXT_LENGTH = 2000
Parts = tuple[str, ...]


class Keys(Generic[ContentT]):
    def __init__(self, content: ContentT) -> None:
        self.content = content
        self._tree = content.in_full()

    def matching(self, pattern: str) -> list[str]:
        """The keys that match `pattern`, in which `*` stands for any entry."""
        parts = tuple(part.strip() for part in pattern[:MAX_TEXT_LENGTH].split("."))
        if found := [".".join(each) for each in _matches(self._tree, parts)]:
            return found
        # People often leave out the table's name, so try the key within each table too.
        starts = [(), *((table,) for table in self._tree)]
        mended = [".".join(_mended(self._tree, (*start, *parts))) for start in starts]
        hint = (
            f"; did you mean {_nearest(pattern, mended)!r}?" if self._tree else ": this game has no content"
        )
        raise ContentError(f"unknown key {pattern[:80]!r}{hint}")

    def value(self, key: str) -> Any:
        node = self._tree
        for part in key.split("."):
            node = _children(node)[part]
        return node

    def figure(self, key: str) -> int:
        """The whole number at `key`. This includes a table that a file may abbreviate to one number."""
        value = self.value(key)
        if type(value) is int:
            return value
        if not (within := next(_figures(value, key), None)):
            raise ContentError(f"{key} is not a figure")
        with contextlib.suppress(ContentError):
            if self.changed({key: self.value(within)}).written() == self.content.written():
                return self.value(within)
        raise ContentError(f"{key} is not a figure; did you mean {within!r}?")

    def typed(self, key: str, text: str) -> Any:
        """Parse what a user typed for `key`: a TOML value, a comma-separated list, or bare words."""
        present = self.value(key)
        if len(text) > MAX_TEXT_LENGTH:
            raise ContentError(f"{key}: a value has at most {MAX_TEXT_LENGTH:,} characters")
        try:
            value = tomllib.loads(f"value = {text.lower() if isinstance(present, bool) else text}")["value"]
        except (ValueError, RecursionError):
            value = text
        if isinstance(present, list):
            return split_commas(value)
        return text if isinstance(present, str) and not isinstance(value, str) else value

    def changed(self, values: Mapping[str, Any]) -> ContentT:
        """The content with these keys set, checked as a file would be."""
        tree = self.content.written()
        for key, value in values.items():
            self._set(tree, key, plain(value))
        try:
            return type(self.content).model_validate(tree)
        except ValidationError as error:
            location, message = first_fault(error)
            raise ContentError(f"{dotted(location)}: {message}") from None

    def _set(self, node: Any, key: str, value: Any) -> None:
        *path, last = key.split(".")
        for depth, part in enumerate(path, start=1):
            if isinstance(node, dict) and part not in node:  # It stood at its default.
                default = self.value(".".join(path[:depth]))
                node[part] = {} if isinstance(default, dict) else copy.deepcopy(default)
            node = _children(node).get(part)
        if isinstance(node, dict):
            node[last] = value
        elif last in _children(node):
            node[int(last)] = value
        else:
            raise ContentError(f"{key}: another change has replaced the table or list that held it")


def _nearest(name: str, choices: Iterable[str]) -> str:
    return get_close_matches(name[:MAX_TEXT_LENGTH].casefold(), choices, n=1, cutoff=0)[0]


def _children(node: Any) -> Mapping[str, Any]:
    if isinstance(node, list):
        return {str(place): child for place, child in enumerate(node)}
    return node if isinstance(node, dict) else {}


def _matches(node: Any, parts: Parts) -> Iterator[Parts]:
    if not parts:
        yield ()
        return
    for name, child in _children(node).items():
        if parts[0] in (name, EVERY):
            yield from ((name, *rest) for rest in _matches(child, parts[1:]))


def _mended(node: Any, parts: Parts) -> Parts:
    """The valid key that is nearest to `parts`, part by part."""
    children = _children(node)
    if not (parts and children):
        return ()
    if isinstance(node, list) and not parts[0].isdecimal() and parts[0] != EVERY:
        parts = ("0", *parts)
    name = _nearest(parts[0], children)
    return (EVERY if parts[0] == EVERY else name, *_mended(children[name], parts[1:]))


def _figures(node: Any, key: str) -> Iterator[str]:
    if type(node) is int:
        yield key
    for name, child in _children(node).items():
        yield from _figures(child, f"{key}.{name}")
