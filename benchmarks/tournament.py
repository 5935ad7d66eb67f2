"""Who meets whom in the arena, and under what conditions."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from wartable.agents import AgentSpec, NamedAgent, make_agent
from wartable.agents.isolation import Isolated
from wartable.agents.naming import is_users_code, label_and_name, listed_specs, numbered_apart, source_file
from wartable.agents.pretrained import weights_of
from wartable.agents.seating import ON_ERROR, is_bundled
from wartable.envs import Game, UserError
from wartable.envs.core.chance import checked_seed
from wartable.envs.core.checks import place_among

from .matches import Match, checked_games
from .ratings import GAMES_A_DEAL, pairs_of
from .sequential import Sprt

LADDER_VERSION = 2  # Raise it with any change to the rungs, or to how one of them plays.
LADDER = ("random", "scripted", "pretrained", "ismcts:100", "ismcts:1000")
MAX_AGENTS = 64
MAX_MOVE_SECONDS = 1e6
DEFAULT_GAMES, DEFAULT_SPRT_GAMES, DEFAULT_MOVE_SECONDS = 400, 100_000, 30.0


@dataclass(frozen=True)
class Tournament:
    game: Game
    specs: Sequence[AgentSpec]
    """The agents as they were given, and then any rungs that were not among them."""
    agents: Sequence[NamedAgent]
    methods: dict[str, list[int]]
    """The places of agents that were given one label."""
    rungs: Sequence[int]
    """The places of the ladder's agents, if there is a ladder."""
    anchor: int
    games: int
    """For each pair."""
    seed: int
    on_error: str
    move_seconds: float
    sprt: Sprt | None

    @classmethod
    def plan(
        cls,
        game: Game,
        agents: AgentSpec | Sequence[AgentSpec],
        games: int | None = None,
        seed: int | None = 0,
        *,
        ladder: bool = False,
        anchor: str | None = None,
        sprt: Sprt | None = None,
        on_error: str = "forfeit",
        move_seconds: float = DEFAULT_MOVE_SECONDS,
    ) -> "Tournament":
        place_among("way to handle an error", on_error, ON_ERROR)
        if not 0 < move_seconds <= MAX_MOVE_SECONDS:
            raise UserError(f"move seconds must be above 0 and at most a million, not {move_seconds:g}")
        specs = list(listed_specs(agents))
        lacking = {"scripted": game.scripted is None, "pretrained": not weights_of(game).is_file()}
        rungs = [rung for rung in LADDER if ladder and not lacking.get(rung)]
        specs += [rung for rung in rungs if rung not in specs]
        if not 2 <= len(specs) <= MAX_AGENTS:
            raise UserError(
                f"an arena needs 2 to {MAX_AGENTS} agents, or one and the ladder; not {len(specs)}"
            )
        if sprt and len(specs) != 2:
            raise UserError(f"the sequential test is between two agents, not {len(specs)}")
        given = [_entrant(spec, move_seconds) for spec in specs]
        entrants, methods = numbered_apart(given), defaultdict(list)
        for place, named in enumerate(given):
            methods[named.label].append(place)
        if anchor is None:
            usual = [specs.index(each) for each in ("scripted", "random") if each in specs and not sprt]
            anchor = entrants[usual[0] if usual else -1].label
        games = checked_games((DEFAULT_SPRT_GAMES if sprt else DEFAULT_GAMES) if games is None else games)
        return cls(
            game,
            specs,
            entrants,
            {label: places for label, places in methods.items() if len(places) > 1},
            [specs.index(rung) for rung in rungs],
            place_among("anchor", anchor, [named.label for named in entrants]),
            games + games % GAMES_A_DEAL,
            checked_seed(seed),
            on_error,
            move_seconds,
            sprt,
        )

    @property
    def labels(self) -> list[str]:
        return [named.label for named in self.agents]

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        return pairs_of(len(self.agents))

    def matches(self, recorded: int = 0) -> list[Match]:
        """One for each pair, all on the same deals."""
        return [
            Match(
                self.game,
                [self.agents[place] for place in pair],
                self.games,
                self.seed,
                GAMES_A_DEAL,
                alternating=True,
                on_error=self.on_error,
                recorded=recorded,
            )
            for pair in self.pairs
        ]

    def identity(self) -> dict[str, Any]:
        """All that decides each game, by which a run that resumes is told from another."""
        return {
            "game": self.game.id(),
            "options or content": _digest(json.dumps(self.game.to_data()).encode()),
            "seed": self.seed,
            "agents": [spec if isinstance(spec, str) else label for spec, label in self._labelled()],
            "agents' files": [_file_digest(spec) for spec in self.specs],
            "ladder version": LADDER_VERSION,
            "on-error": self.on_error,
            "move-seconds": self.move_seconds,
        }

    def _labelled(self) -> list[tuple[AgentSpec, str]]:
        return list(zip(self.specs, self.labels, strict=True))


def _entrant(spec: AgentSpec, move_seconds: float) -> NamedAgent:
    """A user's code is not even imported here, since that too may hang or exit."""
    if isinstance(spec, str):
        label, name = label_and_name(spec)
        if is_users_code(name):
            return NamedAgent(label, Isolated(label, spec, move_seconds))
    named = make_agent(spec)
    if is_bundled(named.agent):
        return named
    return NamedAgent(named.label, Isolated(named.label, named.agent, move_seconds))


def _file_digest(spec: AgentSpec) -> str | None:
    path: Path | None = source_file(label_and_name(spec)[1]) if isinstance(spec, str) else None
    return _digest(path.read_bytes()) if path and path.is_file() else None


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]
