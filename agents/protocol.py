"""An agent is a callable from a batch of decisions to one action for each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from wartable.envs import Batch, Game
from wartable.envs.core import Array
from wartable.envs.core.narration import narrator

RECENT_EVENTS = 40  # lines of the log in a decision's text


class Decisions:
    """The games that wait on one agent, a row each, as their seats know them.

    To ask an agent about every game of your own batch, call `agent(Decisions(batch))`.
    """

    def __init__(
        self,
        batch: Batch,
        rows: Array | None = None,
        *,
        rng: np.random.Generator | int | None = None,
        game_id: Array | None = None,
        first: Array | None = None,
        log: Callable[[int], Sequence[str]] | None = None,
    ) -> None:
        """`log` gives a row's game so far in words, as its seat to act knows it. Only `text` calls it."""
        batch.require_games()
        self._batch = batch
        self._log = log
        self._rows = np.arange(batch.num_envs) if rows is None else rows
        self.observation, self.action_mask, self.seat = batch.waiting(self._rows)
        self.game_id = self._rows.copy() if game_id is None else game_id
        """Keep memory by `(game_id, seat)`."""
        self.first = np.zeros(len(self), np.bool_) if first is None else first
        """True at that seat's first decision of the game."""
        self.rng = np.random.default_rng(rng)
        """The agent's own generator."""

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def game(self) -> Game:
        """The game's options, content, layout and action names."""
        return self._batch.game

    @property
    def rules(self) -> str:
        """The game's rules in brief, as plain text, with the figures of its options and content."""
        return narrator(self.game).rules()

    def resample(self) -> Batch:
        """Copies that the deciding seats cannot tell from the real games, new at each call."""
        games = self._batch.take(self._rows)
        return games.resample(games.states["seat"], seed=int(self.rng.integers(2**63)))

    def text(self, row: int) -> str:
        """That row's recent events, its view, and its numbered legal actions."""
        state = self._batch.state[self._rows[row]]
        recent = self._log(row)[-RECENT_EVENTS:] if self._log else ()
        events = ["Recent events:", *(f"    {line}" for line in recent), ""] if recent else []
        return "\n".join([*events, self.game.text(state, int(state.seat))])


Agent: TypeAlias = Callable[[Decisions], ArrayLike]


@dataclass(frozen=True)
class NamedAgent:
    """An agent with the label that results show for it."""

    label: str
    agent: Agent

    def __call__(self, decisions: Decisions) -> ArrayLike:
        return self.agent(decisions)


def one_at_a_time(choose: Callable[[Array, Array], Any]) -> Agent:
    """Make an agent of a function from one observation and action mask to one action."""

    def agent(decisions: Decisions) -> list[Any]:
        return [choose(*row) for row in zip(decisions.observation, decisions.action_mask, strict=True)]

    agent.__name__ = getattr(choose, "__name__", "agent")
    return agent
