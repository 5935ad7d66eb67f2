"""Random games over every variant, with the invariants checked at every decision: `make soak`."""

import sys
import time
from collections import Counter

import numpy as np
from games import CASES

from wartable.benchmarks.speed.peers import random_actions
from wartable.envs import make_batch

SLOTS = 1024


def soak(name, options, games, seed):
    """Play at least this many games. Returns how many ended, and the decisions made."""
    batch = make_batch(name, max(1, min(SLOTS, games // 4)), seed, **options)
    rng, step, counts = np.random.default_rng(seed), batch.reset(), Counter()
    high = batch.observation_space.high.astype(np.uint8)
    fewest_legal = 2 if batch.game.options.auto_pass else 1
    while counts["games"] < games:
        assert (step.observation.view(np.uint8).max(axis=0) <= high).all(), "an observation is out of bounds"
        assert step.action_mask.view(np.uint8).max() == 1, "a mask holds more than 0 and 1"
        assert step.action_mask.sum(axis=1, dtype=np.int16).min() >= fewest_legal, "too few legal actions"
        CASES[name].check(batch.game, batch.states)
        batch.step(random_actions(step.action_mask, rng), out=step)
        assert np.abs(step.rewards.sum(axis=1)).max() < 1e-5, "rewards do not sum to zero"
        assert not step.rewards[~step.terminated].any(), "a reward came before the end"
        assert not (step.terminated & step.truncated).any(), "a game ended in two ways"
        ended = int((step.terminated | step.truncated).sum())
        counts.update(games=ended, truncated=int(step.truncated.sum()), decisions=batch.num_envs)
    return counts


if __name__ == "__main__":
    name, games = sys.argv[1], int(sys.argv[2])
    variants, total, began = CASES[name].VARIANTS, Counter(), time.perf_counter()
    for seed, (label, options) in enumerate(variants.items()):
        counts = soak(name, options, -(-games // len(variants)), seed)
        total.update(counts)
        print(f"{label}: {dict(counts)}", flush=True)
    print(f"{name} kept its invariants: {dict(total)} in {time.perf_counter() - began:.0f} s")
