"""A tournament's folder. Each finished shard is kept there, so that a run which stops can go on."""

import contextlib
import json
import shutil
from collections.abc import Generator, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from wartable.envs import UserError
from wartable.envs.core.files import read_json, replacing, write_text

from .crew import Crew
from .matches import Match, Shard, play_matches, shards_of

FORMAT = 1
PLAN, SHARDS = "plan.json", "shards"
REPORT, HEAT_MAP, ROWS = "report.json", "payoffs.png", "games"


class Journal:
    def __init__(self, folder: Path, identity: dict[str, Any], overwrite: bool) -> None:
        """Check that the folder is unused or holds this same run. Nothing is written yet."""
        self.folder, self._overwrite = folder, overwrite
        self._plan = {"format": FORMAT, **identity}
        self.resuming = (folder / PLAN).exists() and not overwrite
        if folder.exists() and not folder.is_dir():
            raise UserError(f"{folder} is a file; name a folder, or a .csv or .parquet file")
        if self.resuming:
            self._check_same_run()
        elif not overwrite and any(folder.glob("[!.]*")):
            raise UserError(f"{folder} is already in use; choose another, or pass --overwrite")

    def open(self) -> None:
        if self._overwrite:
            shutil.rmtree(self.folder / SHARDS, ignore_errors=True)
            for name in (REPORT, HEAT_MAP, f"{ROWS}.csv", f"{ROWS}.parquet"):
                (self.folder / name).unlink(missing_ok=True)
        for left_by_a_kill in self.folder.glob(f".{ROWS}.*.partial*"):
            shutil.rmtree(left_by_a_kill) if left_by_a_kill.is_dir() else left_by_a_kill.unlink()
        self.write(PLAN, self._plan)
        (self.folder / SHARDS).mkdir(exist_ok=True)

    def write(self, name: str, data: dict[str, Any]) -> None:
        write_text(self.folder / name, json.dumps(data, indent=2))

    def play(self, matches: Sequence[Match], crew: Crew) -> Generator[tuple[int, pl.DataFrame], None, None]:
        """As `play_matches`, but shards that are kept are read, and the others are kept as they arrive."""
        with contextlib.closing(play_matches(matches, crew, self._to_play)) as played:
            for shard in shards_of(matches):
                if self._to_play(shard):
                    rows = next(played)[1]
                    self._keep(shard, rows)
                else:
                    rows = self._read(shard)
                yield shard.place, rows

    def _to_play(self, shard: Shard) -> bool:
        return shard.start < shard.match.recorded or not self._path(shard).exists()

    def _path(self, shard: Shard) -> Path:
        stop = min(shard.start + shard.match.shard_games, shard.match.games)
        return self.folder / SHARDS / f"{shard.place}-{shard.start}-{stop}.parquet"

    def _keep(self, shard: Shard, rows: pl.DataFrame) -> None:
        with replacing(self._path(shard)) as partial:
            rows.drop("actions", strict=False).write_parquet(partial)

    def _read(self, shard: Shard) -> pl.DataFrame:
        try:
            return pl.read_parquet(self._path(shard), glob=False)
        except pl.exceptions.PolarsError:
            raise UserError(
                f"{self._path(shard)} is damaged; delete it, and its games are played again"
            ) from None

    def _check_same_run(self) -> None:
        kept = read_json(self.folder / PLAN)
        if not isinstance(kept, dict):
            raise UserError(f"{self.folder / PLAN} is damaged; pass --overwrite to start again")
        if changed := [key for key, value in self._plan.items() if kept.get(key) != value]:
            raise UserError(
                f"{self.folder} holds a run that differs in its {changed[0]}; "
                "choose another folder, or pass --overwrite to start again"
            )
