"""A training run, from its first rollout to its last checkpoint."""

import dataclasses
import math
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from stable_baselines3.common.logger import configure

from wartable.agents import NamedAgent, NeuralAgent, make_agent
from wartable.agents.naming import is_built_in, source_file, trained
from wartable.agents.runner.identities import absorb, digests_of, identity_of, revisions_of
from wartable.agents.runner.match_loop import check_agent
from wartable.envs import Game, UserError
from wartable.envs.core import Array
from wartable.envs.core.system.interrupts import uninterrupted
from wartable.envs.core.system.output import Output, naming

from . import run
from .configuring import make_settings
from .curve import draw_curve
from .evaluation import evaluate
from .league import League, Rollout, fixed_opponent, league_shares, suited_lambda, survey
from .learner import Learner
from .networks.policy import Scaling
from .run import Record
from .settings import Settings

FEWEST_TRANSITIONS = 2  # Advantages cannot be normalised with fewer.
SURVEY, EVALUATION, PLAY = range(3)  # each has deals of its own

Progress = Callable[[float, Record], None]
"""Called after each update, with the fraction of the run that is done and the record so far."""


class Caller(NamedTuple):
    """The hooks by which a command follows and adjusts a run."""

    progress: Progress | None = None
    show: Callable[[dict[str, Any]], None] = lambda record: None
    """Called with the record, before the last checkpoint is saved."""
    load: Callable[[str], NamedAgent] = make_agent
    """Makes an instance of the fixed opponent."""
    is_judging: bool = False
    """True if the run measures its opponent, as `exploit` does. It then resumes only against the same one."""


QUIET = Caller()


