"""Compile each game in a process of its own, so that the tests' workers find all of it in the cache."""

from concurrent.futures import ProcessPoolExecutor

import numpy as np
from games import CASES, played, subject_of

from wartable.agents import Decisions, make_agent
from wartable.benchmarks import match
from wartable.envs import make_env, make_game


def compile_game(name):
    batch, step = played(name, 2, 1)
    subject = subject_of(name)
    subject.check_invariants(subject.twins(batch, step.seat, np.random.default_rng(0)).states)
    batch.privileged()
    batch.evaluate()
    batch.checked(step.action_mask.argmax(axis=1))
    for agent in ("random", "scripted", "ismcts:2"):
        make_agent(agent)(Decisions(batch))
    match(name, "scripted", 1, max_turns=1)
    env = make_env(name)
    env.reset()
    env.last()


if __name__ == "__main__":
    largest_first = sorted(CASES, key=lambda name: -make_game(name).state_type.itemsize)
    with ProcessPoolExecutor() as pool:
        list(pool.map(compile_game, largest_first))
