"""A training run's settings. Only the standard library is imported here, so that `--help` is quick."""

from dataclasses import dataclass, field
from typing import Any

DEFAULT_MINUTES = 10.0


def _setting(default: Any, meaning: str, low: float | None = None, high: float | None = None) -> Any:
    return field(default=default, metadata={"meaning": meaning, "low": low, "high": high})


@dataclass(frozen=True)
class Settings:
    """A run's settings. Each is also a key of a `--config` TOML file, and a flag of `wartable train`."""

    minutes: float | None = _setting(None, "Train for this long; 10 if no budget is given.", 0.001, 1e6)
    steps: int | None = _setting(
        None, "Or for this many learner decisions, which makes a run repeatable.", 1, 1e13
    )
    seed: int = _setting(0, "Seeds the deals, the network and its sampling.", 0, 2**64 - 1)
    init: str | None = _setting(
        None, "Start from these weights, or pretrained, and their sizes, with no warm start."
    )
    against: str | None = _setting(None, "Train against this agent alone, instead of the league.")
    device: str = _setting("cpu", "The torch device of the network, such as cpu or cuda.")
    threads: int | None = _setting(None, "Torch's threads; by default, one a core up to 8.", 1, 1024)

    warm_start: float = _setting(0.2, "The share of the budget spent imitating scripted; 0 for none.", 0, 1)
    shaping: float = _setting(1.0, "The weight of potential-based shaping from evaluate; 0 for none.", 0, 10)
    scripted_share: float = _setting(0.7, "The league's share of games against scripted.", 0, 1)
    random_share: float = _setting(
        0.1, "Its share against random, which strays where scripted never goes.", 0, 1
    )
    snapshot_share: float = _setting(0.1, "Its share against past snapshots. The rest is self-play.", 0, 1)
    snapshots: int = _setting(10, "How many snapshots are taken, evenly over the run.", 1, 100)

    hidden: tuple[int, ...] = _setting((128, 128), "The widths of the hidden layers.", 1, 8192)
    num_envs: int = _setting(512, "Games played at once.", 1, 65_536)
    rollout_steps: int = _setting(128, "Decisions in each of them between updates.", 16, 4096)
    minibatch: int = _setting(4096, "Decisions in one gradient step.", 16, 2**20)
    epochs: int = _setting(1, "Passes over each rollout.", 1, 100)
    learning_rate: float = _setting(2e-3, "PPO's step size, which falls to zero over the run.", 1e-8, 1)
    imitation_rate: float = _setting(6e-3, "The warm start's step size.", 1e-8, 1)
    gamma: float = _setting(1.0, "The discount from one of a seat's decisions to its next.", 0, 1)
    gae_lambda: float | None = _setting(
        None, "Lower trusts the critic more; by default, it suits the game's length.", 0, 1
    )
    clip_range: float = _setting(0.2, "PPO's limit on a policy's change.", 0.001, 10)
    entropy: float = _setting(0.005, "The bonus for exploring, which falls to zero over the run.", 0, 10)
    sure_share: float = _setting(
        0.2, "The share that PPO trains on, of the decisions that the policy is sure of.", 0, 1
    )
    value_weight: float = _setting(1.0, "The weight of the critic's loss.", 0, 100)

    temperature: float = _setting(
        0.25, "The saved agent's: 1 samples as in training, and less is surer.", 0.001, 10
    )
    evaluations: int = _setting(10, "How many evaluations are made, evenly over the run.", 1, 1000)
    evaluation_games: int = _setting(400, "Games against each opponent in one evaluation.", 2, 1e6)
    checkpoint_seconds: float = _setting(30.0, "The longest time between checkpoints.", 0, 1e6)
