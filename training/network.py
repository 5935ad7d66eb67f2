"""The policy that is trained, and its conversion to and from the weights that agents play with."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import torch
from gymnasium.spaces import Box
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import Tensor, nn

from wartable.agents import NeuralAgent
from wartable.agents.neural import Layer
from wartable.envs import Game
from wartable.envs.core import Array

ILLEGAL_LOGIT = -1e8  # finite, so that a probability of 0 times its logarithm is 0
LEAST_SPREAD = 0.3  # A rare flag is not blown up to unit variance.


class Scaling(NamedTuple):
    """Which elements of an observation the network reads, and how they are brought to one scale."""

    columns: Array
    mean: Array
    spread: Array

    @classmethod
    def fit(cls, observations: Array, also: Array | bool = False) -> "Scaling":
        """Elements that never vary, such as spare slots, are left out unless `also` marks them."""
        columns = np.flatnonzero((observations.min(axis=0) != observations.max(axis=0)) | also)
        read = observations[:, columns]
        mean = read.mean(axis=0)
        mean_square = np.einsum("ij,ij->j", read, read, dtype=np.int64) / len(read)
        spread = np.sqrt(np.maximum(mean_square - mean**2, LEAST_SPREAD**2))
        return cls(columns, mean.astype(np.float32), spread.astype(np.float32))


class Trunk(BaseFeaturesExtractor):
    """The layers that the policy and the critic share."""

    columns: Tensor
    mean: Tensor
    spread: Tensor

    def __init__(self, observation_space: Box, scaling: Scaling, hidden: Sequence[int]) -> None:
        super().__init__(observation_space, hidden[-1])
        for name, array in scaling._asdict().items():
            self.register_buffer(name, torch.tensor(array))
        widths = pairwise([len(scaling.columns), *hidden])
        self.layers = nn.ModuleList(nn.Linear(inputs, outputs) for inputs, outputs in widths)

    def forward(self, observations: Tensor) -> Tensor:
        features = observations.index_select(1, self.columns).float().sub_(self.mean).div_(self.spread)
        for layer in self.layers:
            features = layer(features).relu_()
        return features


class Policy(MaskableActorCriticPolicy):
    """SB3's masked policy on a `Trunk`, with a shorter path from int8 observations to the loss."""

    features_extractor: Trunk

    def heads(self, observations: Tensor, masks: Tensor) -> tuple[Tensor, Tensor]:
        """The actions' log-probabilities, and the values."""
        features = self.features_extractor(observations)
        logits = torch.where(masks, self.action_net(features), ILLEGAL_LOGIT)
        return logits.log_softmax(dim=1), self.value_net(features)[:, 0]

    def evaluate_actions(
        self, obs: Tensor, actions: Tensor, action_masks: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        assert action_masks is not None
        log_probs, values = self.heads(obs, action_masks)
        entropy = -(log_probs.softmax(dim=1) * log_probs).sum(dim=1)
        return values, log_probs.gather(1, actions[:, None])[:, 0], entropy

    @torch.no_grad()
    def judge(self, observations: Array, masks: Array) -> tuple[Array, Array]:
        """The actions' probabilities, and the values, for NumPy."""
        inputs = (torch.from_numpy(each).to(self.device) for each in (observations, masks.view(np.bool_)))
        log_probs, values = self.heads(*inputs)
        return log_probs.softmax(dim=1).cpu().numpy(), values.cpu().numpy()

    def to_agent(self, game: Game, temperature: float, notes: dict[str, Any]) -> NeuralAgent:
        """The scaling is folded into the first layer, and unread elements get weight 0."""
        first, *rest, policy, value = (
            Layer(_array(each.weight), _array(each.bias)) for each in self._linears()
        )
        columns, mean, spread = self.scaling
        weight = np.zeros((len(first.bias), game.layout.size), np.float32)
        weight[:, columns] = first.weight / spread
        folded = Layer(weight, first.bias - (weight[:, columns] * mean).sum(axis=1))
        return NeuralAgent(game.name, game.version, [folded, *rest], policy, value, temperature, notes)

    def load_agent(self, agent: NeuralAgent) -> None:
        weight, bias = agent.hidden[0]
        columns, mean, spread = self.scaling
        first = Layer(weight[:, columns] * spread, bias + (weight[:, columns] * mean).sum(axis=1))
        for linear, layer in zip(
            self._linears(), [first, *agent.hidden[1:], agent.policy, agent.value], strict=True
        ):
            linear.load_state_dict({name: torch.tensor(array) for name, array in layer._asdict().items()})

    @property
    def scaling(self) -> Scaling:
        return Scaling(*(_array(getattr(self.features_extractor, name)) for name in Scaling._fields))

    def _linears(self) -> list[Any]:
        return [*self.features_extractor.layers, self.action_net, self.value_net]


def _array(tensor: Tensor) -> Array:
    return tensor.detach().cpu().numpy().copy()
