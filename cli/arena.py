"""`wartable arena`."""

import contextlib
import sys
import time
from pathlib import Path
from typing import Annotated, Any

import typer

from . import common, standings
from .common import AsJson, Cluster, GameName, GameOptions, Replays, Seed, Workers


def arena(
    game: GameName,
    agents: Annotated[
        str | None,
        typer.Option(
            metavar="A,B,C",
            help="Such as scripted, ismcts:1000, a weights file or file.py:object. "
            "Give a method's training seeds one label: ppo=a.safetensors,ppo=b.safetensors.",
        ),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(help="For each pair: 400; with --sprt at most 100,000; with --exploit 2,000."),
    ] = None,
    ladder: Annotated[
        bool, typer.Option("--ladder", help="Add random, scripted, pretrained, ismcts:100 and ismcts:1000.")
    ] = False,
    anchor: Annotated[
        str | None,
        typer.Option(metavar="AGENT", help="Who is rated 0: scripted, else random, else the last."),
    ] = None,
    sprt: Annotated[
        bool,
        typer.Option("--sprt", help="Stop as soon as it is clear whether the first of two agents is better."),
    ] = False,
    elo0: Annotated[float | None, typer.Option(help="For --sprt: the lead that means no better; 0.")] = None,
    elo1: Annotated[float | None, typer.Option(help="For --sprt: the lead worth finding; 20.")] = None,
    alpha: Annotated[float | None, typer.Option(help="For --sprt: the rate of false alarms; 0.05.")] = None,
    beta: Annotated[float | None, typer.Option(help="For --sprt: the rate of missed leads; 0.05.")] = None,
    exploit: Annotated[
        str | None, typer.Option(metavar="AGENT", help="Instead, train a best response to this agent.")
    ] = None,
    minutes: Annotated[float | None, typer.Option(help="For --exploit: train for this long; 10.")] = None,
    steps: Annotated[int | None, typer.Option(help="For --exploit: or for this many decisions.")] = None,
    config: Annotated[
        Path | None, typer.Option(help="For --exploit: a TOML file of training settings.")
    ] = None,
    move_seconds: Annotated[
        float | None, typer.Option(help="The time that your own agent has for one call; 30.")
    ] = None,
    on_error: Annotated[
        str | None,
        typer.Option(
            metavar="forfeit|random|raise", help="When your agent raises, hangs, exits or plays illegally."
        ),
    ] = None,
    option: GameOptions = None,
    seed: Seed = 0,
    workers: Workers = None,
    cluster: Cluster = None,
    out: Annotated[
        Path | None,
        typer.Option(help="A folder for all results, in which a run resumes; or a .csv or .parquet file."),
    ] = None,
    rows_as: Annotated[
        str | None, typer.Option(metavar="parquet|csv", help="The kind of table in the --out folder.")
    ] = None,
    heat_map: Annotated[
        Path | None, typer.Option(help="Draw the payoff matrix in this .png, .svg or .pdf.")
    ] = None,
    replays: Replays = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Start again in used files or folders.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Rate agents in a round robin, with intervals."""
    from wartable.benchmarks.arenas import Arena, Files
    from wartable.benchmarks.sequential import Sprt
    from wartable.benchmarks.tournament import Tournament
    from wartable.envs import make_game

    test = _given(elo0=elo0, elo1=elo1, alpha=alpha, beta=beta)
    budget = _given(minutes=minutes, steps=steps)
    conditions = _given(anchor=anchor, on_error=on_error, move_seconds=move_seconds)
    if not sprt:
        _refuse(test, "needs --sprt")
    began = time.perf_counter()
    # What a user's agent prints must not mix with the result.
    with contextlib.redirect_stdout(sys.stderr):
        fixed = make_game(game, **common.parse_pairs(option))
        if exploit:
            others = _given(
                agents=agents, ladder=ladder, sprt=sprt, rows_as=rows_as, heat_map=heat_map, replays=replays
            )
            _refuse(others | conditions, "does not go with --exploit")
            given = _given(games=games, cluster=cluster, out=out, overwrite=overwrite)
            report = _exploit(fixed, exploit, config, {**budget, "seed": seed}, workers, given)
        else:
            _refuse(budget | _given(config=config), "needs --exploit")
            tournament = Tournament.plan(
                fixed,
                agents or (),
                games,
                seed,
                ladder=ladder,
                sprt=Sprt(**test) if sprt else None,
                **conditions,
            )
            files = Files(tournament, out, rows_as or "parquet", heat_map, replays, overwrite)
            with contextlib.closing(Arena(tournament, files)) as run:
                with common.compiling():
                    run.warm_up()
                total = tournament.games * len(tournament.pairs)
                with (
                    common.crew(workers, cluster) as crew,
                    common.progress_bar(f"{total:,} games", total) as bar,
                ):
                    report = run.play(crew, bar)
    if as_json:
        common.print_json(report)
    else:
        (standings.print_exploit if exploit else standings.print_report)(fixed.title, report)
    saved = f"; saved in {out}" if out else ""
    if report["complete"]:
        print(f"Done in {time.perf_counter() - began:.1f} s{saved}.", file=sys.stderr)
    else:
        resumable = " The same command goes on from here." if out and out.is_dir() else ""
        print(f"Stopped early{saved}.{resumable}", file=sys.stderr)
        raise typer.Exit(common.INTERRUPTED)


def _exploit(
    game: Any,
    agent: str,
    config: Path | None,
    flags: dict[str, Any],
    workers: int | None,
    given: dict[str, Any],
) -> dict[str, Any]:
    from wartable.benchmarks import exploit
    from wartable.envs.core.machine import cores
    from wartable.training.configuring import make_settings, read_settings

    settings = make_settings(read_settings(config) if config else {}, flags, _given(threads=workers))
    with common.progress_bar("Training a best response", 1) as bar:
        return exploit(
            game, agent, settings, workers=workers or cores(), progress=lambda done, _: bar(done), **given
        )


def _given(**flags: Any) -> dict[str, Any]:
    return {name: value for name, value in flags.items() if value is not None and value is not False}


def _refuse(flags: dict[str, Any], reason: str) -> None:
    from wartable.envs import UserError

    for name in flags:
        raise UserError(f"--{name.replace('_', '-')} {reason}")
