"""Training any torch module: a user's own, or the MLP on the flat observation."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from wartable.agents import Decisions, NeuralAgent, make_agent
from wartable.agents.neural.agent import sample, softmax
from wartable.agents.neural.flat import FlatAgent, Layer
from wartable.agents.neural.module import ModuleAgent, as_tensors, form_of, run
from wartable.agents.runner.match_loop import CALLER, MatchLoop
from wartable.envs import Batch, Game
from wartable.envs.core import NONE, Array
from wartable.envs.core.engine.drivers import NO_ACTION
from wartable.envs.core.engine.events import RECENT
from wartable.envs.core.jit.records import records, whole

from ..experience import DECISION, LEAST_PROBABILITY, SURE, Lesson
from .network import LEAST_SPREAD, Network, Outputs, survey


class ModuleNetwork(Network):
    def __init__(self, game: Game, module: nn.Module, name: str) -> None:
        super().__init__()
        self.game, self.module, self.name = game, module, name
        self.needs_events = form_of(module) != "flat"
        self._actor: ModuleActor | None = None

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def forward(self, minibatch: tuple[Any, Tensor, Tensor]) -> Outputs:
        observation, masks, legal = minibatch
        logits, values = run(self.module, observation, masks)
        return Outputs(logits.flatten().index_select(0, legal), values[:, None])

    def actor(
        self, policy: NeuralAgent, loop: MatchLoop, lesson: Lesson, rng: np.random.Generator
    ) -> "ModuleActor":
        self._actor = None  # to free its memory first
        self._actor = ModuleActor(self, loop, lesson, policy.shaping, rng)
        return self._actor

    def minibatch(self, inputs: Array, legal: Array) -> tuple[Any, Tensor, Tensor]:
        assert self._actor
        games = self._actor.seen.take(inputs)
        places = torch.from_numpy(np.flatnonzero(games.states["mask"])).to(self.device)
        return *self.tensors(games), places

    def tensors(self, games: Batch) -> tuple[Any, Tensor]:
        seen = games.observe(games.states["seat"], form=form_of(self.module))
        return as_tensors(seen, np.ascontiguousarray(games.states["mask"]), self.device)

    def agent(self, **common: Any) -> NeuralAgent:
        common["encoding"] = () if self.needs_events else self.game.encoding
        if isinstance(self.module, Mlp):
            return FlatAgent(*self.module.exported(), **common)
        arrays = {name: tensor.cpu().numpy().copy() for name, tensor in self.module.state_dict().items()}
        return ModuleAgent(type(self.module), self.name, arrays, str(self.device), **common)


class ModuleActor:
    """It keeps each decision's state, which is far smaller than a structured observation."""

    def __init__(
        self,
        network: ModuleNetwork,
        loop: MatchLoop,
        lesson: Lesson,
        shaping: float,
        rng: np.random.Generator,
    ) -> None:
        self.network, self.loop, self.lesson, self.shaping, self.rng = network, loop, lesson, shaping, rng
        games = loop.batch.num_envs
        room = games * (lesson.decisions_each + 1)
        self.latest, self._decisions, self._made, self._kept = (
            np.full(games, NONE),
            records(room, DECISION),
            0,
            0,
        )
        self.seen = Batch(loop.batch.game, room, seed=0)
        self.seen.recent = records(room * network.needs_events, RECENT)

    @property
    def decisions(self) -> Array:
        return self._decisions[: self._made]

    def act(self) -> Array:
        actions = np.full(len(self.latest), NO_ACTION)
        if len(rows := np.flatnonzero(self.loop.live & (self.loop.waiting_on() == CALLER))):
            self.latest[rows] = self._made + np.arange(len(rows))
            made = self._decisions[self._made : self._made + len(rows)]
            made["game"], self._made = rows, self._made + len(rows)
            actions[rows] = self._decide(self.loop.batch.take(rows), made)
        return actions

    @torch.no_grad()
    def _decide(self, games: Batch, made: Array) -> Array:
        lesson, rng, states, each = self.lesson, self.rng, games.states, np.arange(games.num_envs)
        self.network.eval()
        logits, values = (
            part.cpu().numpy() for part in run(self.network.module, *self.network.tensors(games))
        )
        probabilities = softmax(logits)
        played = labels = sample(probabilities, rng)
        if lesson.imitating:
            labels = np.asarray(make_agent("scripted")(Decisions(games, rng=rng)))
            played = np.where(rng.random(len(each)) < lesson.teacher_plays, labels, played)
        legal_so_far = (states["mask"] != 0).cumsum(axis=1)
        made["seat"], made["seats"] = states["seat"], states["seats"]
        made["legal"], made["choice"] = legal_so_far[:, -1], legal_so_far[each, labels] - 1
        made["log_prob"] = np.log(np.maximum(probabilities[each, labels], LEAST_PROBABILITY))
        made["potentials"][:, : games.game.seats] = self.shaping * games.evaluate()
        made["value"] = values + made["potentials"][each, states["seat"]]
        made["kept"] = rng.random(len(each)) < lesson.sure_share + (1 - probabilities.max(axis=1)) / SURE
        rows = np.flatnonzero(made["kept"])
        made["inputs"][rows] = places = self._kept + np.arange(len(rows))
        self._kept += len(rows)
        whole(self.seen.states)[places] = whole(states)[rows]
        if len(self.seen.recent):
            whole(self.seen.recent)[places] = whole(games.recent)[rows]
        return played


class Mlp(nn.Module):
    """A `FlatAgent`'s network. It reads only the inputs that vary, and brings them to one scale."""

    def __init__(self, game: Game, start: FlatAgent, seed: int) -> None:
        super().__init__()
        (weight, bias), *later = start.hidden
        seen = np.vstack([np.hstack(games.current()[:2]) for games in survey(game, seed)])
        columns = np.flatnonzero((seen.min(axis=0) != seen.max(axis=0)) | (weight != 0).any(axis=0))
        mean, spread = seen[:, columns].mean(axis=0), np.maximum(seen[:, columns].std(axis=0), LEAST_SPREAD)
        self.width, self.columns = seen.shape[1], nn.Buffer(torch.from_numpy(columns))
        self.mean, self.spread = (
            nn.Buffer(torch.tensor(each, dtype=torch.float32)) for each in (mean, spread)
        )
        first = Layer(weight[:, columns] * spread, bias + weight[:, columns] @ mean)
        self.layers = nn.ModuleList(map(_linear, [first, *later, start.policy, start.value]))

    def forward(self, observation: Tensor, action_mask: Tensor) -> tuple[Tensor, Tensor]:
        *hidden, policy, value = self.layers
        units = (torch.cat([observation, action_mask], dim=1)[:, self.columns] - self.mean) / self.spread
        for layer in hidden:
            units = layer(units).relu_()
        return policy(units), value(units)

    def exported(self) -> tuple[Sequence[Layer], Layer, Layer]:
        first, *later, policy, value = (Layer(*map(_array, layer.parameters())) for layer in self.layers)
        weight, columns = np.zeros((len(first.bias), self.width), np.float32), _array(self.columns)
        weight[:, columns] = first.weight / _array(self.spread)
        return [Layer(weight, first.bias - weight[:, columns] @ _array(self.mean)), *later], policy, value


def _linear(layer: Layer) -> nn.Linear:
    linear = nn.Linear(*reversed(layer.weight.shape))
    linear.load_state_dict({name: torch.tensor(array) for name, array in layer._asdict().items()})
    return linear


def _array(tensor: Tensor) -> Array:
    return tensor.detach().cpu().numpy().copy()
