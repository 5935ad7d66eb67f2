"""Rollouts against a league: the current policy, its past snapshots, and a few fixed agents."""

import math
from collections import defaultdict
from enum import IntEnum

import numpy as np

from wartable.agents import AgentSpec, NamedAgent, NeuralAgent, against, make_agent
from wartable.agents.runner.match_loop import play_deals
from wartable.agents.runner.opponents import SELF
from wartable.envs import Batch, Game, UserError
from wartable.envs.core import NONE, STREAM, Array, kernel
from wartable.envs.core.content.schema import split_commas
from wartable.envs.core.engine.chance import draw_variant
from wartable.envs.core.errors import unknown
from wartable.envs.core.jit.entry_points import entry_point
from wartable.envs.core.jit.records import records

from .experience import Lesson, Targets, targets_of
from .networks.network import Network
from .settings import Settings

SURVEY_GAMES = 256
CREDITED_SHARE, LEAST_LAMBDA = 1 / 12, 0.8
FEWEST_STEPS = 100  # decisions that each parallel game should get, over a whole run
SNAPSHOT_SHARE = 0.2  # by default, of the games that no fixed agent plays


class Opponent(IntEnum):
    FIXED = 0
    RANDOM = 1
    SNAPSHOT = 2
    SPARRING = 3
    CURRENT = 4


def fixed_opponent(game: Game, settings: Settings) -> str:
    return settings.against or ("random" if game.scripted is None else "scripted")


def league_shares(settings: Settings) -> list[float]:
    """The share of games against each `Opponent`."""
    if settings.against:
        return [1, 0, 0, 0, 0]
    sparring = settings.sparring_share if settings.sparring else 0
    rest = max(round(1 - settings.scripted_share - settings.random_share - sparring, 9), 0)
    past = SNAPSHOT_SHARE * rest if settings.snapshot_share is None else settings.snapshot_share
    return [settings.scripted_share, settings.random_share, past, sparring, max(round(rest - past, 9), 0)]


def focused_variants(game: Game, settings: Settings) -> list[int]:
    """The place in the pool of each variant that `focus` names."""
    if not settings.focus:
        return []
    if len(names := [str(each.variant) for each in game.variants]) == 1:
        raise UserError("setting focus: this needs a pool of several variants; give the option pool")
    for name in (chosen := split_commas(settings.focus)):
        if name not in names:
            raise UserError(f"setting focus: {unknown('variant', name, names)}")
    return [names.index(name) for name in chosen]


@kernel
def skip_to(slots: Array, rows: Array, wanted: Array, variants: int, streams: Array) -> None:
    """A deal's number decides its variant, so pass over the deals that would play another."""
    for index in range(len(rows)):
        slot = slots[rows[index]]
        while np.int64(draw_variant(streams[0], slot.seed, slot.next_game, variants)) != wanted[index]:
            slot.next_game += 1


def suited_lambda(game: Game, seed: int) -> float:
    """The GAE lambda that credits a decision with about the next twelfth of its seat's game.

    With a shorter reach, the learner in a long game goes for quick gains in `evaluate`, and unlearns its
    long-term plans.
    """
    player = make_agent("random" if game.scripted is None else "scripted")
    games = play_deals(game, [player], seed, np.arange(SURVEY_GAMES), np.zeros((1, game.seats), np.int64))
    decisions = float(games.players["decisions"].mean() / games.batch.states["seats"].mean())
    return round(max(1 - 1 / (CREDITED_SHARE * decisions), LEAST_LAMBDA), 3)


class League:
    def __init__(
        self,
        game: Game,
        settings: Settings,
        network: Network,
        seed: int,
        fixed: NamedAgent,
        sparring: NamedAgent,
        first: NeuralAgent,
    ) -> None:
        """`first` stands in for the snapshots until there is one."""
        self.settings, self.network = settings, network
        self.focus = focused_variants(game, settings)
        self.snapshots: list[NeuralAgent] = []
        self.rng = np.random.default_rng(seed)
        self.results: dict[str, list[float]] = defaultdict(list)
        """The learner's final rewards in the last rollout, by opponent."""
        self.decisions = 0
        """How many decisions the learner made in the last rollout."""
        # A short run plays fewer games at once, or no game would get far enough to learn from.
        games = settings.num_envs
        if settings.steps is not None:
            games = min(games, -(-settings.steps // FEWEST_STEPS))
        batch = Batch(game, games, seed)
        if network.needs_events:
            batch.keep_events()
        opponents: list[AgentSpec] = [fixed, "random", NamedAgent("snapshot", first), sparring, SELF]
        self.games = against(batch, opponents, shares=league_shares(settings))
        self.games.loop.one_round = True
        self._deal(np.arange(games))

    def collect(
        self, policy: NeuralAgent, teacher_plays: float | None = None, most: float = math.inf
    ) -> Targets:
        """Play one rollout, which ends early once the learner has made about `most` decisions.

        In the warm start, `scripted` labels every decision, and plays the fraction `teacher_plays` itself.
        """
        settings, loop, games = self.settings, self.games.loop, self.games.batch.num_envs
        past = self.snapshots[self.rng.integers(len(self.snapshots))] if self.snapshots else policy
        loop.agents[Opponent.SNAPSHOT] = NamedAgent("snapshot", past)
        each, imitating = math.ceil(min(settings.rollout_steps, most / games)), teacher_plays is not None
        # Where the policy is almost certain there is next to no gradient, so most such decisions are dropped.
        sure_share = 1.0 if imitating else settings.sure_share
        lesson = Lesson(each, float(sure_share), imitating, float(teacher_plays or 0))
        self.results.clear()
        actor = self.network.actor(policy, loop, lesson, self.rng)
        while len(actor.decisions) < each * games:
            loop.play(actor.act())
            while len(ended := np.flatnonzero(~loop.live)):  # Dealing lets the other games move on too.
                self._settle(ended, actor.decisions, actor.latest)
                self._deal(ended)
        self.decisions = len(actor.decisions)
        assert settings.gae_lambda is not None
        return targets_of(actor.decisions, games, settings.gamma, settings.gae_lambda)

    def _deal(self, rows: Array) -> None:
        if self.focus:
            chosen = rows[self.rng.random(len(rows)) < self.settings.focus_share]
            batch, wanted = self.games.batch, self.rng.choice(self.focus, len(chosen))
            run = entry_point("the trainer", skip_to)
            run(batch.slots, chosen, wanted, len(batch.game.variants), records(1, STREAM))
        self.games.deal(rows)

    def _settle(self, ended: Array, decisions: Array, latest: Array) -> None:
        """Give each finished game's rewards to the learner's last decision in it."""
        rewards, own_seats = self.games.batch.states["rewards"], self.games.first_seats()
        rows = ended[latest[ended] != NONE]
        decisions["rewards"][latest[rows], : rewards.shape[1]] = rewards[rows]
        decisions["done"][latest[rows]] = True
        latest[rows] = NONE
        for opponent in Opponent:
            if len(met := rows[self.games.opponent[rows] == opponent]):
                self.results[opponent.name.lower()] += rewards[met, own_seats[met]].tolist()
