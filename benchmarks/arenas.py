"""A round robin of any length, from its plan to its report and files."""

import contextlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from wartable.agents import AgentSpec
from wartable.agents.isolation import Isolated, dismiss
from wartable.envs import Game, make_game
from wartable.envs.core.checks import place_among
from wartable.envs.core.files import check_writable
from wartable.envs.core.interrupts import gather

from .crew import Crew, hire
from .journal import HEAT_MAP, REPORT, ROWS, Journal
from .matches import play_matches
from .replays import REPLAYS_SAVED, check_replays_folder, save_replays
from .results import check_results_path, results_file
from .sequential import Sprt
from .standings import Standings
from .tournament import DEFAULT_MOVE_SECONDS, Tournament

TABLES, PICTURES = ("parquet", "csv"), (".png", ".svg", ".pdf")


def arena(
    game: str | Game,
    agents: AgentSpec | Sequence[AgentSpec],
    games: int | None = None,
    seed: int | None = 0,
    *,
    ladder: bool = False,
    anchor: str | None = None,
    sprt: Sprt | None = None,
    on_error: str = "forfeit",
    move_seconds: float = DEFAULT_MOVE_SECONDS,
    workers: int = 1,
    cluster: str | None = None,
    out: str | Path | None = None,
    rows_as: str = "parquet",
    heat_map: str | Path | None = None,
    replays: str | Path | None = None,
    overwrite: bool = False,
    **options: Any,
) -> dict[str, Any]:
    """Play `games` games for each pair of agents, and return the report. The arguments are the command's."""
    tournament = Tournament.plan(
        make_game(game, **options),
        agents,
        games,
        seed,
        ladder=ladder,
        anchor=anchor,
        sprt=sprt,
        on_error=on_error,
        move_seconds=move_seconds,
    )
    files = Files(tournament, out, rows_as, heat_map, replays, overwrite)
    with contextlib.closing(Arena(tournament, files)) as run:
        run.warm_up()
        with hire(workers, cluster) as crew:
            return run.play(crew)


class Files:
    """Where a tournament's output goes. All is checked before any game is played."""

    def __init__(
        self,
        tournament: Tournament,
        out: str | Path | None,
        rows_as: str,
        heat_map: str | Path | None,
        replays: str | Path | None,
        overwrite: bool,
    ) -> None:
        paths = (Path(each).expanduser() if each else None for each in (out, heat_map, replays))
        self.rows, self.heat_map, self.replays = paths
        self.journal = None
        place_among("kind of table", rows_as, TABLES)
        if self.rows and self.rows.suffix.lower()[1:] in TABLES:
            check_results_path(self.rows, overwrite)
        elif self.rows:
            self.journal = Journal(self.rows, tournament.identity(), overwrite)
            overwrite = overwrite or self.journal.resuming
            self.rows = self.journal.folder / f"{ROWS}.{rows_as}"
        if self.replays:
            check_replays_folder(self.replays, overwrite)
        if self.heat_map:
            check_writable(self.heat_map, overwrite, PICTURES)
        if self.journal and not self.heat_map:
            self.heat_map = self.journal.folder / HEAT_MAP


class Arena:
    def __init__(self, tournament: Tournament, files: Files) -> None:
        self.tournament, self.files = tournament, files
        self.matches = tournament.matches(REPLAYS_SAVED if files.replays else 0)
        self._keys = [named.agent.key for named in tournament.agents if isinstance(named.agent, Isolated)]

    def warm_up(self) -> None:
        """Load every agent, and compile what the games will need."""
        for match in self.matches:
            match.warm_up()

    def play(self, crew: Crew, progress: Callable[[int], None] = lambda games: None) -> dict[str, Any]:
        """Ctrl-C ends it early: the report and files then hold the deals that every pair has played."""
        files, standings = self.files, Standings(self.tournament)
        if files.journal:
            files.journal.open()
        played = files.journal.play(self.matches, crew) if files.journal else play_matches(self.matches, crew)
        with contextlib.ExitStack() as stack:
            stack.callback(crew.everywhere, dismiss, self._keys)
            write = stack.enter_context(results_file(files.rows, True)) if files.rows else lambda rows: None

            def take(shard: tuple[int, pl.DataFrame]) -> None:
                pair, rows = shard
                prefix = "{}-v-{}-".format(*(place + 1 for place in self.tournament.pairs[pair]))
                for counted in standings.add(
                    pair, save_replays(self.matches[pair], rows, files.replays, prefix)
                ):
                    write(counted)
                progress(standings.games * len(self.matches))

            gather(played, take, lambda: standings.finished)
        report = standings.result()
        self._keep(report)
        return report

    def close(self) -> None:
        dismiss(self._keys)

    def _keep(self, report: dict[str, Any]) -> None:
        if self.files.journal:
            self.files.journal.write(REPORT, report)
        if self.files.heat_map and report["games"]:
            from .heat_map import draw_heat_map

            self.files.heat_map.parent.mkdir(parents=True, exist_ok=True)
            draw_heat_map(self.files.heat_map, self.tournament.game.title, report)
