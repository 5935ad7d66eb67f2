"""`ismcts:N`: the search as an agent."""

import re
from dataclasses import dataclass, fields
from typing import ClassVar

import numpy as np

from wartable.envs import Game, UserError
from wartable.envs.core import Array
from wartable.envs.core.checks import within
from wartable.envs.core.records import records

from . import ismcts
from .compiled import choose_at_random, scripted_kernel
from .protocol import Decisions

MAX_SIMULATIONS = 10_000_000


@dataclass(frozen=True)
class Search:
    simulations: int
    horizon: int = 3
    patience: float = 1e9
    exploration: float = 0.2
    trust: float = 0.5
    margin: float = 0.0
    doubt: float = 1.0
    hopeless: float = 3.0
    shareable: ClassVar[bool] = True

    @classmethod
    def named(cls, simulations: str | None) -> "Search":
        """From the N of `ismcts:N`."""
        if not re.fullmatch(r"[0-9]{1,9}", simulations or ""):
            raise UserError("ismcts needs its number of simulations a decision, as in ismcts:1000")
        return cls(int(str(simulations)))

    def __post_init__(self) -> None:
        within("the simulations of ismcts", self.simulations, 1, MAX_SIMULATIONS)

    def check_game(self, game: Game) -> None:
        self.choose(game, records(0, game.state_type))

    def __call__(self, decisions: Decisions) -> Array:
        return self.choose(decisions.game, decisions.resample().states)[0]

    def choose(self, game: Game, copies: Array) -> tuple[Array, int]:
        """An action for each resampled copy, and how many simulations were made in all."""
        search = records(1, ismcts.SEARCH)
        search["budget"] = self.simulations
        for setting in fields(self)[1:]:
            search[setting.name] = getattr(self, setting.name)
        tree = records(1 + game.n_actions + 2 * self.simulations, ismcts.NODE)
        arms, states = records(game.n_actions, ismcts.ARM), records(len(ismcts.STATES), game.state_type)
        actions = np.empty(len(copies), np.int64)
        run = game.compiled(ismcts.search_rows, scripted_kernel(game) or choose_at_random)
        run(copies, game.packed, search, tree, arms, states, actions)
        return actions, int(search["simulations"][0])
