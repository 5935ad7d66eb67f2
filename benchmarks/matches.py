"""Matches: agents take turns in the seats of shared deals, in shards that seed themselves."""

from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from wartable.agents import AgentSpec, NamedAgent, make_agents
from wartable.agents.compiled import CompiledAgent
from wartable.agents.naming import numbered_apart
from wartable.agents.seating import Seating, play_deals
from wartable.envs import Batch, Game, UserError, make_game
from wartable.envs.core import Array
from wartable.envs.core.chance import checked_seed
from wartable.envs.core.checks import positive
from wartable.envs.core.state import Status

FORMAT = 1  # of the rows, as files store them
SHARD_GAMES = 840  # Every number of sides up to 8 divides it, so no deal is split between shards.
MAX_GAMES = 10**9
MAX_WORKERS = 1024


@dataclass(frozen=True)
class Match:
    """All that decides a match's results."""

    game: Game
    agents: Sequence[NamedAgent]
    games: int
    seed: int
    rotations: int
    """Games for each deal."""
    usage: bool = False

    @classmethod
    def plan(
        cls,
        game: Game,
        agents: AgentSpec | Sequence[AgentSpec],
        games: int,
        seed: int | None,
        usage: bool = False,
    ) -> "Match":
        entrants = make_agents(agents)
        if len(entrants) > game.n_sides:
            raise UserError(f"{len(entrants)} agents are named, but the game has {game.n_sides} sides")
        if positive("games", games) > MAX_GAMES:
            raise UserError(f"a match has at most {MAX_GAMES:,} games")
        rotations = game.n_sides
        if len(entrants) == 1:  # Against itself, changing sides would only repeat the game.
            entrants, rotations = numbered_apart(entrants * game.n_sides), 1
        return cls(game, entrants, int(games), checked_seed(seed), rotations, usage)

    @property
    def labels(self) -> list[str]:
        return [agent.label for agent in self.agents]

    def warm_up(self) -> None:
        """Compile the loop now, by playing no games."""
        seating = Seating(Batch(self.game, 1, self.seed), self.agents, [self.seed])
        nothing = np.empty(0, np.int64)
        seating.deal(nothing, seating.seated[nothing], nothing)

    def shards(self, workers: int = 1) -> Generator[pl.DataFrame, None, None]:
        """The rows, shard by shard and in order. Only a few shards are ever held."""
        if positive("workers", workers) > MAX_WORKERS:
            raise UserError(f"workers must be at most {MAX_WORKERS:,}")
        starts = range(0, self.games, SHARD_GAMES)
        # A user's agent may keep memory, so it is never called from two threads.
        if workers == 1 or not all(isinstance(named.agent, CompiledAgent) for named in self.agents):
            yield from map(self.play_shard, starts)
            return
        pool = ThreadPoolExecutor(workers)
        running: deque[Future[pl.DataFrame]] = deque()
        try:
            for start in starts:
                running.append(pool.submit(self.play_shard, start))
                if len(running) > 2 * workers:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def play_shard(self, start: int) -> pl.DataFrame:
        game = self.game
        numbers = np.arange(start, min(start + SHARD_GAMES, self.games))
        deals, rotation = np.divmod(numbers, self.rotations)
        seating = play_deals(game, self.agents, self.seed, numbers, self.rotations, self.usage)
        columns = {"game": numbers, "deal": deals, "rotation": rotation, **self._outcomes(seating)}
        return pl.DataFrame(columns).with_columns(
            env=pl.lit(game.id()),
            content=pl.lit(game.content.digest),
            seed=pl.lit(self.seed, pl.UInt64),
            format=pl.lit(FORMAT),
        )

    def _outcomes(self, seating: Seating) -> dict[str, Any]:
        game, states = self.game, seating.batch.states
        returns = states["rewards"][:, : game.seats]
        decided = returns.max(axis=1) > 0
        winners = seating.seated[np.arange(len(states)), returns.argmax(axis=1)]
        lineups = game.lineups(states) if game.lineup_ids else np.empty((len(states), 0))
        columns = {
            **{f"agent_{seat}": _words(self.labels, places) for seat, places in enumerate(seating.seated.T)},
            **{f"lineup_{seat}": _words([*game.lineup_ids, None], ids) for seat, ids in enumerate(lineups.T)},
            **{f"return_{seat}": returns[:, seat] for seat in range(game.seats)},
            "first_seat": states["first_seat"].astype(np.int64),
            "winner": _words([*self.labels, None], np.where(decided, winners, -1)),
            "ending": _words(game.ending_names, states["ending"]),
            "truncated": states["status"] == Status.TRUNCATED,
            "turns": states["turns"].astype(np.int64),
            "decisions": seating.players["decisions"],
        }
        if self.usage:
            for side in range(game.n_sides):
                columns |= {
                    f"uses_{side}_{item.id}": seating.uses[:, side, item.index] for item in game.items
                }
        return columns


def _words(words: Sequence[str | None], indices: Array) -> pl.Series:
    return pl.Series(list(words), dtype=pl.String).gather(indices.astype(np.int64))


def match(
    game: str | Game,
    agents: AgentSpec | Sequence[AgentSpec] = "scripted",
    games: int = 1000,
    seed: int | None = 0,
    workers: int = 1,
    usage: bool = False,
    **options: Any,
) -> pl.DataFrame:
    """Play a match, and return one row a game. With `usage`, the rows count each side's use of each item."""
    return pl.concat(Match.plan(make_game(game, **options), agents, games, seed, usage).shards(workers))
