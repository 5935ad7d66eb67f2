"""A training run, from its first rollout to its last checkpoint."""

import dataclasses
import math
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch

from wartable.agents import NamedAgent, NeuralAgent, make_agent
from wartable.agents.naming import is_built_in, source_file, trained
from wartable.agents.neural.coverage import coverage_of
from wartable.agents.runner.identities import absorb, digests_of, identity_of, revisions_of
from wartable.agents.runner.match_loop import check_agent
from wartable.envs import Game, UserError
from wartable.envs.core import Array
from wartable.envs.core.system.interrupts import uninterrupted
from wartable.envs.core.system.output import Output

from . import run
from .checkpoint import Checkpoint
from .configuring import make_settings
from .curve import draw_curve
from .evaluation import RIVALS, best_temperature, evaluate, rated
from .league import League, fixed_opponent, league_shares, suited_lambda
from .learner import Learner
from .logs import Logs
from .networks.choosing import continued, network_of, new_network
from .networks.network import Network
from .peers import ALONE, Peers
from .run import Record
from .settings import FROM_SCRATCH, FROM_WEIGHTS, Settings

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
    module_class: type | None = None
    """What the setting `network` names."""
    peers: Peers = ALONE


QUIET = Caller()


class Trainer:
    def __init__(self, game: Game, record: Record, network: Network, caller: Caller) -> None:
        self.game, self.record, self.caller, self.peers = game, record, caller, caller.peers
        self.settings = settings = make_settings(record.settings)
        self.network = network.to(_checked_device(self.peers.device(settings.device)))
        self.learner = Learner(network, settings, self.peers)
        self.rivals: list[NeuralAgent] = []
        self._coverage = coverage_of(game)
        # Two instances, because an agent keys its memory by game id, and evaluations reuse the ids from 0.
        self.opponent, self.examiner = (caller.load(fixed_opponent(game, settings)) for _ in range(2))
        sparring = caller.load(settings.sparring) if settings.sparring else make_agent("random")
        for agent in (self.examiner, sparring):
            check_agent(agent, game)
        seed = _seed(settings, PLAY, record.updates, self.peers.rank)
        self.league = League(game, settings, network, seed, self.opponent, sparring, self.agent(1))

    @classmethod
    def begin(cls, game: Game, settings: Settings, caller: Caller = QUIET) -> "Trainer":
        start = settings.init and trained(settings.init, caller.module_class).network(game)
        seed = _seed(settings, SURVEY)
        if start:
            network, hidden = continued(game, start, settings.hidden, seed)
            settings = dataclasses.replace(settings, hidden=hidden)
        else:
            network = new_network(game, settings, caller.module_class, seed)
        defaults: dict[str, Any] = FROM_WEIGHTS if start else FROM_SCRATCH
        unset = {name: value for name, value in defaults.items() if getattr(settings, name) is None}
        settings = dataclasses.replace(settings, **unset)
        if settings.gae_lambda is None:
            settings = dataclasses.replace(settings, gae_lambda=suited_lambda(game, seed))
        names = (fixed_opponent(game, settings), "random", "snapshots", settings.sparring, "self")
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
        if start:
            record.identities |= digests_of([NamedAgent("init", start)], game)
        return cls(game, record, network, caller)

    @classmethod
    def restored(
        cls, game: Game, record: Record, arrays: Mapping[str, Array], caller: Caller = QUIET
    ) -> "Trainer":
        saved = Checkpoint.read(game, record, arrays, caller.module_class)
        trainer = cls(
            game,
            record,
            network_of(game, saved.policy, _seed(make_settings(record.settings), SURVEY)),
            caller,
        )
        trainer._check_opponent()
        trainer.learner.optimiser.restore(saved.optimiser)
        trainer.league.snapshots, trainer.rivals = list(saved.snapshots), list(saved.rivals)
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
        record, progress, logs = self.record, self.caller.progress, Logs(folder / run.LOGS)
        began = saved = time.perf_counter()
        began -= record.seconds
        record.finished = is_idle = self.done >= 1 and record.finished
        if not (is_idle and (folder / run.AGENT).exists()):
            self._save(folder)
        with output.working():
            while not record.finished:
                before = self.done
                self._advance(began)
                if is_due := self._passed(self.settings.evaluations, before) or self.done >= 1:
                    self._evaluate(logs)
                    record.finished = self.done >= 1
                with uninterrupted():
                    logs.write(self._figures(), record.steps)
                    if is_due:
                        draw_curve(folder / run.CURVE, self.game.title, record)
                    if time.perf_counter() - saved >= self.settings.checkpoint_seconds:
                        self._save(folder)
                        saved = time.perf_counter()
                    if progress:
                        progress(self.done, record)
        if not record.steps:
            output.raise_failure()
        saves = [] if is_idle else [lambda _: self._save(folder)]
        self._note_opponent()
        return output.deliver(record.summary(), self.caller.show, *saves, lambda _: logs.close())

    def assist(self) -> dict[str, Any]:
        """Train beside the first process, which keeps the clock and the files."""
        while self.done < 1:
            self._advance(0)
        return self.record.summary() | {"finished": True}

    def _advance(self, began: float) -> None:
        before = self.done
        if before < 1:
            self.update()
            self.record.seconds = self.peers.gathered(time.perf_counter() - began)[0]
        if self._passed(self.settings.snapshots, before):
            self.league.snapshots.append(self.agent(1))

    def update(self) -> None:
        """Play one rollout, and learn from it."""
        record, league, done = self.record, self.league, self.done
        warm_share = self.settings.warm_start if record.used["warm_start"] else 0.0
        # A run that is given more budget later does not go back to imitating.
        imitating = done < warm_share and record.used["warm_start_steps"] == record.steps
        left = (self.settings.steps or math.inf) * (warm_share if imitating else 1) - record.steps
        # The learner soon plays in place of its teacher, so that it learns to recover from its own mistakes.
        teacher_plays = max(1 - 3 * done / warm_share, 0) if imitating else None
        policy = self.network.practising(
            np.random.default_rng(_seed(self.settings, PLAY, record.updates)), **self._about(1)
        )
        targets = league.collect(policy, teacher_plays, max(left / self.peers.size, 1))
        with uninterrupted():
            if imitating:
                self.learner.imitate(targets, 1 - done / warm_share, league.rng)
            else:
                self.learner.improve(targets, min((1 - done) / max(1 - warm_share, 1e-9), 1), league.rng)
            record.steps += sum(self.peers.gathered(league.decisions))
            record.updates += 1
            if imitating:
                record.used["warm_start_steps"] = record.steps

    def agent(self, temperature: float | None = None) -> NeuralAgent:
        """The policy now. By default, as it is saved."""
        chosen = self.record.evaluations[-1].get("temperature") if self.record.evaluations else None
        return self.network.agent(**self._about(temperature or self.settings.temperature or chosen or 1))

    def _about(self, temperature: float) -> dict[str, Any]:
        record, game = self.record, self.game
        notes = {"options": record.options, "steps": record.steps, **record.used, "coverage": self._coverage}
        return {"game": game.name, "env_version": game.version, "temperature": temperature, "notes": notes}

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

    def _evaluate(self, logs: Logs) -> None:
        game, record, games = self.game, self.record, self.settings.evaluation_games
        seed, policy = _seed(self.settings, EVALUATION, record.updates), self.agent(1)
        temperature = self.settings.temperature or (
            best_temperature(game, policy, games, seed) if self.done >= 1 else 1
        )
        opponents = {"random": make_agent("random"), fixed_opponent(game, self.settings): self.examiner}
        agent = self.agent(temperature)
        results = {name: evaluate(game, agent, each, games, seed) for name, each in opponents.items()}
        absorb(self.opponent, game, identity_of(self.examiner, game))
        rating = rated(game, policy, self.rivals, record.evaluations, games, seed)
        with uninterrupted():
            now = {"steps": record.steps, "seconds": record.seconds, "temperature": temperature}
            record.evaluations.append({**now, "against": results, **rating})
            self.rivals = [*self.rivals, policy][-RIVALS:]
            logs.write_evaluation(record.evaluations[-1])

    def _figures(self) -> dict[str, float]:
        figures = {f"train/{name}": float(value) for name, value in self.learner.figures.items()}
        for opponent, rewards in self.league.results.items():
            figures[f"league/mean_return_against_{opponent}"] = float(np.mean(rewards))
        return figures | {"time/steps_per_second": self.record.steps / self.record.seconds}

    def _save(self, folder: Path) -> None:
        agent = self.agent()  # This refuses weights that have diverged, before they replace good ones.
        optimiser = self.learner.optimiser.state_dict()["state"]
        self.record.agents, arrays = Checkpoint(agent, self.league.snapshots, self.rivals, optimiser).stored()
        self._note_opponent()
        agent.save(folder / run.AGENT)
        run.save_checkpoint(folder, self.record, arrays)


def _seed(settings: Settings, *purpose: int) -> int:
    """A hashed seed for one purpose, so that training never sees the deals of small test seeds."""
    return int(np.random.SeedSequence([settings.seed, *purpose]).generate_state(1, np.uint64)[0])


def _checked_device(device: str) -> str:
    try:
        torch.zeros(1, device=device).cpu()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise UserError(f"device {device!r} cannot be used here: {str(error).splitlines()[0]}") from None
    return device
