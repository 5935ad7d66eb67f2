"""`--adapt`: the network learns a game's content before it judges it."""

import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from wartable.agents import NamedAgent
from wartable.agents.neural.content.agent import ContentAgent
from wartable.agents.pretrained import Trained
from wartable.envs import Game, UserError
from wartable.envs.core.system.importing import needing_extra

from ..studies import Progress

MOST_MINUTES = 100_000
SELF_PLAY = {"scripted_share": 0.0, "random_share": 0.0}


class Stage(NamedTuple):
    decisions: int
    """How many each network has learned from so far."""
    agents: list[NamedAgent]
    """One for each game."""


def checked_minutes(minutes: float, agent: NamedAgent, game: Game) -> float:
    if not (isinstance(minutes, int | float) and 0 <= minutes <= MOST_MINUTES):
        raise UserError(f"adapt takes 0 to {MOST_MINUTES:,} minutes, not {minutes!r:.60}")
    if minutes:
        if not (isinstance(agent.agent, Trained) and isinstance(agent.agent.network(game), ContentAgent)):
            raise UserError(
                f"adapt trains the agent, and cannot train {agent.label}; "
                "name pretrained, or weights of the built-in network"
            )
        with needing_extra("train"):
            import wartable.training.trainer  # noqa: F401
    return float(minutes)


def adapting(
    agent: NamedAgent, games: Sequence[Game], minutes: float, stages: int, seed: int, progress: Progress
) -> Iterator[Stage]:
    """Train a copy of the agent on each game. They take turns, so that all learn from as many decisions."""
    from wartable.training.configuring import make_settings
    from wartable.training.trainer import Trainer

    assert isinstance(agent.agent, Trained)
    with tempfile.TemporaryDirectory() as folder:
        agent.agent.network(games[0]).save(start := Path(folder, "start.safetensors"))
        settings = make_settings(
            SELF_PLAY | {"init": str(start), "minutes": max(minutes, 0.001), "seed": seed}
        )
        trainers = [Trainer.begin(game, settings) for game in games]
    seconds = 0.0
    for stage in range(1, stages + 1):
        while True:
            began = time.perf_counter()
            for trainer in trainers:
                trainer.record.seconds = seconds
                trainer.update()
            seconds += time.perf_counter() - began
            progress(done := min(seconds / (60 * minutes), 1))
            if done >= stage / stages:
                break
        agents = [NamedAgent(f"{agent.label} (adapted)", trainer.agent()) for trainer in trainers]
        yield Stage(trainers[0].record.steps, agents)


def adapted(agent: NamedAgent, game: Game, minutes: float, seed: int, progress: Progress) -> NamedAgent:
    return next(adapting(agent, [game], minutes, 1, seed, progress)).agents[0] if minutes else agent
