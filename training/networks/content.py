"""The built-in network, in torch. `wartable.agents.neural.content` plays the same one in compiled code."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from wartable.agents import NeuralAgent
from wartable.agents.neural.content.agent import ContentAgent
from wartable.agents.neural.content.forward import HEAD_WIDTH
from wartable.agents.neural.content.reading import compiled_reader
from wartable.agents.neural.content.roles import ACTION, BAGS, inputs_of
from wartable.agents.neural.content.weights import (
    FEATURES,
    KNOWN,
    RULES,
    Weights,
    encode_items,
    names_in,
    offset,
    project,
)
from wartable.agents.runner.match_loop import MatchLoop
from wartable.envs import Game
from wartable.envs.core import Array
from wartable.envs.core.engine.events import MAX_SIDES
from wartable.envs.core.play.batch import shared_threads

from ..experience import Lesson, Targets
from .bags import Bags, bags_of
from .network import LEAST_SPREAD, Network, Outputs, survey
from .recording import CompiledActor, Store, read_all

LEAST_ENCODER_WIDTH, CODE_STEP = 64, 16
FORGOTTEN = 0.25  # In a pool, the share of known items that each rollout knows only by their features.
FIXED = (".mean", ".scale")


class Minibatch(NamedTuple):
    bags: list[Bags]
    variants: Tensor
    decisions: Tensor
    """The decision that each legal action belongs to."""
    items: Tensor
    """Those in its bags, which are few of a large pool's."""


class ContentNetwork(Network):
    def __init__(self, game: Game, weights: Weights, threads: int) -> None:
        super().__init__()
        self.game, self.names, self.threads = game, weights.names, threads
        self._fixed = {name: array for name, array in weights.arrays.items() if name.endswith(FIXED)}
        self._keys = {name: name.replace(".", "_") for name in sorted(weights.arrays)}
        for name, key in self._keys.items():
            tensor = torch.tensor(weights.arrays[name], dtype=torch.float32)
            setattr(self, key, nn.Buffer(tensor) if name in self._fixed else nn.Parameter(tensor))
        features, known = game.features, {key: place for place, key in enumerate(self.names[KNOWN])}
        self.items = nn.Buffer(torch.tensor(features.items[:-1]))
        self.rules = nn.Buffer(torch.tensor(features.rules, dtype=torch.float32))
        self.known_rows = nn.Buffer(
            torch.tensor([known.get(key, len(known)) for key in features.ids], dtype=torch.int64)
        )
        self.remembered = nn.Buffer(torch.ones(len(known), 1))
        self.depth = len(weights.hidden) - 1
        self._actor: CompiledActor | None = None

    @property
    def arrays(self) -> dict[str, Tensor]:
        return {name: getattr(self, key) for name, key in self._keys.items()}

    def forward(self, minibatch: Minibatch) -> Outputs:
        arrays = self.arrays
        known, items = nn.functional.pad(arrays[KNOWN] * self.remembered, (0, 0, 0, 1)), minibatch.items
        used = encode_items(arrays, self.items[items], known.index_select(0, self.known_rows[items]))
        used = nn.functional.pad(used, (0, 1), value=1)
        codes = used.new_zeros(len(self.items), used.shape[1]).index_copy(0, items, used)

        def bag_sums(place: int) -> Tensor:
            bags, plain, mixes = (
                minibatch.bags[place],
                *(arrays[f"{BAGS[place]}.{part}"] for part in ("weight", "mixes")),
            )
            mixes = torch.cat([mixes, plain[: len(mixes), None]], dim=1).index_select(0, bags.chunk_roles)
            of_items = nn.functional.embedding(bags.chunk_items, codes) @ mixes
            return bags.sums(torch.cat([plain, of_items.flatten(end_dim=1)]))

        def layer(name: str, units: Tensor, more: Tensor | float = 0) -> Tensor:
            return torch.addmm(arrays[f"{name}.bias"] + more, units, arrays[f"{name}.weight"])

        position, secrets, actions = map(bag_sums, range(len(BAGS)))
        biases = offset(arrays, "position") + project(arrays, RULES, self.rules)
        trunk = (
            position + (biases if len(biases) == 1 else biases.index_select(0, minibatch.variants))
        ).relu_()
        for place in range(self.depth):
            trunk = layer(f"layers.{place}", trunk).relu_()
        heads = layer("heads", trunk, nn.functional.pad(offset(arrays, "action"), (0, HEAD_WIDTH)))
        context, worths = (
            each.index_select(0, minibatch.decisions) for each in torch.split(heads, HEAD_WIDTH, dim=1)
        )
        critic = (layer("critic", trunk, offset(arrays, "secrets")) + secrets).relu_()
        return Outputs(((actions + context).relu_() * worths).sum(dim=1), layer("value", critic))

    def actor(
        self, policy: NeuralAgent, loop: MatchLoop, lesson: Lesson, rng: np.random.Generator
    ) -> CompiledActor:
        assert isinstance(policy, ContentAgent)
        store = self._actor.tape.store if self._actor else Store.empty()
        self._actor = CompiledActor(policy, loop, lesson, store, self.threads)
        return self._actor

    def minibatch(self, inputs: Array, legal: Array) -> Minibatch:
        assert self._actor
        store, device = self._actor.tape.store, self.items.device
        decisions = np.repeat(np.arange(len(legal)), legal)
        actions = (inputs + ACTION - (legal.cumsum() - legal))[decisions] + np.arange(len(decisions))
        seen = np.zeros(len(self.items), np.bool_)
        bags = [
            bags_of(store, firsts, self._fixed[f"{bag}.scale"], len(self.names[f"{bag}.mixed"]), seen, device)
            for bag, firsts in zip(BAGS, (inputs, inputs + 1, actions), strict=True)
        ]
        indices = (store.bounds[inputs - 1], decisions, np.flatnonzero(seen))
        return Minibatch(bags, *(torch.from_numpy(each).to(device) for each in indices))

    def minibatches(self, parts: Sequence[Targets]) -> Iterable[Minibatch]:
        """While a GPU learns from one, the idle cores gather the next."""
        if self.items.is_cpu:
            return super().minibatches(parts)
        threads = shared_threads(os.getpid(), self.threads)
        return threads.map(lambda part: self.minibatch(part.inputs, part.legal), parts)

    def agent(self, **common: Any) -> ContentAgent:
        arrays = {name: tensor.detach().cpu().numpy().copy() for name, tensor in self.arrays.items()}
        return ContentAgent(Weights(arrays, self.names), **common)

    def practising(self, rng: np.random.Generator, **common: Any) -> ContentAgent:
        """An item's learned vector is often withheld, so that the network learns to read new items."""
        remembered = rng.random((len(self.remembered), 1)) >= FORGOTTEN * (len(self.game.variants) > 1)
        self.remembered.copy_(torch.from_numpy(remembered))
        agent = self.agent(**common)
        agent.weights.arrays[KNOWN] *= remembered
        return agent


