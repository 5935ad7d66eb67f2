"""Many games of one kind, stepped together."""

import functools
import os
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from gymnasium.spaces import Discrete
from numba.core import config
from numpy.typing import ArrayLike

from ..checks import illegal_action, positive, whole_numbers
from ..engine import drivers
from ..engine.chance import checked_seed
from ..engine.game import Game
from ..errors import IllegalActionError, UserError
from ..jit.records import Array, named, records, whole
from ..scalars import plain

MIN_ROWS_PER_THREAD = 128  # Below this, waking a thread costs more than it saves.


class Step(NamedTuple):
    """A batch's step. Rewards and flags are of the game that just ended; the rest, of its successor."""

    observation: Array
    """`(N, size)` int8, for the seat to act."""
    action_mask: Array
    """`(N, actions)` int8."""
    seat: Array
    rewards: Array
    """`(N, seats)` float32."""
    terminated: Array
    truncated: Array


class Batch:
    """`num_envs` slots, each playing one game after another. One caller may use it at a time."""

    def __init__(self, game: Game, num_envs: int, seed: int | None = None, threads: int = 1) -> None:
        self.game = game
        self.num_envs = positive("num_envs", num_envs)
        self.threads = positive("threads", threads)
        self.layout = game.layout
        self.states = records(self.num_envs, game.state_type)
        self.slots = records(self.num_envs, drivers.SLOT)
        self.slots["next_game"] = np.arange(self.num_envs)
        self._seed: int | None = None
        if seed is not None:
            self._settle_seed(seed)
        self._checked_out: Step | None = None

    @classmethod
    def holding(cls, game: Game, states: Array, seed: int | None = None, threads: int = 1) -> "Batch":
        """A batch that starts from copies of these states. `seed` deals the games after them."""
        batch = cls(game, len(states), seed, threads)
        batch._settle_seed()
        whole(batch.states)[:] = whole(states)
        return batch

    @property
    def seed(self) -> int:
        """If none was given, it is drawn when it is first needed. So copies made before then deal apart."""
        return self._settle_seed()

    def _settle_seed(self, seed: int | None = None) -> int:
        if self._seed is None:
            self.slots["seed"] = self._seed = checked_seed(seed)
        return self._seed

    @functools.cached_property
    def observation_space(self) -> Any:
        return self.layout.space()

    @functools.cached_property
    def action_space(self) -> Any:
        return Discrete(self.game.n_actions)

    @property
    def state(self) -> Any:
        """The record array itself, with fields as attributes."""
        return named(self.states)

    def reset(self, seeds: ArrayLike | None = None) -> Step:
        """Deal each slot's next game or, with `seeds`, what `env.reset(seed=...)` deals for each."""
        self._settle_seed()
        if seeds is not None:
            self.reseed(seeds)
        return self._run(np.full(self.num_envs, drivers.NEW_GAME), None)

    def reseed(self, seeds: Any) -> None:
        """Give each slot a seed of its own, from its next game on. A slot given None goes on as it was."""
        if np.shape(seeds := plain(seeds)) != (self.num_envs,):
            raise UserError(f"seeds must be {self.num_envs} whole numbers, one for each slot")
        given = {row: checked_seed(seed) for row, seed in enumerate(seeds) if seed is not None}
        self._settle_seed()
        self.slots["seed"][list(given)] = np.array(list(given.values()), np.uint64)
        self.slots["next_game"][list(given)] = 0

    def step(self, actions: ArrayLike, out: Step | None = None) -> Step:
        """Apply one action a game. An illegal one raises before any game has changed."""
        self.require_games()
        return self._run(
            whole_numbers("actions", actions, self.num_envs, IllegalActionError), out, checking=True
        )

    def current(self) -> Step:
        """The decisions that are waiting, with no game stepped."""
        self.require_games()
        return self._run(np.full(self.num_envs, drivers.NO_ACTION), None)

    def observe(self, seats: ArrayLike, rows: ArrayLike | None = None) -> Array:
        """What `seats` (one for all games, or one a game) know now, in all games or just in `rows`."""
        chosen = (
            np.arange(self.num_envs) if rows is None else np.arange(self.num_envs)[np.atleast_1d(plain(rows))]
        )
        return self._observe(chosen, self._seats(seats)[chosen])

    def waiting(self, rows: Array) -> tuple[Array, Array, Array]:
        """The observation, action mask and seat of the decisions in these rows."""
        seats = self.states["seat"][rows].astype(np.int64)  # This also checks the rows.
        masks = self.states["mask"][rows].astype(np.int8, copy=False)
        return self._observe(np.ascontiguousarray(rows, np.int64), seats), masks, seats

    def privileged(self) -> Array:
        """Everything, hidden or not, as `game.privileged_layout` lays it out."""
        self.require_games()
        out = np.zeros((self.num_envs, self.game.privileged_layout.size), np.int8)
        self.game.compiled(drivers.reveal)(self.states, self.game.packed, out)
        return out

    def evaluate(self) -> Array:
        """`(N, seats)` estimates of the final rewards, from public facts alone."""
        self.require_games()
        out = np.zeros((self.num_envs, self.game.seats), np.float32)
        self.game.compiled(drivers.evaluate)(self.states, self.game.packed, out)
        return out

    def resample(self, seats: ArrayLike, seed: int | None = None) -> "Batch":
        """A new batch, in which what `seats` cannot know and all future chance are redrawn."""
        knowers = self._seats(seats)
        copies = Batch.holding(self.game, self.states, seed, self.threads)
        self.game.compiled(drivers.resample)(copies.states, self.game.packed, copies.slots, knowers)
        return copies

    def take(self, rows: ArrayLike) -> "Batch":
        """A new batch of exact copies of these rows, which may repeat."""
        chosen = np.atleast_1d(np.asarray(rows))
        copies = Batch.holding(self.game, whole(self.states)[chosen], self.seed, self.threads)
        copies.slots[:] = self.slots[chosen]
        return copies

    def checked(self, actions: ArrayLike) -> Array:
        """The actions as kernels take them, once they are known to be allowed in the live games."""
        numbers = whole_numbers("actions", actions, self.num_envs, IllegalActionError)
        lenient = self.game.options.illegal == "forfeit"
        self.require_games()
        row = self.game.compiled(drivers.first_illegal)(self.states, numbers, lenient)
        if row >= 0:
            raise illegal_action(self.game, self.state[row], int(numbers[row]), f"row {row}: ")
        return numbers

    def require_games(self) -> None:
        if not self.states["seats"][-1]:
            raise UserError("the batch holds no games yet: call reset() first")

    def _observe(self, rows: Array, seats: Array) -> Array:
        out = np.empty((len(rows), self.layout.size), np.int8)
        self.game.compiled(drivers.observe)(self.states, self.game.packed, rows, seats, out)
        return out

    def _run(self, actions: Array, out: Step | None, checking: bool = False) -> Step:
        if out is None:
            out = Step(*(np.empty(shape, dtype) for shape, dtype in self._step_shapes()))
        elif out is not self._checked_out:
            self._check_out(out)
        run = self.game.compiled(drivers.step_batch)
        threads = 1 if config.DISABLE_JIT else max(min(self.threads, self.num_envs // MIN_ROWS_PER_THREAD), 1)
        counters = np.zeros((len(drivers.COUNTERS), threads + 1), np.int64)
        lenient = self.game.options.illegal == "forfeit"
        args = (
            self.states,
            self.game.packed,
            self.slots,
            self.game.lines_in_use,
            actions,
            *out,
            checking,
            lenient,
            counters,
            threads,
        )
        others = [_pool(os.getpid(), threads - 1).submit(run, *args, thread) for thread in range(1, threads)]
        try:
            accepted = run(*args, 0)
        finally:
            for other in others:
                other.result()
        if not accepted:
            self.checked(actions)  # raises, with the reason
        return out

    def _step_shapes(self) -> list[tuple[tuple[int, ...], Any]]:
        games = self.num_envs
        return [
            ((games, self.layout.size), np.int8),
            ((games, self.game.n_actions), np.int8),
            ((games,), np.int64),
            ((games, self.game.seats), np.float32),
            ((games,), np.bool_),
            ((games,), np.bool_),
        ]

    def _check_out(self, out: Step) -> None:
        if not isinstance(out, Step) or not all(
            isinstance(array, np.ndarray) and (array.shape, array.dtype) == expected and array.flags.carray
            for array, expected in zip(out, self._step_shapes(), strict=True)
        ):
            raise UserError("out must be a step that this batch, or one of its size and game, returned")
        self._checked_out = out

    def _seats(self, seats: ArrayLike) -> Array:
        self.require_games()
        each = np.full(self.num_envs, plain(seats)) if np.ndim(seats) == 0 else seats
        numbers = whole_numbers("seats", each, self.num_envs, UserError)
        if numbers.min() < 0 or numbers.max() >= self.game.seats:
            raise UserError(f"seats must be from 0 to {self.game.seats - 1}")
        return numbers


@functools.cache
def _pool(process: int, workers: int) -> ThreadPoolExecutor:
    """Shared by all batches. A forked child has none of its parent's threads, so it gets its own."""
    return ThreadPoolExecutor(workers, thread_name_prefix="wartable")
