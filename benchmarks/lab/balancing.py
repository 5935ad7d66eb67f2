"""The balance report: a survey of ordinary games, then the same deals again with each item banned."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from wartable.agents import AgentSpec
from wartable.envs import Batch, Game, make_game
from wartable.envs.core import Array
from wartable.envs.core.checks import within
from wartable.envs.core.files import check_writable
from wartable.envs.core.interrupts import gather

from ..crew import Crew
from .estimates import DIFFERENCE, Sums
from .findings import Finding, findings_of
from .playing import SelfPlay
from .studies import FORMAT, Progress, conduct, untrained_for
from .surveying import CHANCE, Observed, Survey, ablate, ablations, bannable_items, observe
from .tables import Tables

GAMES_FOR_EACH_PAIR = 5
MAX_PAIRS = 50_000


@dataclass(frozen=True)
class Balance:
    game: Game
    findings: Sequence[Finding]
    tables: Tables
    warnings: Sequence[str]
    about: dict[str, Any]

    def to_json(self) -> dict[str, Any]:
        tables = {name: table.to_dicts() for name, table in self.tables.by_name().items()}
        findings = [finding._asdict() for finding in self.findings]
        return {**self.about, "findings": findings, "warnings": self.warnings, **tables}

    def save(self, path: str | Path, overwrite: bool = False) -> None:
        """Write the page, and the tables as CSV files in a folder beside it."""
        from .report import write_report  # Only this needs matplotlib, which is slow to import.

        write_report(self, check_report_path(path, overwrite))


def csv_paths(report: Path) -> dict[str, Path]:
    return {name: report.with_name(f"{report.stem}_csv") / f"{name}.csv" for name in Tables.__annotations__}


def check_report_path(path: str | Path, overwrite: bool) -> Path:
    report = Path(path).expanduser()
    check_writable(report, overwrite, (".html", ".htm"))
    for table in csv_paths(report).values():
        check_writable(table, overwrite)
    return report


@dataclass(frozen=True)
class BalanceStudy:
    player: SelfPlay
    pairs: int
    """The most deals that are played again for each item."""

    @classmethod
    def plan(cls, game: Game, agent: AgentSpec, games: int, pairs: int | None, seed: int | None) -> Self:
        player = SelfPlay.plan(game, agent, games, seed)
        if pairs is None:
            pairs = min(math.ceil(games / GAMES_FOR_EACH_PAIR), MAX_PAIRS)
        return cls(player, min(within("pairs", pairs, 0, MAX_PAIRS), games))

    def warm_up(self) -> None:
        self.player.match.warm_up()
        game = self.player.game
        Batch.holding(game, game.packed["opening"]).evaluate()

    def run(self, crew: Crew, progress: Progress) -> Balance:
        """After Ctrl-C it reports on the games so far."""
        player, game = self.player, self.player.game
        crew, tally = crew.suited_to([player.agent]), _Tally(self, progress)
        surveyed = crew.map(functools.partial(observe, player, bannable_items(game)), player.shards())
        complete = gather(surveyed, tally.add_survey) and gather(
            crew.map(functools.partial(ablate, player), ablations(player, tally.chances)), tally.add_ablation
        )
        if not tally.survey.games:
            raise KeyboardInterrupt
        tables = Tables.of(game, tally.survey, tally.ablated)
        about = {
            "format": FORMAT,
            **player.about(),
            "agent": player.agent.label,
            "games": tally.survey.games,
            "pairs": tally.pairs,
            "truncated": tally.survey.truncated,
            "draws": tally.survey.drawn,
            "complete": complete,
        }
        warnings = untrained_for([player.agent] if game.options.content is not None else [])
        return Balance(game, findings_of(game, tally.survey, tables), tables, warnings, about)


class _Tally:
    def __init__(self, study: BalanceStudy, progress: Progress) -> None:
        self.study, self.progress = study, progress
        self.survey = Survey()
        self.chances: list[Array] = [np.empty(0, CHANCE) for _ in study.player.game.items]
        self.ablated = [Sums() for _ in self.chances]
        self.pairs = 0
        self._work = study.player.games + study.pairs * len(self.chances)

    def add_survey(self, observed: Observed) -> None:
        self.survey += observed.survey
        for place, (kept, more) in enumerate(zip(self.chances, observed.chances, strict=True)):
            if room := self.study.pairs - len(kept):
                self.chances[place] = np.concatenate([kept, more[:room]])
        self.progress(self.survey.games / self._work)

    def add_ablation(self, result: tuple[int, Sums]) -> None:
        place, sums = result
        self.ablated[place] += sums
        self.pairs += int(sums[DIFFERENCE].count)
        surveyed = self.survey.games / self._work
        self.progress(surveyed + (1 - surveyed) * self.pairs / sum(map(len, self.chances)))


def balance(
    game: str | Game,
    *,
    agent: AgentSpec = "scripted",
    games: int = 10_000,
    pairs: int | None = None,
    seed: int | None = 0,
    out: str | Path | None = None,
    overwrite: bool = False,
    workers: int = 1,
    cluster: str | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Balance:
    """Survey `games` games of `agent` against itself, and play up to `pairs` of them again for each item."""
    study = BalanceStudy.plan(make_game(game, **options), agent, games, pairs, seed)
    if out is not None:
        check_report_path(out, overwrite)
    found = conduct(study, workers, cluster, progress)
    if out is not None:
        found.save(out, overwrite)
    return found
