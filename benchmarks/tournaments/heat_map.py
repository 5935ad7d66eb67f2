"""A tournament's payoff matrix, as a picture."""

from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from wartable.envs.core.system.output import replacing

LONGEST_LABEL = 32
CELL_INCHES = 0.6
DARK = 0.3  # Further than this from an even score, a cell needs white figures.


def draw_heat_map(path: Path, title: str, report: dict[str, Any]) -> None:
    labels = sorted(report["ratings"], key=lambda label: -report["ratings"][label]["elo"])
    scores = np.array([[report["payoffs"][row].get(column, np.nan) for column in labels] for row in labels])
    side = CELL_INCHES * len(labels)
    figure = Figure(figsize=(side + 4.5, side + 2.8), layout="constrained")
    axes = figure.subplots()
    image = axes.imshow(scores, cmap="RdBu", vmin=0, vmax=1)
    for (row, column), score in np.ndenumerate(scores):
        if row != column:
            colour = "white" if abs(score - 0.5) > DARK else "black"
            axes.text(column, row, f"{score:.0%}", ha="center", va="center", color=colour)
    short = [label if len(label) <= LONGEST_LABEL else f"…{label[1 - LONGEST_LABEL :]}" for label in labels]
    axes.set_xticks(range(len(labels)), short, rotation=35, ha="right", parse_math=False)
    axes.set_yticks(range(len(labels)), short, parse_math=False)
    figure.suptitle(f"{title}: {report['games']:,} games a pair", parse_math=False)
    figure.colorbar(image, format=PercentFormatter(1), label="The row's score against the column", shrink=0.8)
    with replacing(path) as partial:
        figure.savefig(partial, format=path.suffix[1:].lower(), dpi=130)
