"""Random games over every variant, with the invariants checked at every decision: `make soak`."""

import sys
import time
from collections import Counter

from games import CASES, subject_of

from wartable.envs.core.testing.contract import soaked

SLOTS = 1024


def soak(name, options, games, seed):
    """Play at least this many games. Returns how many ended, and the decisions made."""
    slots, counts = max(1, min(SLOTS, games // 4)), Counter()
    for step in soaked(subject_of(name, **options), slots, seed):
        ended = int((step.terminated | step.truncated).sum())
        counts.update(games=ended, truncated=int(step.truncated.sum()), decisions=slots)
        if counts["games"] >= games:
            break
    return counts


if __name__ == "__main__":
    name, games = sys.argv[1], int(sys.argv[2])
    variants, total, began = CASES[name].VARIANTS, Counter(), time.perf_counter()
    for seed, (label, options) in enumerate(variants.items()):
        counts = soak(name, options, -(-games // len(variants)), seed)
        total.update(counts)
        print(f"{label}: {dict(counts)}", flush=True)
    print(f"{name} kept its invariants: {dict(total)} in {time.perf_counter() - began:.0f} s")
