"""The spaces of the Gymnasium environments."""

from typing import Any

import numpy as np
from gymnasium import spaces

from wartable.envs import Game


def observation_space(game: Game) -> spaces.Box:
    """A float32 box, because learners store scaled observations in the space's dtype."""
    high = game.layout.high.astype(np.float32)
    return spaces.Box(np.zeros_like(high), high, dtype=np.float32)


class Actions(spaces.Discrete):
    """A `Discrete` whose `sample` takes a bool or an int8 mask. Gymnasium's own takes only int8."""

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        return super().sample(None if mask is None else np.asarray(mask).astype(np.int8), probability)


class BatchActions(spaces.MultiDiscrete):
    """A `MultiDiscrete` whose `sample` takes a bool or an int8 mask, with a row for each game."""

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        return super().sample(None if mask is None else tuple(np.asarray(mask).astype(np.int8)), probability)
