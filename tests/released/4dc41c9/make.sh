#!/usr/bin/env bash
# How these files were made from inputs/, with commit 4dc41c9 installed. Never make them again.
set -euo pipefail
cd "$(dirname "$0")"
KUHN=../../../examples/kuhn_poker.py
mkdir -p lab

wartable train $KUHN --config inputs/settings.toml --out run
wartable train team_battle --config inputs/settings.toml --steps 1500 --hidden 2 -o content=inputs/heroes.toml --out hero_run
python - <<'PYTHON'
from wartable.training import Settings, trainer


def interrupt(self):
    raise KeyboardInterrupt


# Stopped before its first update, since a bundled game's optimiser state takes megabytes.
trainer.Trainer.update = interrupt
settings = Settings(steps=1500, hidden=(2,), num_envs=32, rollout_steps=16, evaluation_games=4, threads=1)
trainer.train("team_battle", "stopped_run", settings, content="inputs/heroes.toml")
PYTHON
mv hero_run/agent.safetensors weights.safetensors
rm -r hero_run ./*run/{tensorboard,.lock} run/curve.png -f

wartable deck dwarf --against orc --games 600 --confirm 20 --out lab/deck.txt --json > lab/deck.json
wartable balance team_battle --games 60 --pairs 2 --out lab/report.html --json > lab/balance.json
rm lab/report.html
wartable compare team_battle --change heroes.siege_bull.life=12 --games 60 --out lab/effects.csv --json > lab/compare.json
wartable tune team_battle --vary rules.hand_limit=3..8 --target turns=40 --games 20 --trials 4 --out lab/tuned.toml --json > lab/tune.json
python - <<'PYTHON'
import contextlib

from wartable.benchmarks import tune


def interrupt(done):
    if done > 0.1:
        raise KeyboardInterrupt


with contextlib.suppress(KeyboardInterrupt):
    tune("team_battle", "rules.hand_limit=3..8", "turns=40", games=20, trials=4, out="lab/stopped.toml", progress=interrupt)
PYTHON

simulate() { wartable simulate "$1" --games 6 --seed 5 --out "rows/$2" --replays "replays/${2%.*}" "${@:3}"; }
simulate team_battle heroes.csv --agents scripted,pretrained -o content=inputs/heroes.toml
simulate team_battle own_agent.csv --agents me=inputs/mine.py:agent,scripted
simulate team_battle free_for_all.csv --agents scripted,random -o mode=ffa
simulate team_battle search.csv --agents ismcts:100,scripted
simulate invasion deck_list.parquet --agents scripted,random -o decks=lab/deck.txt,orc --usage
simulate frontline map.parquet -o map=inputs/meadow.toml -o max_turns=10
rm replays/*/game-[0-4].json

arena() { wartable arena "$1" --games 6 --seed 5 --out "arenas/$2" "${@:3}"; }
arena team_battle bundled --agents scripted,random,pretrained,weights.safetensors
arena team_battle own_agent --agents me=inputs/mine.py:agent,scripted --rows-as csv
arena team_battle free_for_all --agents scripted,random -o mode=ffa
arena team_battle search --agents ismcts:100,scripted
arena invasion deck_list --agents ismcts:10,scripted -o decks=lab/deck.txt,orc
rm arenas/*/payoffs.png

# Stored content left out what was at its default, so this keeps what each replay's content meant.
python - <<'PYTHON'
import gzip
import json
from pathlib import Path

from wartable.envs import Replay

meant = {
    name: Replay.load(f"replays/{name}/game-5.json").game.content.model_dump(mode="json", by_alias=True)
    for name in ("heroes", "deck_list", "map")
}
Path("content_in_full.json.gz").write_bytes(gzip.compress(json.dumps(meant).encode(), mtime=0))
PYTHON
