"""A match of any length, summarised as it runs."""

import contextlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from wartable.agents import AgentSpec
from wartable.envs import Game, make_game
from wartable.envs.core.interrupts import uninterrupted

from .crew import ALONE, Crew, hire
from .matches import Match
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
    **options: Any,
) -> dict[str, Any]:
    """Play a match and return its summary. `out` names a CSV or Parquet file for its rows."""
    plan = Match.plan(make_game(game, **options), agents, games, seed, usage)
    with hire(workers, cluster) as crew:
        return summarise(plan, crew, None if out is None else Path(out), overwrite)


def summarise(
    match: Match,
    crew: Crew = ALONE,
    out: Path | None = None,
    overwrite: bool = False,
    progress: Callable[[int], None] = lambda games: None,
) -> dict[str, Any]:
    """Ctrl-C ends it early: the summary and the file then hold the games so far, and "complete" is false."""
    summary = Summary(match)
    with contextlib.ExitStack() as stack:
        write = stack.enter_context(results_file(out, overwrite)) if out else None
        with contextlib.suppress(KeyboardInterrupt), contextlib.closing(match.shards(crew)) as shards:
            for rows in shards:
                with uninterrupted():
                    summary.add(rows)
                    if write:
                        write(rows)
                    progress(summary.games)
    return summary.result()
