"""The arguments and output that commands share."""

import contextlib
import json
import signal
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table

    from wartable.benchmarks.crew import Crew

INTERRUPTED = 130

GameName = Annotated[
    str,
    typer.Argument(
        metavar="GAME", help="A game's name, such as team_battle, or a .py file that registers one."
    ),
]
GameOptions = Annotated[
    list[str] | None,
    typer.Option("--option", "-o", metavar="KEY=VALUE", help="One of the game's options; repeat for more."),
]
Seed = Annotated[int, typer.Option(help="The same seed gives the same results.")]
Workers = Annotated[
    int | None, typer.Option(help="Threads; by default, one a core. Results do not depend on it.")
]
Cluster = Annotated[
    str | None,
    typer.Option(
        metavar="ADDRESS", help="Play on this Dask scheduler's workers; 'local' starts --workers of them."
    ),
]
Replays = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Save a replay of each of a match's first 100 games here.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def parse_pairs(pairs: list[str] | None) -> dict[str, str]:
    from wartable.envs import UserError

    parsed: dict[str, str] = {}
    for pair in pairs or ():
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not equals:
            raise UserError(f"an option is written KEY=VALUE, not {pair!r}")
        if parsed.setdefault(key, value) != value:
            raise UserError(f"option {key} is given twice; a list is written with commas")
    return parsed


def crew(workers: int | None, cluster: str | None) -> contextlib.AbstractContextManager["Crew"]:
    from wartable.benchmarks.crew import hire
    from wartable.envs.core.machine import cores

    return hire(cores() if workers is None else workers, cluster)


def console(stderr: bool = False) -> "Console":
    """Users' names are printed as they are, never read as markup."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def table(first: str, *figures: str) -> "Table":
    """A column of names, then columns of figures."""
    from rich import box
    from rich.table import Column, Table

    columns = [Column(first, overflow="fold"), *(Column(each, justify="right") for each in figures)]
    return Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)


def rate(estimate: dict[str, float]) -> tuple[str, str]:
    """A rate and its interval, in per cent."""
    return f"{estimate['value']:.1%}", f"{100 * estimate['low']:.1f}-{estimate['high']:.1%}"


def mean(estimate: dict[str, float] | None) -> str:
    """A mean return, and half the width of its interval."""
    return (
        f"{estimate['value']:+z.3f} ± {estimate['high'] - estimate['value']:.3f}"
        if estimate
        else "too few games"
    )


def print_heading(text: str, result: dict[str, Any]) -> None:
    """With the seed and options that a result came from."""
    options = "".join(
        f", {key}={','.join(map(str, value)) if isinstance(value, list) else value}"
        for key, value in result["options"].items()
    )
    console().print(f"{text}, seed {result['seed']}{options}", style="bold", soft_wrap=True)


def print_json(result: dict[str, Any]) -> None:
    print(json.dumps(result, indent=2))


@contextlib.contextmanager
def progress_bar(label: str, total: float) -> Iterator[Callable[[float], None]]:
    """Yield a function that takes how much is done. The bar shows only on a terminal."""
    from rich.progress import Progress

    output = console(stderr=True)
    with Progress(
        console=output, transient=True, disable=not output.is_terminal, redirect_stdout=False
    ) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)


def compiling() -> contextlib.AbstractContextManager[None]:
    """The compiler is deaf to Ctrl-C for seconds on end. With nothing to save yet, let it end the process."""
    from wartable.envs.core.interrupts import handling_ctrl_c

    return handling_ctrl_c(signal.SIG_DFL)
