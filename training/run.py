"""A run's folder: its record, its checkpoint, and the rule that nothing in it is overwritten unasked."""

import contextlib
import dataclasses
import json
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import filelock

from wartable.agents.tensors import read_tensors, write_tensors
from wartable.envs import Game, UserError, game_from_data
from wartable.envs.core import Array
from wartable.envs.core.files import write_text
from wartable.envs.core.registry import game_type

KIND, FORMAT = "checkpoint", 1

AGENT = "agent.safetensors"
CHECKPOINT = "checkpoint.safetensors"
RECORD = "run.json"
CURVE = "curve.png"
LOGS = "tensorboard"
LOCK = ".lock"


@dataclass
class Record:
    """What a run is, and how far it has come."""

    env: str
    options: dict[str, Any]
    whole_game: dict[str, Any]
    """As `Game.to_data` gives it, so that the run resumes on the same game if a file changes or goes."""
    settings: dict[str, Any]
    used: dict[str, Any]
    """The warm start, shaping and opponents that the run really had."""
    steps: int = 0
    seconds: float = 0.0
    updates: int = 0
    evaluations: list[dict[str, Any]] = field(default_factory=list)
    finished: bool = False

    def game(self, name: str | None, options: Mapping[str, Any]) -> Game:
        """The run's game, which a `name` and `options` that are given again must agree with."""
        if name is not None and game_type(name).name != game_type(self.env).name:
            raise UserError(f"this run trains {self.env}, not {name}")
        game = game_from_data(self.whole_game)
        if options and game.varied(**options).to_data() != game.to_data():
            raise UserError(
                f"resuming cannot change the game's options or content; the run has {self.options}"
            )
        return game

    def summary(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            **{key: value for key, value in dataclasses.asdict(self).items() if key != "whole_game"},
        }


def check_unused(folder: Path, overwrite: bool) -> None:
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file; a run needs a folder")
    if folder.exists() and not overwrite and any(not each.name.startswith(".") for each in folder.iterdir()):
        ways = (
            "pass --resume to go on with it, or "
            if (folder / CHECKPOINT).exists()
            else "choose another, or pass "
        )
        raise UserError(f"{folder} is already in use; {ways}--overwrite to start again there")


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep a second process out of the folder. The system frees the lock even after a kill."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = filelock.FileLock(folder / LOCK).acquire(blocking=False)
    except filelock.Timeout:
        raise UserError(f"another process is training in {folder}") from None
    with lock:
        for name in (AGENT, CHECKPOINT, RECORD, CURVE):
            for half_written in folder.glob(f".{name}.*.partial"):
                half_written.unlink()
        yield


def clear(folder: Path) -> None:
    """Remove a run's own files, and nothing else."""
    for name in (CHECKPOINT, AGENT, RECORD, CURVE):
        (folder / name).unlink(missing_ok=True)
    shutil.rmtree(folder / LOGS, ignore_errors=True)


def save_checkpoint(folder: Path, record: Record, arrays: dict[str, Array]) -> None:
    """One file holds all that resuming needs. The record beside it is a copy, for people to read."""
    write_tensors(folder / CHECKPOINT, KIND, FORMAT, {"record": dataclasses.asdict(record)}, arrays)
    write_text(folder / RECORD, json.dumps(record.summary(), indent=2))


def check_resumable(folder: Path) -> None:
    if not (folder / CHECKPOINT).exists():
        raise UserError(f"{folder} holds no checkpoint to resume from; start the run without --resume")


def load_checkpoint(folder: Path) -> tuple[Record, dict[str, Array]]:
    header, arrays = read_tensors(folder / CHECKPOINT, KIND, FORMAT)
    return Record(**header["record"]), arrays
