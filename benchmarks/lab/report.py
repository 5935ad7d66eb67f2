"""The balance report as one page that needs no other file, with its tables as CSV beside it."""

import base64
from pathlib import Path

import jinja2
import polars as pl

from wartable.envs.core.files import write_text

from ..results import results_file
from . import charts
from .balancing import Balance, csv_paths

FULL_SHADE = 0.3  # from even, where a match-up's cell has its deepest colour


def write_report(balance: Balance, path: Path) -> None:
    downloads = {}
    for name, csv in csv_paths(path).items():
        with results_file(csv, overwrite=True) as write:
            write(balance.tables.by_name()[name])
        downloads[name] = base64.b64encode(csv.read_bytes()).decode()
    with charts.styled():
        page = _template().render(
            balance=balance,
            about=balance.about,
            tables=balance.tables,
            even=1 / balance.game.n_sides,
            matchups={(row["id"], row["against_id"]): row for row in balance.tables.matchups.to_dicts()},
            downloads=downloads,
            charts=charts,
            full_shade=FULL_SHADE,
        )
    write_text(path, page)


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "count": "{:,}".format,
        "percent": lambda share: "" if share is None else f"{share:.1%}",
        "points": lambda share: f"{100 * share:+.1f}",
        "rows": pl.DataFrame.to_dicts,
    }
    return environment.get_template("report.html")
