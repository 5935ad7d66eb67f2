"""Exporting a game's content, and checking what a user has made of it."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .errors import UserError
from .registry import game_type, make_game


def export_content(game: str, folder: str | Path) -> list[Path]:
    """Copy the game's content files into `folder`. No file there is overwritten."""
    bundled, target = game_type(game).content_folder, Path(folder).expanduser()
    if bundled is None:
        raise UserError(f"{game} has no content to export")
    copies = {source: target / source.name for source in sorted(bundled.glob("*.toml"))}
    for copy in copies.values():
        if copy.exists():
            raise UserError(f"{copy} already exists; export to another folder")
    target.mkdir(parents=True, exist_ok=True)
    for source, copy in copies.items():
        shutil.copyfile(source, copy)
    return list(copies.values())


def check_content(game: str, path: str | Path) -> list[str]:
    """How an edited copy or an overlay differs from the bundled content. A fault raises ContentError."""
    before, after = (make_game(game, content=each).content.model_dump(mode="json") for each in (None, path))
    return list(_changes(before, after, ""))


def _changes(before: dict[str, Any], after: dict[str, Any], prefix: str) -> Iterator[str]:
    for key, value in after.items():
        if key not in before:
            yield f"{prefix}{key}: new"
        elif isinstance(value, dict) and isinstance(before[key], dict):
            yield from _changes(before[key], value, f"{prefix}{key}.")
        elif value != before[key]:
            old, new = (json.dumps(each, ensure_ascii=False) for each in (before[key], value))
            yield f"{prefix}{key}: {old} -> {new}"