def adapted(weights: Weights, game: Game, seed: int) -> Weights:
    """These weights, with a row for each input and item of this game. They play as they did."""
    wanted = names_in(game) | {KNOWN: list(dict.fromkeys([*weights.names[KNOWN], *_known_ids(game)]))}
    if all(weights.names[name] == names for name, names in wanted.items()):
        return weights
    arrays, names = weights = weights.renamed(wanted)
    for name, (_, scale, _) in _statistics(game, weights, seed).items():
        arrays[f"{name}.scale"] = np.where(arrays[f"{name}.scale"] == 0, scale, arrays[f"{name}.scale"])
    return Weights(arrays, names)


def widened(weights: Weights, game: Game, hidden: Sequence[int], seed: int) -> Weights:
    """With more units in each layer. The old units do not hear the new ones yet, so it plays as it did."""
    weights = adapted(weights, game, seed)
    wider = initial(game, hidden, seed, len(weights.arrays["code.bias"])).renamed(weights.names)
    for name, array in weights.arrays.items():
        wider.arrays[name][..., : array.shape[-1]] = 0
        wider.arrays[name][tuple(map(slice, array.shape))] = array
    return wider


def initial(game: Game, hidden: Sequence[int], seed: int, least_code: int = 0) -> Weights:
    """Random weights. An input that a survey of the game never saw starts with no effect."""
    rng, names = np.random.default_rng(seed), names_in(game) | {KNOWN: _known_ids(game)}
    # A wider network also gets more room for what it makes of an item.
    encoder = max(LEAST_ENCODER_WIDTH, hidden[0] // 2)
    code = CODE_STEP * int(np.ceil(max(len(names[FEATURES]) ** 0.5, encoder / 4, least_code) / CODE_STEP))
    widths = {
        "position": hidden[0],
        "secrets": HEAD_WIDTH,
        "action": HEAD_WIDTH,
        FEATURES: encoder,
        RULES: hidden[0],
    }
    arrays: dict[str, Array] = {KNOWN: np.zeros((len(names[KNOWN]), code))}
    for name, width in widths.items():
        arrays |= {f"{name}.{part}": np.zeros(len(names[name])) for part in ("mean", "scale")}
        arrays[f"{name}.weight"] = np.zeros((len(names[name]), width))
        if name != RULES:
            arrays[f"{name}.bias"] = np.zeros(width)
        if name in BAGS:
            arrays[f"{name}.mixes"] = np.zeros((len(names[f"{name}.mixed"]), code, width))
    layers = {f"layers.{place}": (*shape, 2**0.5) for place, shape in enumerate(pairwise(hidden))}
    layers |= {"code": (encoder, code, 1), "heads": (hidden[-1], 2 * HEAD_WIDTH, 1)}
    layers |= {"critic": (hidden[-1], HEAD_WIDTH, 1), "value": (HEAD_WIDTH, MAX_SIDES, 0.1)}
    for name, (inputs, outputs, gain) in layers.items():
        arrays[f"{name}.weight"] = rng.normal(0, gain / inputs**0.5, (inputs, outputs))
        arrays[f"{name}.bias"] = np.zeros(outputs)
    arrays["heads.weight"][:, HEAD_WIDTH:] *= 0.01  # so that the first policy is nearly uniform
    for name, (mean, scale, energy) in _statistics(game, _in_float32(arrays, names), seed).items():
        arrays[f"{name}.mean"], arrays[f"{name}.scale"] = mean, scale
        spreads = (energy > 0) * (name != RULES) / max(energy.sum(), 1) ** 0.5
        arrays[f"{name}.weight"] = rng.normal(0, spreads[:, None], arrays[f"{name}.weight"].shape)
        if name in BAGS:
            shape = arrays[f"{name}.mixes"].shape
            arrays[f"{name}.mixes"] = rng.normal(0, spreads[: shape[0], None, None] / code**0.5, shape)
    return _in_float32(arrays, names)


def _in_float32(arrays: dict[str, Array], names: dict[str, list[str]]) -> Weights:
    return Weights({name: array.astype(np.float32) for name, array in arrays.items()}, names)


def _known_ids(game: Game) -> list[str]:
    """The items that most variants have. Generated ones come and go."""
    features = game.features
    counts = Counter(
        key for rows in features.item_rows for key in {features.ids[row] for row in rows if row >= 0}
    )
    return sorted(key for key, count in counts.items() if 2 * count >= len(game.variants))


def _statistics(game: Game, weights: Weights, seed: int) -> dict[str, tuple[Array, Array, Array]]:
    """For each list of inputs: their means, their scales, and how much each varies once scaled."""
    roles, found = inputs_of(game).roles, {}
    player = ContentAgent(weights, game=game.name, env_version=game.version).player(game)
    sums = np.zeros((len(BAGS), 1 + max(map(len, roles)), 3))
    for games in survey(game, seed):
        compiled_reader(game, read_all)(player, games.states, game.packed, sums)
    for bag, listed, by_role in zip(BAGS, roles, sums, strict=True):
        highs = np.array([role.high for role in listed])
        counts, totals, squares = by_role[: len(listed)].T
        found[bag] = _scaling(counts, totals, squares, by_role[-1, 0], np.sqrt(highs))
    for name, rows in ((FEATURES, game.features.items[:-1]), (RULES, game.features.rules)):
        rows = rows.astype(np.float64)
        found[name] = _scaling((rows != 0).sum(axis=0), rows.sum(axis=0), (rows**2).sum(axis=0), len(rows), 1)
    return found


def _scaling(
    counts: Array, sums: Array, squares: Array, bags: float, usual: Any
) -> tuple[Array, Array, Array]:
    """`usual` is the size to expect of an input that was never seen."""
    mean = sums / max(bags, 1)
    # A role may occur several times in a bag. Then each is about another item, and they do not cancel.
    variance = np.maximum(squares / max(bags, 1) - mean**2 * (counts <= bags), 0).round(9)
    size = np.where(counts > 0, np.sqrt(squares / np.maximum(counts, 1)), usual)
    scale = 1 / np.maximum(np.sqrt(variance), LEAST_SPREAD * size)
    return mean.astype(np.float32), scale.astype(np.float32), variance * scale**2
