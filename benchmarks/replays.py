"""Replays of a match's games: saved as they are played, or rebuilt later from a row of the results."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import polars as pl

from wartable.agents import AgentSpec, NamedAgent, make_agent
from wartable.agents.naming import is_users_code, listed_specs, numbered_apart
from wartable.envs import Game, Replay, UserError, make_game
from wartable.envs.core.checks import within

from .matches import FORMAT, Match
from .results import scan_results

REPLAYS_SAVED = 100  # of each match
COMPARED = r"^(return_\d+|ending|turns|decisions)$"


def check_replays_folder(folder: Path, overwrite: bool) -> None:
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file; replays need a folder")
    if not overwrite and any(folder.glob("*game-*.json")):
        raise UserError(f"{folder} already holds replays; choose another folder, or pass --overwrite")


def save_replays(match: Match, rows: pl.DataFrame, folder: Path | None, prefix: str = "") -> pl.DataFrame:
    """Save those of these rows that the match records. Returns the rows without their actions."""
    if folder is None or "actions" not in rows.columns:
        return rows
    folder.mkdir(parents=True, exist_ok=True)
    for row in rows.filter(pl.col("game") < match.recorded).iter_rows(named=True):
        _replay(match.game, row, row["actions"]).save(folder / f"{prefix}game-{row['game']}.json", True)
    return rows.drop("actions")


def replay_of(
    results: pl.DataFrame | str | Path,
    row: int,
    agents: AgentSpec | Sequence[AgentSpec] = (),
    game: str | Game | None = None,
) -> Replay:
    """Play a row of a results table again, counting rows from 0, and check that it ends as it did.

    A table never causes code to be imported, so your own `agents` and `game` must be named again.
    """
    table = results.lazy() if isinstance(results, pl.DataFrame) else scan_results(Path(results).expanduser())
    try:
        rows, games, rotated = table.select(pl.len(), pl.max("game"), pl.max("rotation")).collect().row(0)
        found = table.slice(within("the row", row, 0, rows - 1), 1).collect()
        facts = found.row(0, named=True)
        if facts["format"] != FORMAT:
            raise UserError(f"these results are in format {facts['format']}; this wartable reads {FORMAT}")
        match = _match_of(facts, _game_of(facts, game), agents, games + 1, bool(rotated))
    except UserError:
        raise
    except (pl.exceptions.PolarsError, LookupError, TypeError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise UserError(f"not a table of results, or a damaged one ({cause})") from None
    place = facts["game"] % match.shard_games
    start = facts["game"] - place
    # An agent's generator serves its whole shard, and the table may end before its last shard did.
    for length in sorted({min(match.games, start + match.shard_games), start + match.shard_games}):
        again = replace(match, games=length, recorded=length).play_shard(start).slice(place, 1)
        if again.select(COMPARED).equals(found.select(COMPARED).cast(again.select(COMPARED).schema)):
            return _replay(match.game, facts, again["actions"][0].to_list())
    raise UserError(
        f"row {row} now plays out differently: an agent has changed, or takes its chances from outside d.rng"
    )


def _replay(game: Game, row: Mapping[str, Any], actions: Sequence[int]) -> Replay:
    return Replay(game, row["seed"], row["deal"], actions, _by_seat(game, row), row["ending"] == "forfeit")


def _by_seat(game: Game, row: Mapping[str, Any]) -> list[str]:
    return [row[f"agent_{seat}"] for seat in range(game.seats)]


def _game_of(row: Mapping[str, Any], given: str | Game | None) -> Game:
    if not re.fullmatch(r"\w+", row["env"]):
        raise UserError(f"{row['env']!r:.60} is not the id of a game")
    game = given if isinstance(given, Game) else make_game(given or row["env"], **json.loads(row["options"]))
    if (game.id(), game.content.digest) != (row["env"], row["content"]):
        raise UserError(
            f"this row was played in {row['env']} with content {row['content']}, which differs now"
        )
    return game


def _match_of(
    row: Mapping[str, Any], game: Game, own: AgentSpec | Sequence[AgentSpec], games: int, rotated: bool
) -> Match:
    labels, on_error = _by_seat(game, row), row.get("on_error")
    in_arena = on_error is not None
    rotations = 2 if in_arena else game.n_sides if rotated else 1
    known = {named.label: named.agent for named in numbered_apart(list(map(make_agent, listed_specs(own))))}
    agents = [NamedAgent(label, _agent_of(label, known)) for label in dict.fromkeys(labels)]
    match = Match(game, agents, games, row["seed"], rotations, alternating=in_arena, on_error=on_error)
    places = dict(zip(labels, match.seatings[row["rotation"]], strict=True))
    return replace(match, agents=sorted(agents, key=lambda named: places[named.label]))


def _agent_of(label: str, known: Mapping[str, Any]) -> Any:
    name = re.sub(r" #\d+$", "", label)
    if label in known or name in known:
        return known[label if label in known else name]
    try:
        if not is_users_code(name) and "=" not in name:
            return make_agent(name).agent
    except UserError:
        pass
    raise UserError(f"{label} played this game; name that agent again, as it was named for the match")
