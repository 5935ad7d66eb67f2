"""Agents in the seats of a batch: compiled ones play in the loop, and the others between its runs."""

from collections.abc import Sequence

import numpy as np

from wartable.envs import Batch, Game, IllegalActionError, UserError
from wartable.envs.core import Array
from wartable.envs.core.checks import illegal_action, whole_numbers
from wartable.envs.core.drivers import NEW_GAME, NO_ACTION
from wartable.envs.core.errors import describe_exception
from wartable.envs.core.records import records
from wartable.envs.core.state import Status

from .compiled import PLAYERS, CompiledAgent, Policy, choose_at_random, play, scripted_kernel
from .neural import NeuralAgent
from .protocol import Decisions, NamedAgent

CALLER = -1  # in `seated`: no agent plays this seat, so its games wait for the caller


class AgentError(UserError):
    """A user's agent raised an exception, which is this one's cause."""


class Seating:
    """Plays a batch's games up to their ends, where they stay until they are dealt again."""

    def __init__(
        self, batch: Batch, agents: Sequence[NamedAgent], seed: Sequence[int], count_uses: bool = False
    ) -> None:
        """`seed` gives the Python agents their generators. The compiled ones' follow from the deals."""
        game, games = batch.game, batch.num_envs
        self.batch = batch
        self.agents = list(agents)
        self.reseed(seed)
        self.seated = np.full((games, game.seats), CALLER)
        """The agent in each seat, by its place in `agents`."""
        self.game_ids = np.zeros(games, np.int64)
        self.players = records(games, PLAYERS)
        self.uses = np.zeros(
            (games if count_uses else 0, game.n_sides, len(batch.states["bans"][0])), np.int32
        )
        """By game, side and item index."""
        self._has_decided = np.zeros((games, game.seats), np.bool_)
        self._packed = game.listening() if count_uses else game.packed
        self._policies = np.full(len(agents) + 1, Policy.PYTHON)  # The last is the caller's.
        for place, named in enumerate(agents):
            if isinstance(named.agent, CompiledAgent | NeuralAgent):
                named.agent.check_game(game)
            if isinstance(named.agent, CompiledAgent):
                self._policies[place] = named.agent.policy

    def reseed(self, seed: Sequence[int]) -> None:
        self._rngs = [np.random.default_rng([*seed, place]) for place in range(len(self.agents))]

    @property
    def live(self) -> Array:
        return self.batch.states["status"] == Status.LIVE

    def deal(self, rows: Array, seated: Array, game_ids: Array, salt: Array | int = 0) -> None:
        """Start these rows' next games with these agents, and play them as far as the agents can."""
        self.seated[rows] = seated
        self.game_ids[rows] = game_ids
        self.players["policies"][rows, : self.batch.game.seats] = self._policies[seated]
        self.players["salt"][rows] = salt
        self._has_decided[rows] = False
        actions = np.full(self.batch.num_envs, NO_ACTION)
        actions[rows] = NEW_GAME
        self.play(actions)

    def play(self, actions: Array) -> None:
        """Submit the caller's checked actions, and play until every game is over or waits on the caller."""
        batch, game = self.batch, self.batch.game
        loop = game.compiled(play, scripted_kernel(game) or choose_at_random)
        everyone = np.arange(batch.num_envs)
        while True:
            loop(batch.states, self._packed, batch.slots, self.players, actions, self.uses)
            waiting_on = np.where(self.live, self.seated[everyone, batch.states["seat"]], CALLER)
            if waiting_on.max() == CALLER:
                return
            actions = np.full(batch.num_envs, NO_ACTION)
            for place in range(len(self.agents)):
                if len(rows := np.flatnonzero(waiting_on == place)):
                    actions[rows] = self._ask(place, rows)

    def _ask(self, place: int, rows: Array) -> Array:
        batch, named = self.batch, self.agents[place]
        seats = batch.states["seat"][rows]
        first = ~self._has_decided[rows, seats]
        self._has_decided[rows, seats] = True
        decisions = Decisions(batch, rows, rng=self._rngs[place], game_id=self.game_ids[rows], first=first)
        try:
            answer = named(decisions)
        except UserError:
            raise
        except Exception as error:
            raise AgentError(f"agent {named.label} raised {describe_exception(error)}") from error
        actions = whole_numbers(f"agent {named.label}'s actions", answer, len(rows), IllegalActionError)
        allowed = (actions >= 0) & (actions < batch.game.n_actions)
        if allowed.all() and batch.game.options.illegal == "raise":
            allowed = batch.states["mask"][rows, actions] != 0
        if not allowed.all():
            wrong = allowed.argmin()
            where = f"agent {named.label}, game {self.game_ids[rows[wrong]]}: "
            raise illegal_action(batch.game, batch.state[rows[wrong]], actions[wrong], where)
        return actions


def play_deals(
    game: Game,
    agents: Sequence[NamedAgent],
    seed: int,
    numbers: Array,
    rotations: int,
    count_uses: bool = False,
) -> Seating:
    """Play these games of a match. Each deal is played `rotations` times, with the agents one side on.

    With fewer agents than sides, the last one fills the rest.
    """
    deals, rotation = np.divmod(numbers, rotations)
    seated = np.minimum((np.array(game.sides) - rotation[:, None]) % game.n_sides, len(agents) - 1)
    batch = Batch(game, len(numbers), seed)
    batch.slots["next_game"] = deals
    seating = Seating(batch, agents, [seed, numbers[0]], count_uses)
    seating.deal(np.arange(len(numbers)), seated, numbers, rotation)
    return seating
