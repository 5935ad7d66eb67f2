"""A training run's settings. Only the standard library is imported here, so that `--help` is quick."""

from dataclasses import dataclass, field
from typing import Any

DEFAULT_MINUTES = 10.0
FROM_SCRATCH = {"learning_rate": 2.5e-3, "entropy": 0.02, "barrier": 0.01}
# The long steps and wide exploration that suit a new network make a trained one unlearn its game.
FROM_WEIGHTS = {"learning_rate": 4e-4, "entropy": 0.003, "barrier": 0.002}


def _setting(default: Any, meaning: str, low: float | None = None, high: float | None = None) -> Any:
    return field(default=default, metadata={"meaning": meaning, "low": low, "high": high})


def _gentler_with_init(name: str, meaning: str, low: float, high: float) -> Any:
    defaults = f"By default it is {FROM_SCRATCH[name]}, or {FROM_WEIGHTS[name]} with init."
    return _setting(None, f"{meaning} {defaults}", low, high)


@dataclass(frozen=True)
class Settings:
    """The settings of a training run.

    Each is also a flag of `wartable train`, and a key of its `--config` TOML file. `wartable train --help`
    explains them all.
    """

    minutes: float | None = _setting(None, "How many minutes to train; 10 unless steps is given.", 0.001, 1e6)
    steps: int | None = _setting(
        None,
        "Train for this many of the learner's decisions, instead of minutes. This makes a run repeatable.",
        1,
        1e13,
    )
    seed: int = _setting(
        0, "The random seed for the deals, the initial weights and the sampled actions.", 0, 2**64 - 1
    )
    init: str | None = _setting(
        None,
        "Start from a weights file, or from pretrained. "
        "The run keeps its network, and skips the warm start. A larger hidden widens the built-in network.",
    )
    network: str | type | None = _setting(  # noqa: RUF009
        None, "A torch module of your own to train, such as mine.py:Net, instead of the built-in network."
    )
    against: str | None = _setting(
        None, "Train against this agent only, instead of the usual mix of opponents (the league)."
    )
    device: str = _setting("cpu", "The torch device that trains the network, such as cpu or cuda.")
    threads: int | None = _setting(
        None, "How many threads a process uses; by default, one per core, up to 8.", 1, 1024
    )

    warm_start: float = _setting(
        0.1,
        "The fraction of the run spent imitating the scripted agent before self-play; 0 turns this off.",
        0,
        1,
    )
    shaping: float = _setting(
        1.0,
        "The weight of reward shaping, whose potential is the game's own estimate of who is ahead; "
        "0 turns it off.",
        0,
        10,
    )
    scripted_share: float = _setting(0.05, "The fraction of games played against the scripted agent.", 0, 1)
    random_share: float = _setting(
        0.02,
        "The fraction of games played against the random agent, "
        "which reaches positions that scripted never does.",
        0,
        1,
    )
    snapshot_share: float | None = _setting(
        None,
        "The fraction of games played against earlier snapshots of the policy; "
        "by default, a fifth of the rest. All remaining games are self-play.",
        0,
        1,
    )
    sparring: str | None = _setting(
        None, "An agent that joins the league, such as the weights that `arena --exploit` trained."
    )
    sparring_share: float = _setting(0.1, "The fraction of games played against that agent.", 0, 1)
    focus: str | None = _setting(
        None,
        "Variants of the pool that get more practice, by name, such as default,draft. "
        "One that is named twice gets twice as much.",
    )
    focus_share: float = _setting(
        0.5, "The fraction of games that those variants share. The whole pool shares the rest.", 0, 1
    )
    snapshots: int = _setting(
        10, "How many snapshots of the policy are taken, evenly spaced over the run.", 1, 100
    )

    hidden: tuple[int, ...] = _setting(
        (128, 128), "The widths of the built-in network's hidden layers.", 1, 8192
    )
    num_envs: int = _setting(512, "How many games are played at once.", 1, 65_536)
    rollout_steps: int = _setting(
        64, "How many decisions are collected from each game between updates.", 16, 4096
    )
    minibatch: int = _setting(2048, "How many decisions go into one gradient step.", 16, 2**20)
    epochs: int = _setting(1, "How many passes an update makes over its rollout.", 1, 100)
    learning_rate: float | None = _gentler_with_init(
        "learning_rate", "The learning rate after the warm start. It decays to zero over the run.", 1e-8, 1
    )
    imitation_rate: float = _setting(6e-3, "The learning rate during the warm start.", 1e-8, 1)
    gamma: float = _setting(
        1.0, "The discount factor, applied from one of a seat's decisions to its next.", 0, 1
    )
    gae_lambda: float | None = _setting(
        None,
        "GAE's lambda: lower values rely more on the critic. By default it is chosen from the game's length.",
        0,
        1,
    )
    clip_range: float = _setting(
        0.2, "PPO's clip range, which limits how far one update moves the policy.", 0.001, 10
    )
    entropy: float | None = _gentler_with_init(
        "entropy",
        "The weight of the entropy bonus, which encourages exploration. In PPO it decays to zero.",
        0,
        10,
    )
    barrier: float | None = _gentler_with_init(
        "barrier",
        "The weight of PPO's log barrier, which keeps every legal action likely enough to be tried.",
        0,
        10,
    )
    damping: float = _setting(
        0.25,
        "The last fraction of a PPO run, in which the weights are pulled towards their recent average. "
        "This stops self-play from going round in circles.",
        0,
        1,
    )
    sure_share: float = _setting(
        0.2,
        "Updates skip most decisions where the policy is almost certain. This is the fraction that it keeps.",
        0,
        1,
    )
    value_weight: float = _setting(8.0, "The weight of the critic's loss.", 0, 100)

    temperature: float | None = _setting(
        None,
        "The sampling temperature of the saved agent. At 1 it samples as in training; "
        "lower values favour its best action. By default it is 0.25 if that clearly beats 1 as the run ends.",
        0.001,
        10,
    )
    evaluations: int = _setting(
        10, "How many times the agent is evaluated, evenly spaced over the run.", 1, 1000
    )
    evaluation_games: int = _setting(400, "How many games an evaluation plays against each opponent.", 2, 1e6)
    checkpoint_seconds: float = _setting(30.0, "How many seconds pass between checkpoints.", 0, 1e6)
