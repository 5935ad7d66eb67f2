"""The balance report as one page that needs no other file."""

import base64
from pathlib import Path
from typing import TYPE_CHECKING

import jinja2
import polars as pl

from wartable.envs.core.system.output import write_text

from ...matches.writing import csv_text
from . import charts

if TYPE_CHECKING:
    from .study import Balance

FULL_SHADE = 0.3  # from even, where a match-up's cell has its deepest colour


def write_page(path: Path, balance: "Balance") -> None:
    tables = balance.tables.by_name().items()
    downloads = {name: base64.b64encode(csv_text(table).encode()).decode() for name, table in tables}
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
    return environment.get_template("page.html")
