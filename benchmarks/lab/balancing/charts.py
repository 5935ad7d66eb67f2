"""The report's charts, as SVG whose text stays text."""

import contextlib
import io
import math
import re
import warnings
from collections.abc import Iterator
from typing import Any

import matplotlib as mpl
import numpy as np
import polars as pl
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter

from ..estimates import FAIR_WITHIN

# Okabe and Ito's colours, which people with colour blindness can tell apart.
BLUE, ORANGE, GREY = "#0072b2", "#d55e00", "#6b7280"
COLOURS = (BLUE, "#e69f00", "#009e73", ORANGE, "#cc79a7", "#56b4e9", GREY)
BAND = "#e8f0e6"

WIDTH, HEIGHT, ROW_HEIGHT, AXIS_HEIGHT = 8.0, 3.0, 0.24, 0.75  # in inches
LONGEST_LABEL = 28
LONG_CHART = 25  # rows, from which the scale stands above as well
MOST_BARS = 60
STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "wartable",
    "text.parse_math": False,
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e5e7eb",
    "legend.frameon": False,
}


@contextlib.contextmanager
def styled() -> Iterator[None]:
    """Charts are drawn within this, whatever style the user has set."""
    with mpl.rc_context({**mpl.rcParamsDefault, **STYLE}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # The browser draws the text, in its own fonts.
        yield


def win_rates(rows: pl.DataFrame, even: float) -> Markup:
    axes = _intervals(rows, "win_rate", even)
    axes.axvspan(even - FAIR_WITHIN, even + FAIR_WITHIN, color=BAND, zorder=0)
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{100 * value:g}%"))
    axes.set_xlabel(f"Win rate (the band is within {100 * FAIR_WITHIN:.0f} points of even)")
    return _svg(axes)


def causal_values(rows: pl.DataFrame) -> Markup:
    axes = _intervals(rows, "value", 0)
    axes.xaxis.set_major_formatter(
        FuncFormatter(lambda value, _: f"{100 * value:+g}" if round(value, 9) else "0")
    )
    axes.set_xlabel("Points of win rate that a side loses without it")
    return _svg(axes)


def lengths(rows: pl.DataFrame) -> Markup:
    axes, turns = _axes(HEIGHT), rows["turns"].to_numpy()
    width = math.ceil((np.ptp(turns) + 1) / MOST_BARS)
    endings = rows.sort("games", descending=True).partition_by("ending")
    axes.hist(
        [each["turns"].to_numpy() for each in endings],
        (np.arange(turns.min(), turns.max() + width + 1, width) - 0.5).tolist(),
        weights=[each["games"].to_numpy() / rows["games"].sum() for each in endings],
        label=[each["ending"][0].replace("_", " ").capitalize() for each in endings],
        color=[COLOURS[place % len(COLOURS)] for place in range(len(endings))],
        stacked=True,
        rwidth=0.9,
    )
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set(xlabel="Turns", ylabel="Share of games")
    axes.grid(axis="y")
    axes.legend(title="Ending", loc="upper left", bbox_to_anchor=(1, 1))
    return _svg(axes)


def comebacks(rows: pl.DataFrame) -> Markup:
    axes = _axes(HEIGHT)
    axes.fill_between(rows["stage"], rows["low"], rows["high"], color=BLUE, alpha=0.2, linewidth=0)
    axes.plot(rows["stage"], rows["share"], color=BLUE, marker="o")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set(
        xlabel="Share of the game's turns played", ylabel="Winner was behind", xlim=(0, 1), ylim=(0, None)
    )
    axes.set_xticks(rows["stage"])
    axes.grid(axis="y")
    return _svg(axes)


def _axes(height: float) -> Axes:
    return Figure(figsize=(WIDTH, height), layout="constrained").subplots()


def _intervals(rows: pl.DataFrame, column: str, neutral: float) -> Axes:
    """A dot and a line for each row, in grey unless the line is clear of `neutral`."""
    axes, places = _axes(AXIS_HEIGHT + ROW_HEIGHT * len(rows)), np.arange(len(rows))
    low, high = rows["low"].to_numpy(), rows["high"].to_numpy()
    colours = np.select([low > neutral, high < neutral], [BLUE, ORANGE], GREY).tolist()
    axes.hlines(places, low, high, colors=colours, linewidth=2)
    axes.scatter(rows[column], places, c=colours, zorder=3)
    axes.axvline(neutral, color="black", linewidth=0.8)
    names = [name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 1]}…" for name in rows["name"]]
    axes.set_yticks(places, names)
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.tick_params(left=False, labeltop=len(rows) >= LONG_CHART)
    axes.spines["left"].set_visible(False)
    axes.grid()
    return axes


def _svg(axes: Axes) -> Markup:
    """Matplotlib escapes the text. The prologue and the groups' ids go, since a page holds several charts."""
    text, figure = io.StringIO(), axes.figure
    assert isinstance(figure, Figure)
    figure.savefig(text, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    svg = text.getvalue()
    return Markup(re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("<svg") :]))
