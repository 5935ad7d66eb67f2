"""Searching content figures for a target, and confirming the best on deals that the search never saw."""

import contextlib
import functools
import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, Self

import polars as pl
from pydantic import BaseModel, ValidationError

from wartable.agents import AgentSpec
from wartable.envs import Game, UserError, make_game
from wartable.envs.core.checks import within
from wartable.envs.core.editing import list_changes, overlay_text
from wartable.envs.core.files import check_writable, write_text
from wartable.envs.core.keys import Keys

from ..crew import Crew
from ..matches import MAX_GAMES
from .estimates import Sums, z_for
from .goals import Goal, read_goals, read_spans
from .measures import Measure, read
from .playing import SelfPlay
from .proposing import Figures, Proposer, Trial, load_optuna
from .studies import FORMAT, Progress, conduct, for_json, untrained_for
from .variants import Texts

MAX_TRIALS = 1000
CONFIRMING_FACTOR = 4  # times a trial's games
CONFIRMATION = {
    **dict.fromkeys(("kind", "id", "name", "target"), pl.String),
    **dict.fromkeys(("before", "after", "low", "high"), pl.Float64),
    "met": pl.Boolean,
}


@dataclass(frozen=True)
class Tuning:
    game: Game
    """With the best figures."""
    figures: dict[str, int]
    changes: Sequence[str]
    confirmation: pl.DataFrame
    """A row for each target, from fresh deals."""
    trials: pl.DataFrame
    """Best first. Their values flatter the best, which was chosen by them."""
    warnings: Sequence[str]
    about: dict[str, Any]

    @property
    def met(self) -> bool:
        return not self.confirmation.is_empty() and self.confirmation["met"].all()

    def to_json(self) -> dict[str, Any]:
        return {
            **self.about,
            "figures": self.figures,
            "changes": self.changes,
            "met": self.met,
            "confirmation": {row.pop("id"): for_json(row) for row in self.confirmation.to_dicts()},
            "warnings": self.warnings,
        }


class Saved(BaseModel):
    """The trials of a search that has not finished."""

    format: Literal[1] = 1
    settings: str
    trials: list[Trial]


