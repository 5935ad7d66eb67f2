"""Writing rows to CSV or Parquet as they arrive, and reading them back."""

import contextlib
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import polars as pl

from wartable.envs import UserError
from wartable.envs.core.files import check_writable, replacing

PARQUET_PART_ROWS = 20_000
FORMULA_START = r"^([=+\-@\t\r])"

Write = Callable[[pl.DataFrame], None]


def check_results_path(path: Path, overwrite: bool) -> None:
    if path.suffix.lower() not in _WRITERS:
        raise UserError(f"{path}: results are written as .csv or .parquet")
    check_writable(path, overwrite)


def scan_results(path: Path) -> pl.LazyFrame:
    if path.suffix.lower() not in _WRITERS:
        raise UserError(f"{path}: results are a .csv or .parquet file")
    if not path.is_file():
        raise UserError(f"{path}: no such file")
    if path.suffix.lower() == ".parquet":
        return pl.scan_parquet(path, glob=False)
    # Types are not guessed, since a label or a hash may look like a number.
    return (
        pl.scan_csv(path, glob=False, infer_schema=False)
        .with_columns(pl.col(pl.String).str.replace(f"^'{FORMULA_START[1:]}", "$1"))
        .with_columns(
            pl.col("game", "deal", "rotation", "turns", "decisions", "format").cast(pl.Int64),
            pl.col("seed").cast(pl.UInt64),
        )
    )


@contextlib.contextmanager
def results_file(path: Path, overwrite: bool = False) -> Iterator[Write]:
    """Yield a function that takes rows. The file appears, whole, when the block ends."""
    check_results_path(path, overwrite)
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as partial, _WRITERS[path.suffix.lower()](partial) as write:
        yield write


@contextlib.contextmanager
def _csv(path: Path) -> Iterator[Write]:
    with path.open("wb") as file:

        def write(rows: pl.DataFrame) -> None:
            # An apostrophe makes a spreadsheet show a user's label instead of running it.
            as_text = rows.with_columns(pl.col(pl.String).str.replace(FORMULA_START, "'$1"))
            file.write(as_text.write_csv(include_header=not file.tell()).encode())

        yield write


@contextlib.contextmanager
def _parquet(path: Path) -> Iterator[Write]:
    """Polars cannot append to a Parquet file, so parts wait on disk and are streamed into one."""
    with tempfile.TemporaryDirectory(prefix=path.name, dir=path.parent) as folder:
        parts: list[Path] = []
        held: list[pl.DataFrame] = []

        def flush() -> None:
            parts.append(Path(folder) / f"{len(parts)}.parquet")
            (pl.concat(held) if held else pl.DataFrame()).write_parquet(parts[-1])
            held.clear()

        def write(rows: pl.DataFrame) -> None:
            held.append(rows)
            if sum(map(len, held)) >= PARQUET_PART_ROWS:
                flush()

        yield write
        if held or not parts:
            flush()
        pl.scan_parquet(parts, glob=False, low_memory=True).sink_parquet(
            path, row_group_size=PARQUET_PART_ROWS
        )


_WRITERS = {".csv": _csv, ".parquet": _parquet}
