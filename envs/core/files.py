"""Reading the files that users write, and writing files without ever leaving half of one."""

import contextlib
import json
import os
import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import chardet

from .errors import UserError

MAX_TEXT_BYTES = 1_000_000
MAX_NESTING = 16
_KEY = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(rf"^[ \t\[]*+(?:{_KEY}\.){{{MAX_NESTING}}}", re.MULTILINE)


def read_text(path: Path) -> str:
    """A user's text file, in whatever encoding their editor saved it."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_TEXT_BYTES + 1)
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    if len(data) > MAX_TEXT_BYTES:
        raise UserError(f"{path}: larger than the limit of {MAX_TEXT_BYTES:,} bytes")
    found = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=MAX_TEXT_BYTES)
    try:
        return data.decode(found["encoding"] or "")
    except (LookupError, UnicodeError):
        raise UserError(f"{path}: not a text file") from None


def read_toml(path: Path) -> dict[str, Any]:
    return _read_nested(path, "TOML", _parse_toml)


def read_json(path: Path) -> Any:
    return _read_nested(path, "JSON", json.loads)


def _parse_toml(text: str) -> dict[str, Any]:
    # Parsing a dotted key takes time and memory by the square of its length, so look first.
    if _LONG_KEY.search(text):
        raise RecursionError
    return tomllib.loads(text)


def _read_nested(path: Path, language: str, parse: Callable[[str], Any]) -> Any:
    text = read_text(path)
    try:
        too_deep = _nests_deeper(data := parse(text), MAX_NESTING)
    except ValueError as error:
        raise UserError(f"{path}: not valid {language}: {error}") from None
    except RecursionError:
        too_deep = True
    if too_deep:
        raise UserError(f"{path}: nested deeper than the limit of {MAX_NESTING} levels")
    return data


def _nests_deeper(value: Any, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    parts = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_nests_deeper(part, levels - 1) for part in parts)


def check_writable(path: Path, overwrite: bool, suffixes: Sequence[str] = ()) -> None:
    """Refuse a path that cannot take a result, before the work is done. Missing folders are made later."""
    if path.is_dir():
        raise UserError(f"{path} is a folder")
    if suffixes and path.suffix.lower() not in suffixes:
        raise UserError(f"{path}: the name must end in {' or '.join(suffixes)}")
    if path.exists() and path.stat().st_size and not overwrite:
        raise UserError(f"{path} already exists; choose another name, or pass --overwrite")
    folder = next(each for each in path.absolute().parents if each.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise UserError(f"{path}: {folder} is not a folder that can be written to")


def write_text(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as partial:
        partial.write_text(text, encoding="utf-8")


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which takes the place of `path` only if the block succeeds."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        yield partial
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
