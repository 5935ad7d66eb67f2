"""What a change does: each deal is played before it and after it."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import polars as pl

from wartable.agents import AgentSpec, make_agents
from wartable.agents.runner.identities import digests_of
from wartable.agents.statistics import Estimate
from wartable.envs import Game, make_game
from wartable.envs.core.engine.chance import checked_seed
from wartable.envs.core.system.output import Output

from ..matches.writing import TABLES, write_rows
from ..studies import Progress, Study, conduct
from ..workers import WorkerPool
from .about import FORMAT, doubts_about, for_json
from .estimates import (
    AFTER,
    BEFORE,
    DIFFERENCE,
    MARGIN,
    Sums,
    Verdict,
    more_games,
    paired,
    verdict,
    z_for,
)
from .measures import NOBODY, Kind, Measure, measures_of, read
from .playing import SelfPlay
from .variants import Texts, Variants, make_variants

# Which games of a pair hold a line-up. One that the change adds or bans is held in just one of them.
HELD = ("both", "before", "after")
UNSEEN_BOUND = 3  # The rule of three: with 95% confidence, what n tries never show has a chance below 3/n.
COLUMNS = {
    **dict.fromkeys(("agent", "kind", "id", "name", "held"), pl.String),
    "games": pl.Int64,
    **dict.fromkeys(("before", "after", "effect", "low", "high"), pl.Float64),
    "verdict": pl.String,
    "games_needed": pl.Int64,
    "variance_saved": pl.Float64,
}


@dataclass(frozen=True)
class Comparison:
    """The result of `compare`."""

    effects: pl.DataFrame
    """A row for each agent and measure, with its values before and after, effect, interval and verdict."""
    changes: Sequence[str]
    """What was changed, in words."""
    notes: Sequence[str]
    """Remarks that help in reading the effects."""
    warnings: Sequence[str]
    """Reasons to doubt the result, such as agents that disagree."""
    about: dict[str, Any]
    """What was played: the game, options, seed, agents and number of games."""

    def to_json(self) -> dict[str, Any]:
        """The dict that `wartable compare --json` prints."""
        by_agent = {label: self._of_agent(label) for label in self.about["agents"]}
        words = {"changes": self.changes, "notes": self.notes, "warnings": self.warnings}
        return {**self.about, **words, **next(iter(by_agent.values())), "by_agent": by_agent}

    def _of_agent(self, label: str) -> dict[str, Any]:
        def keyed(*kinds: Kind) -> dict[str, Any]:
            rows = self.effects.filter(pl.col("agent") == label, pl.col("kind").is_in(kinds))
            return {row.pop("id"): for_json(row) for row in rows.drop("agent", "kind").iter_rows(named=True)}

        return {
            "effects": keyed(Kind.LINEUP) or keyed(Kind.SIDE),
            "sides": keyed(Kind.SIDE, Kind.ORDER),
            "endings": keyed(Kind.ENDING),
            "length": keyed(Kind.LENGTH).get("turns"),
        }


class Pairs(NamedTuple):
    """What some pairs of games showed."""

    games: int = 0
    differing: int = 0
    sums: Sums = Sums()
    """Indexed by `HELD`, then by measure, then by `BEFORE`, `AFTER` or `DIFFERENCE`."""

    def plus(self, other: "Pairs") -> "Pairs":
        return Pairs(self.games + other.games, self.differing + other.differing, self.sums + other.sums)


class Job(NamedTuple):
    place: int
    before: SelfPlay
    after: SelfPlay
    measures: Sequence[Measure]
    deals: range


@dataclass(frozen=True)
class CompareStudy(Study[Comparison]):
    variants: Variants
    players: Sequence[SelfPlay]
    reseed: bool
    output: Output
    out: Path | None

    @classmethod
    def plan(
        cls,
        variants: Variants,
        agents: AgentSpec | Sequence[AgentSpec],
        games: int,
        seed: int | None,
        reseed: bool = False,
        out: Path | None = None,
        overwrite: bool = False,
    ) -> Self:
        seed, output = checked_seed(seed), Output(overwrite)
        players = [SelfPlay.plan(variants.before, agent, games, seed) for agent in make_agents(agents)]
        return cls(variants, players, reseed, output, out and output.file(out, TABLES))

    @cached_property
    def measures(self) -> list[Measure]:
        return measures_of(self.variants.before, self.variants.after)

    def warm_up(self) -> None:
        for player in self.players:
            player.match.warm_up()

    def run(self, pool: WorkerPool, progress: Progress) -> Comparison:
        found = [Pairs() for _ in self.players]

        def take(result: tuple[int, Pairs]) -> None:
            place, pairs = result
            found[place] = found[place].plus(pairs)
            progress(sum(each.games for each in found) / (self.players[0].games * len(found)))

        complete = all(
            self.output.gather(pool.suited_to([player.agent]).map(_play_pairs, self._jobs(place)), take)
            for place, player in enumerate(self.players)
        )
        if not found[0].games:
            self.output.raise_failure()
        return self._comparison(found, complete)

    def saves(self) -> list[Callable[[Comparison], object]]:
        return [self._save]

    def _save(self, found: Comparison) -> None:
        if self.out and found.about["games"]:
            write_rows(self.out, found.effects)

    def _jobs(self, place: int) -> Iterator[Job]:
        before = self.players[place]
        after = replace(before, game=self.variants.after, stream=int(self.reseed))
        return (Job(place, before, after, self.measures, deals) for deals in before.shards())

    def _comparison(self, found: Sequence[Pairs], complete: bool) -> Comparison:
        by_agent = {player.agent.label: pairs for player, pairs in zip(self.players, found, strict=True)}
        seen = [(label, *each) for label, pairs in by_agent.items() for each in _seen(self.measures, pairs)]
        z = z_for(len(seen))
        before, after = self.variants.before.identity, self.variants.after.identity
        agents, is_same = [player.agent for player in self.players], before == after and not self.reseed
        rows = [
            {
                "agent": label,
                **each._asdict(),
                "held": held,
                **_effect(each, sums, by_agent[label], z, is_same),
            }
            for label, each, held, sums in seen
        ]
        effects = pl.DataFrame(rows, COLUMNS)
        about = {
            "format": FORMAT,
            **self.players[0].about(),
            "identities": digests_of(agents, self.variants.before),
            "changed_identity": after,
            "changed_content": self.variants.after.content.digest,
            "agents": list(by_agent),
            "games": found[0].games,
            "differing": found[0].differing,
            "complete": complete,
        }
        notes = [*self.variants.notes, *_unchanged(by_agent), *_one_sided(effects)]
        warnings = [*_sign_flips(effects), *doubts_about(agents)]
        return Comparison(effects, self.variants.changes, notes, warnings, about)


def _play_pairs(job: Job) -> tuple[int, Pairs]:
    played = job.before.play(job.deals), job.after.play(job.deals)
    before, after = (read(each, job.measures) for each in played)
    both = np.where(before.holders == after.holders, before.holders, NOBODY)
    choices = both, before.holders, after.holders
    sums = paired(*(np.stack([each.of(holders) for holders in choices], axis=1) for each in (before, after)))
    return job.place, Pairs(len(job.deals), int(played[0].differs_from(played[1]).sum()), sums)


def _seen(measures: Sequence[Measure], pairs: Pairs) -> Iterator[tuple[Measure, str, Sums]]:
    """The line-ups that were held, the endings that happened, and every other measure."""
    for column, measure in enumerate(measures if pairs.games else ()):
        for place, held in enumerate(HELD):
            sums = pairs.sums[place, column]
            if sums.count[DIFFERENCE] and (measure.kind != Kind.ENDING or sums.total.any()):
                yield measure, held, sums
                break


def _effect(measure: Measure, sums: Sums, pairs: Pairs, z: float, is_same: bool) -> dict[str, Any]:
    before, after, difference = sums[BEFORE], sums[AFTER], sums[DIFFERENCE]
    apart = before.variance + after.variance
    if is_same and not pairs.differing:
        change = Estimate(0.0, 0.0, 0.0)
    elif measure.is_share:
        change = difference.change_of_rate(z)
    else:  # Once a pair diverges, its lengths differ as those of unrelated games do.
        change = difference.average(z, max(math.sqrt(apart), 1))
    margin = MARGIN if measure.is_share else MARGIN * max(before.mean, 1)
    found = verdict(change, margin)
    needed = pairs.games * more_games(change, z, margin)
    return {
        "games": int(difference.count),
        "before": before.mean,
        "after": after.mean,
        "effect": change.value,
        "low": change.low,
        "high": change.high,
        "verdict": found,
        "games_needed": _rounded_up(needed) if found == Verdict.UNCLEAR and needed < math.inf else None,
        "variance_saved": 1 - difference.variance / apart if apart else None,
    }


def _rounded_up(games: float) -> int:
    """Round up to two significant figures, since it is only an estimate."""
    step = 10 ** max(len(str(int(games))) - 2, 0)
    return math.ceil(games / step) * step


def _unchanged(by_agent: Mapping[str, Pairs]) -> Iterator[str]:
    for label, pairs in by_agent.items():
        if pairs.games and not pairs.differing:
            yield (
                f"Under {label}, every pair of games played out identically. "
                "A change that affects fewer than "
                f"one game in {max(pairs.games // UNSEEN_BOUND, 1):,} may not show."
            )


def _one_sided(effects: pl.DataFrame) -> Iterator[str]:
    words = {
        "before": "is played only before the change, so its row shows the effect on the side that loses it.",
        "after": "is played only after the change, so its row shows the effect on the side that gets it.",
    }
    for name, held in effects.select("name", "held").unique(maintain_order=True).rows():
        if held in words:
            yield f"{name} {words[held]}"


def _sign_flips(effects: pl.DataFrame) -> Iterator[str]:
    for (_, _, name), rows in effects.group_by("kind", "id", "name", maintain_order=True):
        up, down = (rows.filter(verdict=each)["agent"] for each in (Verdict.UP, Verdict.DOWN))
        if len(up) and len(down):
            yield (
                f"The sign flips for {name}: up under {', '.join(up)}, but down under {', '.join(down)}. "
                "What this change does depends on who plays."
            )


def compare(
    game: str | Game,
    change: Texts | Mapping[str, Any] = (),
    *,
    overlay: str | Path | Mapping[str, Any] | None = None,
    ban: Texts = (),
    swap: Texts = (),
    side: int | None = None,
    agents: AgentSpec | Sequence[AgentSpec] = "scripted",
    games: int = 10_000,
    seed: int | None = 0,
    reseed: bool = False,
    workers: int = 1,
    cluster: str | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Comparison:
    """Measure what a change to the content does, by playing the same deals before and after it.

    Give the change in any of these ways, which can be combined:

    - `change`: values to set, as `{"heroes.siege_bull.life": 12}` or `"heroes.siege_bull.life+=1"`.
    - `overlay`: a TOML file, a folder or a dict of content.
    - `ban`: the ids of items to ban.
    - `swap`: cards to replace in one deck, as `"OLD=NEW"`.

    `side` limits a ban or a swap to that side. Each of `agents` plays against itself, on `games` deals. With
    `reseed`, the agents get different random numbers after the change. `progress` is called with the fraction
    done. The other parameters are as for `match`.
    """
    variants = make_variants(make_game(game, **options), change, overlay, ban, swap, side)
    return conduct(CompareStudy.plan(variants, agents, games, seed, reseed), workers, cluster, progress)
