"""A match of any length, summarised as it runs."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import polars as pl

from wartable.agents import AgentSpec
from wartable.envs import Game, make_game
from wartable.envs.core.system.output import Output

from ..studies import Progress, Study, conduct
from ..workers import WorkerPool
from .match import Match
from .replays import REPLAYS_SAVED, ReplayFolder
from .summary import Summary
from .writing import TABLES, RowsFile


def simulate(
    game: str | Game,
    agents: AgentSpec | Sequence[AgentSpec] = "scripted",
    games: int = 1000,
    seed: int | None = 0,
    workers: int = 1,
    usage: bool = False,
    out: str | Path | None = None,
    overwrite: bool = False,
    cluster: str | None = None,
    replays: str | Path | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Play games between agents, and return the summary that `wartable simulate --json` prints.

    Memory does not grow with `games`. After Ctrl-C it returns the summary so far, with `"complete"` false.

    - `out`: a CSV or Parquet file to write, with one row per game.
    - `replays`: a folder in which to save replays of the first 100 games.
    - `overwrite`: replace that file and those replays if they exist.

    The other parameters are as for `match`.
    """
    plan = Match.plan(make_game(game, **options), agents, games, seed, usage)
    return conduct(Simulation(plan, out, replays, overwrite), workers, cluster)


class Simulation(Study[dict[str, Any]]):
    """A match as a study. If it is stopped, its summary and file cover the finished shards."""

    def __init__(
        self,
        match: Match,
        out: str | Path | None = None,
        replays: str | Path | None = None,
        overwrite: bool = False,
    ) -> None:
        self.output = Output(overwrite)
        self.rows = None if out is None else RowsFile.at(self.output.file(out, TABLES))
        self.replays = None if replays is None else ReplayFolder(self.output, replays)
        self.match = replace(match, recorded=REPLAYS_SAVED) if self.replays else match

    def warm_up(self) -> None:
        self.match.warm_up()

    def run(self, pool: WorkerPool, progress: Progress) -> dict[str, Any]:
        summary = Summary(self.match)

        def take(rows: pl.DataFrame) -> None:
            summary.add(rows)
            if self.rows:
                self.rows.write(rows.drop("actions", strict=False))
            if self.replays:
                self.replays.save(self.match, rows)
            progress(summary.games / self.match.games)

        self.output.gather(self.match.shards(pool), take)
        if not summary.games:
            self.output.raise_failure()
        return summary.result()

    def saves(self) -> list[Callable[[dict[str, Any]], object]]:
        return [self._save]

    def _save(self, summary: dict[str, Any]) -> None:
        if self.rows:
            self.rows.finish()
