"""`wartable simulate`."""

import contextlib
import sys
import time
from pathlib import Path
from typing import Annotated, Any

import typer

from . import common
from .common import AsJson, Cluster, GameName, GameOptions, Replays, Seed, Workers


def simulate(
    game: GameName,
    games: Annotated[int, typer.Option(help="How many games to play.")] = 10_000,
    agents: Annotated[
        str,
        typer.Option(
            metavar="A,B",
            help="random, scripted, pretrained, ismcts:N, a weights file, or file.py:object.",
        ),
    ] = "scripted",
    option: GameOptions = None,
    seed: Seed = 0,
    workers: Workers = None,
    cluster: Cluster = None,
    out: Annotated[
        Path | None, typer.Option(help="Write one row a game to this .csv or .parquet file.")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace the --out file or replays if they exist.")
    ] = False,
    usage: Annotated[
        bool, typer.Option("--usage", help="In --out, count each side's use of each item.")
    ] = False,
    replays: Replays = None,
    as_json: AsJson = False,
) -> None:
    """Play many games and summarise them."""
    from wartable.benchmarks.matches import Match
    from wartable.benchmarks.results import check_results_path
    from wartable.benchmarks.simulation import summarise
    from wartable.envs import UserError, make_game

    if out:
        check_results_path(out, overwrite)
    elif usage:
        raise UserError("--usage adds columns to the --out file, so it needs --out")
    # What a user's agent prints must not mix with the result.
    with contextlib.redirect_stdout(sys.stderr):
        match = Match.plan(make_game(game, **common.parse_pairs(option)), agents, games, seed, usage)
        with common.compiling():
            match.warm_up()
        began = time.perf_counter()
        with (
            common.crew(workers, cluster) as crew,
            common.progress_bar(f"{games:,} games", games) as progress,
        ):
            result = summarise(match, crew, out, overwrite, progress, replays)
    if as_json:
        common.print_json(result)
    else:
        _print_summary(match.game.title, result)
    stopped = "" if result["complete"] else f"Stopped before all {games:,} were played. "
    saved = f"; the rows are in {out}" if out else ""
    print(
        f"{stopped}{result['games']:,} games in {time.perf_counter() - began:.1f} s{saved}.", file=sys.stderr
    )
    if stopped:
        raise typer.Exit(common.INTERRUPTED)


def _print_summary(title: str, result: dict[str, Any]) -> None:
    console, games = common.console(), result["games"]
    common.print_heading(f"{title}: {games:,} games", result)
    if not games:
        return
    agents = common.table("Agent", "Wins", "Win rate", "95% interval", "Mean return")
    by_agent = (result[key] for key in ("agents", "wins", "win_rates", "mean_returns"))
    for label, wins, rate, mean in zip(*by_agent, strict=True):
        agents.add_row(label, f"{wins:,}", *common.rate(rate), common.mean(mean))
    endings = common.table("Ending", "Games", "Share")
    for ending, count in result["endings"].items():
        endings.add_row(ending.replace("_", " "), f"{count:,}", f"{count / games:.1%}")
    lineups = common.table("Line-up", "Decided games", "Win rate", "95% interval")
    for key, rate in sorted(result["lineups"].items(), key=lambda pair: -pair[1]["value"]):
        lineups.add_row(key, f"{rate['trials']:,}", *common.rate(rate))
    for table in (agents, endings, lineups):
        if table.row_count:
            console.print("", table)
    turns = result["turns"]
    print(
        f"\nLength: {turns['mean']:.1f} turns on average; 90% of games take {turns['p5']} to {turns['p95']}."
    )
    print(f"Decisions: {result['decisions'] / games:.1f} a game.")
    if result["draws"]:
        print(f"Draws: {result['draws']:,}.")
    if first := result["first_player"]:
        rate, interval = common.rate(first)
        even = result["fair_share"]
        print(f"First player's side: wins {rate} ({interval}) of decided games; even is {even:.1%}.")
