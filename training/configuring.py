"""Settings from a TOML file, flags or code, checked before anything is trained or written."""

import dataclasses
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from wartable.envs import UserError
from wartable.envs.core.content.schema import first_fault, split_commas
from wartable.envs.core.errors import unknown
from wartable.envs.core.scalars import plain
from wartable.envs.core.system.files import read_toml, without_format

from .settings import DEFAULT_MINUTES, Settings

FORMAT = 1
FIELDS: dict[str, Any] = {field.name: field for field in dataclasses.fields(Settings)}
BUDGETS = ("minutes", "steps")
MAX_LAYERS = 16


def read_settings(path: Path) -> dict[str, Any]:
    """Read settings from a TOML file. Keys may be spelt with hyphens, as the flags are."""
    data = without_format(path, "settings", read_toml(path), FORMAT)
    given = {key.replace("-", "_"): value for key, value in data.items()}
    try:
        return {name: _checked(name, value) for name, value in given.items()}
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


def overlaid(*layers: Mapping[str, Any]) -> dict[str, Any]:
    """Merge layers of settings, later over earlier. Setting `minutes` clears `steps`, and vice versa."""
    merged: dict[str, Any] = {}
    for layer in layers:
        if any(layer.get(budget) is not None for budget in BUDGETS):
            merged |= dict.fromkeys(BUDGETS)
        merged |= {name: _checked(name, value) for name, value in layer.items()}
    return merged


def make_settings(*layers: Mapping[str, Any]) -> Settings:
    settings = Settings(**overlaid(*layers))
    if settings.minutes is not None and settings.steps is not None:
        raise UserError("give minutes or steps, not both")
    if settings.sparring and settings.against:
        raise UserError("give sparring or against, not both: against replaces the league")
    names = ["scripted_share", "random_share", *["sparring_share"] * bool(settings.sparring)]
    shares = sum(getattr(settings, name) for name in names) + (settings.snapshot_share or 0)
    if shares > 1 + 1e-9:
        raise UserError(f"{', '.join(names)} and snapshot_share must add up to at most 1, not {shares:g}")
    if not 1 <= len(settings.hidden) <= MAX_LAYERS:
        raise UserError(f"setting hidden: must list 1 to {MAX_LAYERS} widths")
    if settings.minutes is None and settings.steps is None:
        return dataclasses.replace(settings, minutes=DEFAULT_MINUTES)
    return settings


def _checked(name: str, value: Any) -> Any:
    if name not in FIELDS:
        raise UserError(unknown("setting", name, FIELDS))
    field, value = FIELDS[name], plain(value)
    if name == "hidden":
        value = [value] if isinstance(value, int) else split_commas(value)
    try:
        value = TypeAdapter(field.type).validate_python(
            str(value) if isinstance(value, Path | bool) else value
        )
    except ValidationError as error:
        raise UserError(f"setting {name}: {first_fault(error)[1]}") from None
    low, high = field.metadata["low"], field.metadata["high"]
    for figure in value if isinstance(value, tuple) else [value]:
        if low is not None and figure is not None and not low <= figure <= high:
            raise UserError(f"setting {name}: must be from {low:,.15g} to {high:,.15g}, not {figure}")
    return value
