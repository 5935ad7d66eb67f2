"""What a row of results says of its game."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from wartable.agents.runner.match_loop import MatchLoop
from wartable.envs.core import Array
from wartable.envs.core.engine.state import FORFEIT, Status


def outcomes(loop: MatchLoop, labels: Sequence[str], usage: bool) -> dict[str, Any]:
    """The columns that tell who played each finished game, and how it went."""
    game, states = loop.batch.game, loop.batch.states
    returns, seated = states["rewards"][:, : game.seats], loop.seated % len(labels)
    lineups = game.lineups(states) if game.lineup_ids else np.empty((len(states), 0))
    columns = {
        **{f"agent_{seat}": _words(labels, places) for seat, places in enumerate(seated.T)},
        **{f"lineup_{seat}": _words([*game.lineup_ids, None], ids) for seat, ids in enumerate(lineups.T)},
        **{f"return_{seat}": returns[:, seat] for seat in range(game.seats)},
        "first_seat": states["first_seat"].astype(np.int64),
        "winner": _words([*labels, None], _winners(states, returns, seated)),
        "ending": _words(game.ending_names, states["ending"]),
        "truncated": states["status"] == Status.TRUNCATED,
        "turns": states["turns"].astype(np.int64),
        "decisions": loop.players["decisions"],
    }
    if usage:
        for side in range(game.n_sides):
            columns |= {f"uses_{side}_{item.id}": loop.uses[:, side, item.index] for item in game.items}
    return columns


def count_fallbacks(rows: pl.DataFrame, label: str) -> int:
    """The decisions in these rows for which that agent found no action."""
    seated = rows.select(pl.col(r"^agent_\d+$") == label).to_numpy()
    return (
        int((rows.select(pl.col(r"^fallbacks_\d+$")).to_numpy() * seated).sum())
        if "fallbacks_0" in rows
        else 0
    )


def _winners(states: Array, returns: Array, seated: Array) -> Array:
    """Each game's one winning agent, or -1. An agent that forfeits cannot win through its other sides."""
    offender = np.where(states["ending"] == FORFEIT, seated[np.arange(len(states)), states["seat"]], -1)
    won = (returns > 0) & (seated != offender[:, None])
    last = np.where(won, seated, -1).max(axis=1)
    return np.where((won & (seated != last[:, None])).any(axis=1), -1, last)


def _words(words: Sequence[str | None], indices: Array) -> pl.Series:
    return pl.Series(list(words), dtype=pl.String).gather(indices.astype(np.int64))
