"""Team Battle, as the core sees it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

from ..core import Array, Item, Record, Rules, UserError, items_of, named, piles, unknown
from .actions import ACTIONS
from .content.packing import CONTENT, pack_content
from .content.schema import TeamBattleContent
from .encoding.evaluation import evaluate
from .encoding.observation import OBSERVATION, PRIVILEGED, observe, reveal
from .encoding.resampling import resample
from .encoding.structure import STRUCTURE
from .options import PICK, RANDOM, TeamBattleBase, TeamBattleOptions
from .render import doc_tables, names, text, view
from .render.drawing import draw
from .render.narrator import TeamBattleNarrator
from .rules.flow import reset, step
from .rules.legal import legal
from .state import NO_HERO, STATE, Ending, Event
from .vocabulary import CARD_ITEMS, HERO_ITEMS, SKILL_ITEMS

MOST_ON_ONE_BATTLEFIELD = 4  # T49


class TeamBattle(TeamBattleBase):
    name = "team_battle"
    title = "Team Battle"
    rules = Rules(reset, legal, step, observe, reveal, resample, evaluate)
    state_type = STATE
    packed_type = CONTENT
    actions = ACTIONS
    layout = OBSERVATION
    privileged_layout = PRIVILEGED
    structure = STRUCTURE
    endings = tuple(ending.word for ending in Ending)
    event_kinds = tuple(event.word for event in Event)
    secret_events = (Event.DRAWN_CARD.word, Event.LAID_CARD.word)
    usual_lengths = {"history": 0}  # noqa: RUF012
    options_type = TeamBattleOptions
    content_type = TeamBattleContent
    content_folder = Path(__file__).parent / "content"
    scripted = "wartable.agents.scripted.team_battle:choose"
    generator = "wartable.envs.team_battle.content.generator:TeamBattleGenerator"
    drawing = draw
    narrator = TeamBattleNarrator
    horizon = 3
    simulations = 192

    def pack(self, packed: Record) -> None:
        pack_content(self.content, packed)
        rules = self.content.rules
        packed.free_for_all = self.free_for_all
        packed.battlefields = 1 if self.free_for_all and self.seats <= MOST_ON_ONE_BATTLEFIELD else 2
        if self.free_for_all:
            packed.honour_goal = rules.free_for_all_honour
        else:
            goals = rules.two_a_side if self.options.mode == "2v2" else rules.three_a_side
            packed.durability, packed.honour_goal = goals.durability, goals.honour
        self._check_heroes()
        self._pack_heroes(packed)

    def check_bans(self) -> None:
        named = self._named_heroes
        for side, key in zip(self.sides, self.options.heroes_by_seat, strict=True):
            if key in named and key in self.options.bans.get(side, ()):
                raise UserError(f"{self.name} option heroes: {key} is banned for side {side}")
        banned = {item for items in self.options.bans.values() for item in items}
        if len((self.content.heroes.keys() - banned) | set(named)) < self.seats:
            raise UserError(
                f"{self.name} option bans: at least {self.seats} heroes must be open to every side"
            )

    @property
    def setup(self) -> dict[str, Any]:
        return super().setup | {"players": self.seats}

    @property
    def revisions(self) -> Mapping[str, int]:
        return {"resample": 1, "pretrained": 1, "scripted": int(self.options.mode != "2v2")}

    def draw_piles(self, state: Record) -> Sequence[Array]:
        return [piles.cards(state.draw_pile)]

    def action_name(self, action: int, state: Record | None = None) -> str:
        return names.action_name(self.content, self.free_for_all, action, state)

    def view(self, state: Record, seat: int | None) -> dict[str, Any]:
        return view.view(self, state, seat)

    def describe(self, seen: dict[str, Any]) -> str:
        return text.describe(self, seen)

    def doc_tables(self) -> dict[str, list[list[str]]]:
        return {
            **super().doc_tables(),
            "cards": doc_tables.card_table(self.content),
            "heroes": doc_tables.hero_table(self.content),
        }

    @cached_property
    def items(self) -> Sequence[Item]:
        return [
            *items_of("hero", HERO_ITEMS, self.content.heroes),
            *items_of("skill", SKILL_ITEMS, self.content.skills),
            *items_of("card", CARD_ITEMS, self.content.cards),
        ]

    def label_of(self, key: str) -> str:
        """A skill is shown with its heroes."""
        owners = ", ".join(hero.name for hero in self.content.heroes.values() if key in hero.skills)
        return super().label_of(key) + f" ({owners})" * bool(owners)

    def holdings(self, states: Array) -> Array:
        """A side holds its heroes and their skills. The deck is everyone's."""
        brought = [{key, *hero.skills} for key, hero in self.content.heroes.items()]
        by_hero = np.array([[item.id in ids for item in self.items] for ids in brought])
        held = np.zeros((len(states), self.n_sides, len(self.items)), np.bool_)
        held |= [item.kind == "card" for item in self.items]
        for side, identities in zip(self.sides, self.lineups(states).T, strict=True):
            held[:, side] |= by_hero[identities] & (identities != NO_HERO)[:, None]
        return held

    @property
    def lineup_ids(self) -> Sequence[str]:
        return list(self.content.heroes)

    def lineups(self, states: Array) -> Array:
        return states["heroes"]["identity"][:, : self.seats]

    def with_lineups(self, by_seat: Sequence[str | None]) -> Self:
        """Unlike the option, this lets two teams have the same hero, so that any two line-ups can meet."""
        game = self._copy(heroes=tuple(key or RANDOM for key in by_seat))
        game._pack_heroes(named(game.packed)[0])
        game.check_bans()
        return game

    def _pack_heroes(self, packed: Record) -> None:
        for seat, key in enumerate(self.options.heroes_by_seat):
            is_named = key in self._named_heroes
            packed.fixed_heroes[seat] = self.lineup_ids.index(key) if is_named else NO_HERO
            packed.dealt_a_hero[seat] = key == RANDOM and not is_named

    @property
    def _named_heroes(self) -> list[str]:
        if self.options.heroes in ((RANDOM,), (PICK,)):
            return []
        return [key for key in self.options.heroes if key in self.content.heroes]

    def _check_heroes(self) -> None:
        given, named = self.options.heroes_by_seat, self._named_heroes
        choices, problem = [*self.content.heroes, RANDOM, PICK], f"{self.name} option heroes:"
        for key in given:
            if key not in choices:
                raise UserError(f"{problem} {unknown('hero', key, choices)}")
            if named.count(key) > 1:
                raise UserError(f"{problem} {key} is named twice, and no two seats may have the same hero")
        if len(given) != self.seats:
            raise UserError(
                f'{problem} give a hero, "{RANDOM}" or "{PICK}" for each of the {self.seats} seats, '
                f"not for {len(given)}"
            )
        if len(self.content.heroes) < self.seats:
            raise UserError(
                f"{self.name} content: {self.seats} seats need {self.seats} heroes, "
                f"and it has {len(self.content.heroes)}"
            )
