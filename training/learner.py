"""The update: imitation in the warm start, and then PPO."""

import functools
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from wartable.envs.core import Array

from .experience import Targets
from .networks.network import Network
from .optimiser import Soap
from .peers import Peers
from .settings import Settings

# Damping: after each update, how far the average follows the weights, and how far they are pulled back to it.
FOLLOW, PULL = 0.1, 0.3
IMITATION_SPLIT = 2  # Labels are far less noisy than advantages, so imitation takes smaller minibatches.
MAX_GRADIENT_NORM = 0.5
FEWEST_TRANSITIONS = 2  # Advantages cannot be normalised with fewer.


class Judged(NamedTuple):
    """What the network now makes of a minibatch."""

    log_probs: Tensor
    """Of the actions that were chosen."""
    entropy: Tensor
    neglect: Tensor
    """The mean of -log p over the legal actions. Unlike the entropy's, its gradient lasts as p vanishes."""
    value_loss: Tensor
    old_log_probs: Tensor
    advantages: Tensor


class Learner:
    def __init__(self, network: Network, settings: Settings, peers: Peers) -> None:
        self.network, self.settings, self.peers = network, settings, peers
        self.parameters = [each for each in network.parameters() if each.requires_grad]
        assert settings.learning_rate and settings.entropy is not None and settings.barrier is not None
        self.rate, self.entropy, self.barrier = settings.learning_rate, settings.entropy, settings.barrier
        self.optimiser = Soap(self.parameters, self.rate)
        self.figures: dict[str, Tensor] = {}
        """Those of the latest step, for the logs."""
        self._averages: list[Tensor] = []

    def improve(self, targets: Targets, remaining: float, rng: np.random.Generator) -> None:
        """`remaining` falls from 1 to 0 over the run after the warm start."""
        settings = self.settings
        loss, is_damped = functools.partial(self._ppo_loss, remaining), remaining < settings.damping
        # A damped run takes longer steps, so that its average moves as fast as the weights did.
        rate = self.rate * min(remaining * (1 + is_damped * PULL / FOLLOW), 1)
        if is_damped and not self._averages:
            self._averages = [each.detach().clone() for each in self.parameters]
        for _ in range(settings.epochs):
            self._descend(loss, targets, settings.minibatch, rate, rng)
        self._damp()

    @torch.no_grad()
    def _damp(self) -> None:
        """Steps that go round in a circle cancel, as in Lookahead-minmax (Chavdarova et al., 2021)."""
        for parameter, average in zip(self.parameters, self._averages, strict=False):
            parameter.lerp_(average.lerp_(parameter, FOLLOW), PULL)

    def _ppo_loss(self, remaining: float, judged: Judged) -> Tensor:
        advantages = (judged.advantages - judged.advantages.mean()) / (judged.advantages.std() + 1e-8)
        ratios, clip = (judged.log_probs - judged.old_log_probs).exp(), self.settings.clip_range
        gain = torch.minimum(advantages * ratios, advantages * ratios.clamp(1 - clip, 1 + clip)).mean()
        return self.barrier * judged.neglect - gain - self.entropy * remaining * judged.entropy

    def imitate(self, targets: Targets, remaining: float, rng: np.random.Generator) -> None:
        """One pass of learning the teacher's actions, while the critic learns as it does in PPO."""
        rate = self.settings.imitation_rate * min(1.0, 0.1 + 2 * remaining)
        size = self.settings.minibatch // IMITATION_SPLIT
        self._descend(lambda judged: -judged.log_probs.mean(), targets, size, rate, rng, "imitation_loss")

    def _descend(
        self,
        policy_loss: Callable[[Judged], Tensor],
        targets: Targets,
        size: int,
        rate: float,
        rng: np.random.Generator,
        name: str = "policy_loss",
    ) -> None:
        self.network.train()
        self.optimiser.param_groups[0]["lr"] = rate
        parts = [
            Targets(*(column[rows] for column in targets))
            for rows in self._split(len(targets.inputs), size, rng)
        ]
        for part, minibatch in zip(parts, self.network.minibatches(parts), strict=True):
            judged = self.judge(part, minibatch)
            loss = policy_loss(judged)
            self.optimiser.zero_grad()
            (loss + self.settings.value_weight * judged.value_loss).backward()  # type: ignore[no-untyped-call]
            for parameter in self.parameters:
                parameter.grad = torch.zeros_like(parameter) if parameter.grad is None else parameter.grad
            self.peers.average(each.grad for each in self.parameters if each.grad is not None)
            torch.nn.utils.clip_grad_norm_(self.parameters, MAX_GRADIENT_NORM)
            self.optimiser.step()
            log_ratios = judged.log_probs.detach() - judged.old_log_probs
            figures = {name: loss, "value_loss": judged.value_loss, "entropy": judged.entropy}
            figures["approx_kl"] = (log_ratios.exp() - 1 - log_ratios).mean()
            self.figures = {key: each.detach() for key, each in figures.items()}
        with torch.no_grad():  # Unlike processors round differently, and would drift apart.
            self.peers.average(self.parameters)

    def _split(self, rows: int, size: int, rng: np.random.Generator) -> Iterator[Array]:
        """Parts of equal size, since a small remainder would make a noisy step. Peers take as many each."""
        if (fewest := min(self.peers.gathered(rows))) >= FEWEST_TRANSITIONS:
            yield from map(np.sort, np.array_split(rng.permutation(rows), max(1, round(fewest / size))))

    def judge(self, targets: Targets, minibatch: Any) -> Judged:
        def tensor(array: Array) -> Any:
            return torch.from_numpy(array).to(self.parameters[0].device)

        logits, values = self.network(minibatch)
        legal, firsts = targets.legal.astype(np.int64), targets.legal.cumsum() - targets.legal
        decisions = tensor(np.repeat(np.arange(len(legal)), legal))
        logits = (
            logits
            - torch.segment_reduce(logits.detach(), "max", lengths=tensor(legal), unsafe=True)[decisions]
        )
        totals = logits.new_zeros(len(legal)).index_add(0, decisions, logits.exp())
        log_probs = logits - totals.log().index_select(0, decisions)
        returns = tensor(targets.returns[:, : values.shape[1]])
        known = ~returns.isnan()
        return Judged(
            neglect=-(log_probs / tensor(np.repeat(legal, legal))).sum() / len(legal),
            log_probs=log_probs.index_select(0, tensor(firsts + targets.choices)),
            entropy=-(log_probs.exp() * log_probs).sum() / len(legal),
            value_loss=((values - returns.nan_to_num()).square() * known).sum() / known.sum(),
            old_log_probs=tensor(targets.log_probs),
            advantages=tensor(targets.advantages),
        )
