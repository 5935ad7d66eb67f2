"""What each part of the training recipe gains: runs of equal time, each with one part left out.

`python tests/training/parts.py GAME FOLDER [SEED ...]` prints their scores against `pretrained`. Run it
on a quiet machine. It skips the runs whose results are already in the folder.
"""

import contextlib
import json
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import mean
from unittest.mock import patch

import torch

from wartable.benchmarks import arena
from wartable.envs.core.system.machine import cores
from wartable.training import Settings, train

MINUTES, GAMES = 3, 4000
ADAM = patch("wartable.training.learner.Soap", partial(torch.optim.Adam, betas=(0.9, 0.98), fused=True))
TORCHS_GRADIENT = patch("wartable.training.networks.bags._transposed", lambda sums, rows: None)
WITHOUT = {  # the settings that change, and the code that is replaced
    "nothing": ({}, None),
    "soap": ({}, ADAM),
    "soap_at_a_lower_rate": ({"learning_rate": 0.0008, "imitation_rate": 0.002}, ADAM),
    "sparse_gradient": ({}, TORCHS_GRADIENT),
    "warm_start": ({"warm_start": 0}, None),
    "shaping": ({"shaping": 0}, None),
    "league": ({"scripted_share": 0, "random_share": 0, "snapshot_share": 0}, None),
    "value_weight": ({"value_weight": 1}, None),
    "barrier": ({"barrier": 0}, None),
    "damping": ({"damping": 0}, None),
}


def result_of(game, folder, part, seed):
    run, saved = folder / f"{game}_{part}_{seed}", folder / f"{game}_{part}_{seed}.json"
    if not saved.exists():
        changes, replaced = WITHOUT[part]
        settings = Settings(minutes=MINUTES, seed=seed, threads=1, temperature=0.25, evaluations=1, **changes)
        with replaced or contextlib.nullcontext():
            record = train(game, run, settings, overwrite=True)
        report = arena(game, [str(run / "agent.safetensors"), "pretrained"], GAMES, seed=12345)
        score = report["pairs"][0]["score"]["value"]
        saved.write_text(json.dumps({"score": score, "steps": record["steps"]}))
    return json.loads(saved.read_text())


def main(game, folder, *seeds):
    seeds = [int(seed) for seed in seeds] or [0]
    # Seed by seed, so that a slow spell of the machine does not fall on one part.
    with ProcessPoolExecutor(cores(), get_context("spawn"), max_tasks_per_child=1) as pool:
        runs = {
            (part, seed): pool.submit(result_of, game, Path(folder), part, seed)
            for seed in seeds
            for part in WITHOUT
        }
    for part in WITHOUT:
        results = [runs[part, seed].result() for seed in seeds]
        scores = [each["score"] for each in results]
        millions = mean(each["steps"] for each in results) / 1e6
        print(
            f"Without {part}: {mean(scores):.1%} ({min(scores):.1%} to {max(scores):.1%}),",
            f"{millions:.1f} million decisions",
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
