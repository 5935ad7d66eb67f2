"""What a match showed, gathered shard by shard so that memory stays flat."""

from collections import Counter
from dataclasses import asdict
from typing import Any

import numpy as np
import polars as pl

from wartable.agents.runner.identities import strangers_to
from wartable.agents.runner.match_loop import has_mixed_sides
from wartable.agents.statistics import Estimate, Tally
from wartable.envs import Game, Pool
from wartable.envs.core import Array

from .language import Usage
from .match import REPORT_FORMAT, Match
from .rows import count_fallbacks, returns_of, seats_of

PERCENTILES = {"p5": 0.05, "median": 0.5, "p95": 0.95}


class Summary:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.games = self.decisions = self.truncated = 0
        self.wins = {label: Tally() for label in match.labels}
        self.wins_by_side = {
            label: {seat: Tally() for seat in _first_seats(match.game)} for label in match.labels
        }
        self.returns = {label: Tally() for label in match.labels}
        self.lineups = {key: Tally() for key in match.game.lineup_ids}
        self.variants: dict[str | None, Counter[Any]] = {
            each.variant: Counter() for each in match.game.variants if isinstance(match.game, Pool)
        }
        self.first_side = Tally()
        self.endings: Counter[str] = Counter()
        self.turns: Counter[int] = Counter()
        self.fallbacks: Counter[str] = Counter()
        self.usage = Usage()

    def add(self, rows: pl.DataFrame) -> None:
        """Take in rows of whole deals."""
        game = self.match.game
        deals = (rows["deal"] - rows["deal"][0]).to_numpy()
        returns = returns_of(rows)
        won = returns > 0
        decided = won.sum(axis=1) > 0

        def add(tally: Tally, scores: Array, trials: Array) -> None:
            tally.add(np.bincount(deals, scores), np.bincount(deals, trials))

        for label in self.match.labels:
            seated, wins = seats_of(rows, label), rows["winner"].eq_missing(label).to_numpy()
            add(self.wins[label], wins, seated.max(axis=1))
            for seat, tally in self.wins_by_side[label].items():
                add(tally, wins * seated[:, seat], seated[:, seat])
            add(self.returns[label], (seated * returns).sum(axis=1), seated.sum(axis=1))
            self.fallbacks[label] += count_fallbacks(rows, label)
        add(self.first_side, won[np.arange(len(rows)), rows["first_seat"].to_numpy()], decided)
        if self.lineups:
            places = pl.col(r"^lineup_\d+$").cast(pl.Enum(game.lineup_ids)).to_physical()
            lineups = rows.select(places).to_numpy()
            for place, tally in enumerate(self.lineups.values()):
                seated = lineups == place
                add(tally, (seated & won).sum(axis=1), seated.sum(axis=1) * decided)
        if self.variants:
            by_variant = (
                rows.with_columns(decided=decided).group_by("variant", "winner", "truncated", "decided").len()
            )
            for name, winner, truncated, is_decided, games in by_variant.rows():
                self.variants[name].update(
                    {
                        "games": games,
                        "truncated": games * truncated,
                        "decided": games * is_decided,
                        (winner,): games,
                    }
                )
        self.usage.add(rows)
        self.games += len(rows)
        self.decisions += int(rows["decisions"].sum())
        self.truncated += int(rows["truncated"].sum())
        self.endings.update(dict(rows["ending"].value_counts().rows()))
        self.turns.update(dict(rows["turns"].value_counts().rows()))

    def result(self) -> dict[str, Any]:
        """The summary as a JSON-ready dict. An estimate is None if it has too few games."""
        match, game = self.match, self.match.game
        wins = [int(tally.score) for tally in self.wins.values()]
        return {
            "format": REPORT_FORMAT,
            **match.about(),
            "agents": match.labels,
            "games": self.games,
            "complete": self.games == match.games,
            "wins": wins,
            "draws": self.games - sum(wins) - self.truncated,
            "truncated": self.truncated,
            "decisions": self.decisions,
            "fallbacks": dict(+self.fallbacks),
            "language": self.usage.result(self.fallbacks),
            "outside_training": strangers_to(game, match.agents),
            "win_rates": [_as_dict(tally.rate(), tally) for tally in self.wins.values()],
            "win_rates_by_side": [
                [_as_dict(tally.rate(), tally) for tally in sides.values()]
                for sides in self.wins_by_side.values()
            ],
            "mean_returns": [_as_dict(tally.mean(game.stake), tally) for tally in self.returns.values()],
            "first_player": _as_dict(self.first_side.rate(), self.first_side),
            "fair_share": self._fair_share(),
            "endings": {name: self.endings[name] for name in game.ending_names if self.endings[name]},
            "turns": self._length(),
            "lineups": {
                key: _as_dict(each.rate(), each) for key, each in self.lineups.items() if each.trials
            },
            **({"variants": self._by_variant()} if self.variants else {}),
        }

    def _by_variant(self) -> dict[str | None, dict[str, Any]]:
        return {
            name: {
                "games": counts["games"],
                "wins": [counts[label,] for label in self.match.labels],
                "truncated": counts["truncated"],
            }
            for name, counts in self.variants.items()
            if counts
        }

    def _fair_share(self) -> float:
        """The share of decided games that each side would win, if all were alike."""
        game = self.match.game
        decided = [self.variants[each.variant]["decided"] for each in game.variants if self.variants]
        if not (has_mixed_sides(game) and any(decided)):
            return 1 / game.n_sides
        return float(np.average([1 / each.n_sides for each in game.variants], weights=decided))

    def _length(self) -> dict[str, float] | None:
        if not self.games:
            return None
        lengths, counts = np.array(sorted(self.turns.items())).T
        places = {
            name: np.searchsorted(counts.cumsum(), share * self.games) for name, share in PERCENTILES.items()
        }
        return {
            "mean": float(lengths @ counts / self.games),
            **{name: int(lengths[place]) for name, place in places.items()},
        }


def _first_seats(game: Game) -> tuple[int, ...]:
    """Of each side, or none if a pool's variants differ in them."""
    found = {tuple(map(list(each.sides).index, range(each.n_sides))) for each in game.variants}
    return found.pop() if len(found) == 1 else ()


def _as_dict(estimate: Estimate | None, tally: Tally) -> dict[str, float] | None:
    return None if estimate is None else {**asdict(estimate), "trials": tally.trials}