class Trainer:
    def __init__(self, game: Game, record: Record, scaling: Scaling, caller: Caller) -> None:
        self.game, self.record, self.caller = game, record, caller
        self.settings = settings = make_settings(record.settings)
        _check_device(settings.device)
        self.learner = Learner(game, settings, scaling)
        self.policy = self.learner.policy
        # Two instances, because an agent keys its memory by game id, and evaluations reuse the ids from 0.
        self.opponent, self.examiner = (caller.load(fixed_opponent(game, settings)) for _ in range(2))
        check_agent(self.examiner, game)
        self.league = League(
            game, settings, self.policy, _seed(settings, PLAY, record.updates), self.opponent
        )

    @classmethod
    def begin(cls, game: Game, settings: Settings, caller: Caller = QUIET) -> "Trainer":
        start = trained(settings.init).network(game) if settings.init else None
        read_already: Array | bool = False
        if start:
            settings = dataclasses.replace(settings, hidden=tuple(len(layer.bias) for layer in start.hidden))
            read_already = (start.hidden[0].weight != 0).any(axis=0)
        if settings.gae_lambda is None:
            settings = dataclasses.replace(settings, gae_lambda=suited_lambda(game, _seed(settings, SURVEY)))
        names = (fixed_opponent(game, settings), "random", "snapshots", "self")
        opponents = [name for name, share in zip(names, league_shares(settings), strict=True) if share]
        used = {
            "warm_start": bool(settings.warm_start and game.scripted is not None and not start),
            "warm_start_steps": 0,
            "shaping": settings.shaping,
            "init": settings.init,
            "opponents": list(dict.fromkeys(opponents)),
        }
        record = Record(game.id(), game.given_options(), game.to_data(), dataclasses.asdict(settings), used)
        record.env_identity, record.code = game.identity, game.code
        trainer = cls(game, record, Scaling.fit(survey(game, _seed(settings, SURVEY)), read_already), caller)
        if start:
            record.identities |= digests_of([NamedAgent("init", start)], game)
            trainer.policy.load_agent(start)
        return trainer

    @classmethod
    def restored(
        cls, game: Game, record: Record, arrays: Mapping[str, Array], caller: Caller = QUIET
    ) -> "Trainer":
        trainer = cls(game, record, Scaling(**_within("scaling", arrays)), caller)
        trainer._check_opponent()
        policy = trainer.policy
        policy.load_state_dict(_tensors(_within("policy", arrays)))
        optimiser = policy.optimizer.state_dict()
        optimiser["state"] = {int(key): _tensors(each) for key, each in _groups("optimiser", arrays).items()}
        policy.optimizer.load_state_dict(optimiser)
        trainer.league.snapshots = [_tensors(each) for each in _groups("snapshots", arrays).values()]
        return trainer

    @property
    def done(self) -> float:
        """The share of the budget that is spent."""
        if self.settings.steps is not None:
            return min(self.record.steps / self.settings.steps, 1.0)
        assert self.settings.minutes is not None
        return min(self.record.seconds / (60 * self.settings.minutes), 1.0)

    def finish(self, folder: Path, output: Output) -> dict[str, Any]:
        """Train to the end of the budget. However the run ends, the last complete update is saved."""
        record, progress = self.record, self.caller.progress
        with naming(folder / run.LOGS):
            logger = configure(str(folder / run.LOGS), ["tensorboard"])
        self.learner.set_logger(logger)
        began = saved = time.perf_counter()
        began -= record.seconds
        record.finished = self.done >= 1 and record.finished
        self._save(folder)
        with output.working():
            while not record.finished:
                before = self.done
                if before < 1:
                    self.update()
                record.seconds = time.perf_counter() - began
                if self._passed(self.settings.snapshots, before):
                    self.league.take_snapshot()
                if is_due := self._passed(self.settings.evaluations, before) or self.done >= 1:
                    is_last = self.done >= 1
                    self._evaluate()
                    record.seconds, record.finished = time.perf_counter() - began, is_last
                with uninterrupted():
                    with naming(folder / run.LOGS):
                        self._log()
                    if is_due:
                        draw_curve(folder / run.CURVE, self.game.title, record)
                    if time.perf_counter() - saved >= self.settings.checkpoint_seconds:
                        self._save(folder)
                        saved = time.perf_counter()
                    if progress:
                        progress(self.done, record)
        if not record.steps:
            output.raise_failure()
        saves = (lambda _: self._save(folder), lambda _: logger.close())
        self._note_opponent()
        return output.deliver(record.summary(), self.caller.show, *saves)

    def update(self) -> None:
        """Play one rollout, and learn from it."""
        record, league, done = self.record, self.league, self.done
        warm_share = self.settings.warm_start if record.used["warm_start"] else 0.0
        # A run that is given more budget later does not go back to imitating.
        imitating = done < warm_share and record.used["warm_start_steps"] == record.steps
        left = (self.settings.steps or math.inf) * (warm_share if imitating else 1) - record.steps
        # The learner soon plays in place of its teacher, so that it learns to recover from its own mistakes.
        rollout = league.collect(max(1 - 3 * done / warm_share, 0) if imitating else None, max(left, 1))
        with uninterrupted():
            self._learn(rollout, imitating, warm_share)

    def _learn(self, rollout: Rollout, imitating: bool, warm_share: float) -> None:
        record, league, done = self.record, self.league, self.done
        record.steps += league.decisions
        record.updates += 1
        if imitating:
            record.used["warm_start_steps"] = record.steps
        if len(rollout.actions) < FEWEST_TRANSITIONS:
            return
        if imitating:
            self.learner.imitate(rollout, 1 - done / warm_share, league.rng)
        else:
            self.learner.improve(rollout, min((1 - done) / max(1 - warm_share, 1e-9), 1), league.rng)

    def agent(self) -> NeuralAgent:
        record = self.record
        return self.policy.to_agent(
            self.game,
            self.settings.temperature,
            {"options": record.options, "steps": record.steps, **record.used},
        )

    def _check_opponent(self) -> None:
        record, name = self.record, self.settings.against
        is_ours = name and is_built_in(name) and not source_file(name)
        if name and (self.caller.is_judging or not is_ours):
            record.check_opponent(identity_of(self.opponent, self.game))
        is_known = record.opponent or (is_ours and not revisions_of(self.opponent.agent, self.game))
        if self.caller.is_judging and not is_known:
            raise UserError(
                f"an earlier version began this run, and did not record enough to tell if {name} is the "
                f"same; {run.START_AGAIN}"
            )

    def _note_opponent(self) -> None:
        if self.settings.against and (identity := identity_of(self.opponent, self.game)):
            self.record.opponent, self.record.identities["against"] = identity.to_data(), identity.digest

    def _passed(self, marks: int, before: float) -> bool:
        return int(self.done * marks) > int(before * marks)

    def _evaluate(self) -> None:
        agent, settings, seed = (
            self.agent(),
            self.settings,
            _seed(self.settings, EVALUATION, self.record.updates),
        )
        opponents = {"random": make_agent("random"), fixed_opponent(self.game, settings): self.examiner}
        results = {
            name: evaluate(self.game, agent, each, settings.evaluation_games, seed)
            for name, each in opponents.items()
        }
        absorb(self.opponent, self.game, identity_of(self.examiner, self.game))
        self.record.evaluations.append(
            {"steps": self.record.steps, "seconds": self.record.seconds, "against": results}
        )
        for opponent, result in results.items():
            for name, key in (("win_rate", "value"), ("low", "low"), ("high", "high")):
                self.learner.logger.record(f"evaluation/{opponent}/{name}", result[key])

    def _log(self) -> None:
        logger = self.learner.logger
        for opponent, rewards in self.league.results.items():
            logger.record(f"league/mean_return_against_{opponent}", float(np.mean(rewards)))
        self.league.results.clear()
        logger.record("time/steps_per_second", self.record.steps / self.record.seconds)
        logger.dump(self.record.steps)

    def _save(self, folder: Path) -> None:
        agent = self.agent()  # This refuses weights that have diverged, before they replace good ones.
        groups: dict[str, Mapping[str, Any]] = {
            "scaling": self.policy.scaling._asdict(),
            "policy": self.policy.state_dict(),
            **{f"optimiser/{key}": each for key, each in self.policy.optimizer.state_dict()["state"].items()},
            **{f"snapshots/{place:04}": each for place, each in enumerate(self.league.snapshots)},
        }
        arrays = {
            f"{group}/{name}": torch.as_tensor(value).cpu().numpy()
            for group, values in groups.items()
            for name, value in values.items()
        }
        self._note_opponent()
        run.save_checkpoint(folder, self.record, arrays)
        agent.save(folder / run.AGENT)


def _seed(settings: Settings, *purpose: int) -> int:
    """A hashed seed for one purpose, so that training never sees the deals of small test seeds."""
    return int(np.random.SeedSequence([settings.seed, *purpose]).generate_state(1, np.uint64)[0])


def _check_device(device: str) -> None:
    try:
        torch.zeros(1, device=device).cpu()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise UserError(f"device {device!r} cannot be used here: {str(error).splitlines()[0]}") from None


def _within(group: str, arrays: Mapping[str, Array]) -> dict[str, Array]:
    return {
        name.removeprefix(f"{group}/"): array
        for name, array in arrays.items()
        if name.startswith(f"{group}/")
    }


def _groups(group: str, arrays: Mapping[str, Array]) -> dict[str, dict[str, Array]]:
    inner = _within(group, arrays)
    return {key: _within(key, inner) for key in sorted({name.partition("/")[0] for name in inner})}


def _tensors(arrays: Mapping[str, Array]) -> dict[str, torch.Tensor]:
    return {name: torch.tensor(array) for name, array in arrays.items()}
