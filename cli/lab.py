"""What the balance lab's commands share."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Annotated, Any, NoReturn, TypeVar

import typer

from . import common

if TYPE_CHECKING:
    from wartable.benchmarks.lab.studies import Study

Found = TypeVar("Found")
LOG_SECONDS = 10

Agent = Annotated[
    str,
    typer.Option(
        "--agent", "--agents", metavar="AGENT", help="Who plays every side: scripted, ismcts:200, ..."
    ),
]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace what --out names if it exists.")]


def conduct(
    label: str, plan: "Callable[[], Study[Found]]", workers: int | None, cluster: str | None
) -> Found:
    # What a user's agent prints must not mix with the result.
    with contextlib.redirect_stdout(sys.stderr):
        study = plan()
        with common.compiling():
            study.warm_up()
        began = time.perf_counter()
        with common.crew(workers, cluster) as crew, common.progress_bar(label, 1) as bar:
            found = study.run(crew, bar if sys.stderr.isatty() else _logging(label))
        print(f"{label} took {time.perf_counter() - began:.1f} s.")
    return found


def _logging(label: str) -> Callable[[float], None]:
    """Progress for a log, which cannot show a bar."""
    last = time.monotonic()

    def progress(done: float) -> None:
        nonlocal last
        if time.monotonic() - last >= LOG_SECONDS:
            last = time.monotonic()
            print(f"{label} is {done:.0%} done.", file=sys.stderr, flush=True)

    return progress


def say(*paragraphs: Iterable[str]) -> None:
    """Each that has any lines, after an empty one."""
    for lines in filter(None, map(list, paragraphs)):
        print("", *lines, sep="\n")


def warnings(texts: Iterable[str]) -> list[str]:
    return [f"Warning: {text}" for text in texts]


def figure(row: dict[str, Any], column: str) -> str:
    """A share in per cent, or a length in turns."""
    return f"{row[column]:.1f}" if row.get("kind") == "length" else f"{row[column]:.1%}"


def interval(row: dict[str, Any]) -> str:
    return f"{figure(row, 'low')} to {figure(row, 'high')}"


def stop(message: str) -> NoReturn:
    print(f"Stopped early: {message}.", file=sys.stderr)
    raise typer.Exit(common.INTERRUPTED)