@dataclass(frozen=True)
class TuneStudy:
    player: SelfPlay
    proposer: Proposer
    trials: int
    confirming: SelfPlay
    out: Path | None
    resumed: Sequence[Trial] = ()

    @classmethod
    def plan(
        cls,
        player: SelfPlay,
        vary: Texts,
        target: Texts,
        trials: int,
        confirm: int | None,
        out: str | Path | None,
        overwrite: bool,
    ) -> Self:
        load_optuna()
        proposer = Proposer(read_spans(player.game, vary), read_goals(player.game, target), player.seed)
        trials = min(within("trials", trials, 1, MAX_TRIALS), proposer.choices)
        confirm = min(CONFIRMING_FACTOR * player.games, MAX_GAMES) if confirm is None else confirm
        confirming = player.afresh(within("confirm", confirm, 1, MAX_GAMES))
        path = None if out is None else Path(out).expanduser()
        if path:
            check_writable(path, overwrite, (".toml",))
        study = cls(player, proposer, trials, confirming, path)
        return replace(study, resumed=study._saved_trials(overwrite))

    @property
    def saved_at(self) -> Path | None:
        return self.out and self.out.with_name(f"{self.out.name}.trials.json")

    @functools.cached_property
    def _settings(self) -> str:
        """A hash of all that a trial's result depends on."""
        player, proposer = self.player, self.proposer
        settings = (
            player.game.to_data(),
            player.agent.label,
            player.games,
            player.seed,
            proposer.spans,
            proposer.goals,
        )
        return hashlib.sha256(json.dumps(settings).encode()).hexdigest()

    def _saved_trials(self, overwrite: bool) -> list[Trial]:
        if not (self.saved_at and self.saved_at.exists()):
            return []
        with contextlib.suppress(ValidationError):
            saved = Saved.model_validate_json(self.saved_at.read_bytes())
            if saved.settings == self._settings and all(map(self.proposer.fits, saved.trials)):
                return saved.trials
        if overwrite:
            return []
        raise UserError(
            f"{self.saved_at} is not from a search with these settings and this content; "
            "give the earlier ones to resume it, or pass --overwrite to start again"
        )

    def warm_up(self) -> None:
        self.player.match.warm_up()

    def run(self, crew: Crew, progress: Progress) -> Tuning:
        crew, trials = crew.suited_to([self.player.agent]), list(self.resumed)
        work = self.trials + 2 * self.confirming.games / self.player.games
        while len(trials) < self.trials:
            progress(len(trials) / work)
            trials.append(self._try(crew, self.proposer.propose(trials)))
            if self.saved_at:
                write_text(self.saved_at, Saved(settings=self._settings, trials=trials).model_dump_json())
        progress(self.trials / work)
        tuning = self._confirmed(crew, trials)
        if self.out and self.saved_at:
            heading = f"# Content for {tuning.game.title}, by wartable tune.\n"
            write_text(self.out, heading + overlay_text(tuning.game))
            self.saved_at.unlink(missing_ok=True)
        return tuning

    def _keyed(self, figures: Figures) -> dict[str, int]:
        return {span.key: figure for span, figure in zip(self.proposer.spans, figures, strict=True)}

    def _variant(self, figures: Figures) -> Game:
        game = self.player.game
        return game.varied(content=Keys(game.content).changed(self._keyed(figures)))

    def _measure(self, crew: Crew, player: SelfPlay) -> list[Sums]:
        measures = [goal.measure for goal in self.proposer.goals]
        sums = sum(crew.map(functools.partial(_play, player, measures), player.shards()), Sums())
        return [sums[place] for place in range(len(measures))]

    def _try(self, crew: Crew, figures: Figures) -> Trial:
        """Every trial has the same deals, so that they differ by their figures and not by luck."""
        try:
            variant = self._variant(figures)
        except UserError:
            return Trial(figures, None)
        measured = self._measure(crew, replace(self.player, game=variant))
        if not any(sums.count for sums in measured):
            raise UserError("no game had just one side holding a line-up of the target; check the options")
        return Trial(figures, tuple(sums.mean if sums.count else None for sums in measured))

    def _confirmed(self, crew: Crew, trials: Sequence[Trial]) -> Tuning:
        goals, best = self.proposer.goals, min(trials, key=self.proposer.loss)
        game = self._variant(best.figures)
        before, after = (
            self._measure(crew, replace(self.confirming, game=each)) for each in (self.player.game, game)
        )
        rows = [
            _confirmation(goal, old, new, z_for(len(goals)))
            for goal, old, new in zip(goals, before, after, strict=True)
            if old.count and new.count
        ]
        unseen = [goal.measure.name for goal, sums in zip(goals, after, strict=True) if not sums.count]
        warnings = [f"No side held {', '.join(unseen)} alone, so no target applied there."] if unseen else []
        about = {
            "format": FORMAT,
            **self.player.about(),
            "agent": self.player.agent.label,
            "games": self.player.games,
            "trials": len(trials),
            "resumed": len(self.resumed),
            "confirming_games": self.confirming.games,
            "confirming_seed": self.confirming.seed,
        }
        return Tuning(
            game,
            self._keyed(best.figures),
            list_changes(self.player.game.content, game.content),
            pl.DataFrame(rows, CONFIRMATION),
            self._table(trials),
            [*warnings, *untrained_for([self.player.agent])],
            about,
        )

    def _table(self, trials: Sequence[Trial]) -> pl.DataFrame:
        ids = [goal.measure.id for goal in self.proposer.goals]
        rows = [
            {
                "trial": number,
                "loss": self.proposer.loss(trial),
                **self._keyed(trial.figures),
                **dict(zip(ids, trial.values or (), strict=False)),
            }
            for number, trial in enumerate(trials)
        ]
        return pl.DataFrame(rows, infer_schema_length=None).sort("loss", "trial")


def _play(player: SelfPlay, measures: Sequence[Measure], deals: range) -> Sums:
    return Sums.of(read(player.play(deals), measures).own)


def _confirmation(goal: Goal, before: Sums, after: Sums, z: float) -> dict[str, Any]:
    found = after.rate(z) if goal.measure.is_share else after.average(z)
    figures = {"before": before.mean, "after": found.value, "low": found.low, "high": found.high}
    return {**goal.measure._asdict(), "target": str(goal), **figures, "met": goal.is_met(found.value)}


def tune(
    game: str | Game,
    vary: Texts,
    target: Texts,
    *,
    agent: AgentSpec = "scripted",
    games: int = 5000,
    trials: int = 40,
    confirm: int | None = None,
    seed: int | None = 0,
    out: str | Path | None = None,
    overwrite: bool = False,
    workers: int = 1,
    cluster: str | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Tuning:
    """Try up to `trials` sets of figures on `games` games each, and the best on `confirm` fresh ones.

    With `out`, the best is written there, and the same call resumes a search that was interrupted.
    """
    player = SelfPlay.plan(make_game(game, **options), agent, games, seed)
    study = TuneStudy.plan(player, vary, target, trials, confirm, out, overwrite)
    return conduct(study, workers, cluster, progress)
