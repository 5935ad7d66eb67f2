"""`wartable balance`."""

from pathlib import Path
from typing import Annotated

import typer

from . import common, lab
from .common import AsJson, Cluster, GameName, GameOptions, Seed, Workers


def balance(
    game: GameName,
    out: Annotated[
        Path | None,
        typer.Option(help="The report's .html file. Its tables go in a folder beside it, as CSV."),
    ] = None,
    games: Annotated[int, typer.Option(help="How many games to observe.")] = 10_000,
    pairs: Annotated[
        int | None,
        typer.Option(help="Games to play again with each item banned; by default a fifth. 0 skips this."),
    ] = None,
    agent: lab.Agent = "scripted",
    option: GameOptions = None,
    seed: Seed = 0,
    workers: Workers = None,
    cluster: Cluster = None,
    overwrite: lab.Overwrite = False,
    as_json: AsJson = False,
) -> None:
    """Report on a game's balance, and on what each item is worth."""
    from wartable.benchmarks.lab.balancing import BalanceStudy, check_report_path
    from wartable.envs import make_game

    def plan() -> BalanceStudy:
        if out:
            check_report_path(out, overwrite)
        return BalanceStudy.plan(make_game(game, **common.parse_pairs(option)), agent, games, pairs, seed)

    found = lab.conduct("The survey", plan, workers, cluster)
    if out:
        found.save(out, overwrite)
    if as_json:
        common.print_json(found.to_json())
    else:
        about = found.about
        print(f"{found.game.title}: {about['games']:,} games of {about['agent']}, seed {about['seed']}")
        lab.say(
            (f"{'!' if finding.concern else '-'} {finding.text}" for finding in found.findings),
            lab.warnings(found.warnings),
            [f"The report is in {out}" if out else "For the charts and tables, add --out report.html"],
        )
    if not found.about["complete"]:
        lab.stop("this covers the games so far")
