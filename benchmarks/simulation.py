"""A match of any length, summarised as it runs."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import polars as pl

from wartable.agents import AgentSpec
from wartable.envs import Game, make_game
from wartable.envs.core.interrupts import gather

from .crew import ALONE, Crew, hire
from .matches import Match
from .replays import REPLAYS_SAVED, check_replays_folder, save_replays
from .results import results_file
from .summary import Summary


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
    """Play a match and return its summary. `out` names a CSV or Parquet file for its rows."""
    plan = Match.plan(make_game(game, **options), agents, games, seed, usage)
    with hire(workers, cluster) as crew:
        paths = [None if each is None else Path(each) for each in (out, replays)]
        return summarise(plan, crew, paths[0], overwrite, replays=paths[1])


def summarise(
    match: Match,
    crew: Crew = ALONE,
    out: Path | None = None,
    overwrite: bool = False,
    progress: Callable[[int], None] = lambda games: None,
    replays: Path | None = None,
) -> dict[str, Any]:
    """Ctrl-C ends it early: the summary and the file then hold the games so far, and "complete" is false."""
    if replays:
        check_replays_folder(replays, overwrite)
        match = replace(match, recorded=REPLAYS_SAVED)
    summary = Summary(match)
    with contextlib.ExitStack() as stack:
        write = stack.enter_context(results_file(out, overwrite)) if out else None

        def take(played: pl.DataFrame) -> None:
            rows = save_replays(match, played, replays)
            summary.add(rows)
            if write:
                write(rows)
            progress(summary.games)

        gather(match.shards(crew), take)
    return summary.result()
