"""Starting a training run in its folder, or resuming one."""

import contextlib
import dataclasses
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import torch

from wartable.envs import Game, UserError, make_game
from wartable.envs.core.system.interrupts import interruptible
from wartable.envs.core.system.machine import cores
from wartable.envs.core.system.output import Output

from . import run
from .configuring import BUDGETS, make_settings
from .settings import Settings
from .trainer import Caller, Progress, Trainer

MOST_DEFAULT_THREADS = 8  # The matrices are too small for more.
CHANGEABLE_ON_RESUME = (*BUDGETS, "device", "threads", "checkpoint_seconds")


def train(
    game: str | Game,
    out: str | Path,
    settings: Settings | None = None,
    *,
    overwrite: bool = False,
    progress: Progress | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Train an agent by masked PPO self-play, and return the run's record.

    The weights are saved as `agent.safetensors` in the folder `out`, and the record as `run.json`. Ctrl-C
    saves a checkpoint and returns early, with `record["finished"]` false.

    - `overwrite`: replace a run that is already in `out`.
    - `progress`: called after each update, with the fraction of the run that is done and the record so far.
    - `options`: the game's options, such as `mode="3v3"`.
    """
    return begin(make_game(game, **options), out, settings or Settings(), overwrite, Caller(progress))


def resume(
    out: str | Path,
    game: str | None = None,
    *,
    options: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
    **changes: Any,
) -> dict[str, Any]:
    """Continue the training run in the folder `out` from its last checkpoint, and return its record.

    `changes` may set a new total of `minutes` or `steps`, and a new `device`, `threads` or
    `checkpoint_seconds`. Other settings, the `game` and its `options` may be given again, but must be
    unchanged. `progress` is as for `train`.
    """
    return go_on(out, game, options or {}, changes, Caller(progress))


def begin(game: Game, out: str | Path, settings: Settings, overwrite: bool, caller: Caller) -> dict[str, Any]:
    checked, output = make_settings(dataclasses.asdict(settings)), Output(overwrite)
    folder = output.folder(out, lambda folder: run.check_unused(folder, overwrite))
    with torch_threads(checked):
        trainer = Trainer.begin(game, checked, caller)
        with output:
            run.clear(folder, whole=True)
            return trainer.finish(folder, output)


def go_on(
    out: str | Path,
    game: str | Game | None,
    options: Mapping[str, Any],
    changes: Mapping[str, Any],
    caller: Caller,
) -> dict[str, Any]:
    output = Output()
    folder = output.folder(out, run.check_resumable)
    with output:
        record, arrays = run.load_checkpoint(folder)
        before, settings = make_settings(record.settings), make_settings(record.settings, changes)
        for name in changes.keys() - set(CHANGEABLE_ON_RESUME):
            if getattr(before, name) != getattr(settings, name):
                raise UserError(
                    f"this run has {name} = {getattr(before, name)}, which resuming cannot change"
                )
        record.settings = dataclasses.asdict(settings)
        with torch_threads(settings):
            with interruptible():
                trainer = Trainer.restored(record.game(game, options), record, arrays, caller)
            run.clear(folder, whole=False)
            return trainer.finish(folder, output)


@contextlib.contextmanager
def torch_threads(settings: Settings) -> Iterator[None]:
    before = torch.get_num_threads()
    torch.set_num_threads(settings.threads or min(cores(), MOST_DEFAULT_THREADS))
    try:
        yield
    finally:
        torch.set_num_threads(before)
