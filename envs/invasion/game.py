"""Warhammer: Invasion, as the core sees it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ..core import Array, Item, Record, Rules
from .actions import ACTIONS
from .content.packing import CONTENT, pack_content, pack_recipe
from .content.schema import InvasionContent
from .deck_building import InvasionList
from .encoding.evaluation import evaluate
from .encoding.observation import OBSERVATION, PRIVILEGED, observe, reveal
from .encoding.resampling import resample
from .options import DRAFT, RANDOM, STARTER_NAMES, InvasionBase, InvasionOptions
from .render import doc_tables, names, text, view
from .render.drawing import draw
from .render.narrator import InvasionNarrator
from .rules.flow import reset, step
from .rules.legal import legal
from .state import STATE, USUAL_LENGTHS, Ending, Event, Origin, Presence, Stage
from .vocabulary import (
    ANY_STARTER,
    DRAFT_PILES,
    MAX_TITLES,
    OWN_LISTS,
    RECIPES,
    SEATS,
    Do,
    Kind,
    Side,
)


class Invasion(InvasionBase):
    name = "invasion"
    title = "Warhammer: Invasion"
    rules = Rules(reset, legal, step, observe, reveal, resample, evaluate)
    state_type = STATE
    usual_lengths = USUAL_LENGTHS
    packed_type = CONTENT
    actions = ACTIONS
    layout = OBSERVATION
    privileged_layout = PRIVILEGED
    endings = tuple(ending.word for ending in Ending)
    event_kinds = (*(event.word for event in Event), *(f"effect_{do.word}" for do in Do))
    secret_events = (Event.DRAWN_CARD.word, Event.DEVELOPED_CARD.word, Event.KEPT_CARD.word)
    options_type = InvasionOptions
    content_type = InvasionContent
    content_folder = Path(__file__).parent / "content"
    scripted = "wartable.agents.scripted.invasion:choose"
    horizon = 2
    deck_list = InvasionList
    drawing = draw
    narrator = InvasionNarrator

    def pack(self, packed: Record) -> None:
        pack_content(self.content, packed)
        packed.original_rules = self.options.rules == "original"
        packed.draft = DRAFT in self.options.decks
        for seat, name in enumerate(self.options.decks):
            if deck := self.own_lists.get(seat):
                pack_recipe(packed.recipes[OWN_LISTS + seat], list(deck.copies), deck.capital, neutrals=0)
                packed.decks[seat] = OWN_LISTS + seat
            else:
                packed.decks[seat] = STARTER_NAMES.index(name) if name in STARTER_NAMES else ANY_STARTER

    @property
    def revisions(self) -> Mapping[str, int]:
        return {"resample": 1}

    def draw_piles(self, state: Record) -> Sequence[Array]:
        return [player.deck.titles[: player.deck.length - player.looking] for player in state.players]

    def action_name(self, action: int, state: Record | None = None) -> str:
        return names.action_name(self.titles, action, state)

    def view(self, state: Record, seat: int | None) -> dict[str, Any]:
        return view.view(self, state, seat)

    def describe(self, seen: dict[str, Any]) -> str:
        return text.describe(self, seen)

    def inline_options(self) -> dict[str, Any]:
        options = super().inline_options()
        for seat, deck in self.own_lists.items():
            cards = {
                key: copies for key, copies in zip(self.content.cards, deck.copies, strict=True) if copies
            }
            options["decks"][seat] = {"name": deck.name, "capital": deck.capital.word, "cards": cards}
        return options

    def doc_tables(self) -> dict[str, list[list[str]]]:
        return {
            **super().doc_tables(),
            "cards": doc_tables.card_table(self.content),
            "effects": doc_tables.effect_table(),
        }

    @cached_property
    def items(self) -> Sequence[Item]:
        return [
            Item(key, card.name, card.type.word, title)
            for title, (key, card) in enumerate(self.content.cards.items())
        ]

    def holdings(self, states: Array) -> Array:
        """A side holds the cards of its deck, wherever they are, and the draft cards of its pile."""
        held = np.zeros((len(states), SEATS, MAX_TITLES), np.bool_)
        for name in ("hand", "deck", "discards"):
            pile = states["players"][name]
            games, seats, places = np.nonzero(np.arange(pile["titles"].shape[-1]) < pile["length"][..., None])
            held[games, seats, pile["titles"][games, seats, places]] = True
        cards, stack = states["cards"], states["stack"]
        in_play = (cards["presence"] == Presence.IN_PLAY) & (cards["kind"] != Kind.ZONE)
        chained = (stack["stage"] > Stage.PAY) & (stack["origin"] <= Origin.PLAYED)
        for records, counted in ((cards, in_play), (stack, chained)):
            held[counted.nonzero()[0], records["seat"][counted], records["title"][counted]] = True
        packed = self.packed[0]
        dealt = packed["recipes"]["copies"][states["players"]["recipe"]] > 0
        held |= dealt & (packed["titles"]["kind"][:MAX_TITLES] == Kind.DRAFT)
        return held[:, :, : len(self.items)]

    @cached_property
    def _recipe_ids(self) -> dict[int, str]:
        if DRAFT in self.options.decks:
            return {DRAFT_PILES + side: side.word for side in Side}
        ids = dict(enumerate(STARTER_NAMES))
        for seat, deck in self.own_lists.items():
            other = self.options.decks[1 - seat]
            rivals = STARTER_NAMES if other == RANDOM else [other, ids.get(OWN_LISTS + 1 - seat)]
            clashes = deck.name in rivals and deck != self.own_lists.get(1 - seat)
            ids[OWN_LISTS + seat] = f"{deck.name}_{seat}" if clashes else deck.name
        return ids

    @property
    def lineup_ids(self) -> Sequence[str]:
        """The starters and the players' own lists or, in a draft, the sides."""
        return list(dict.fromkeys(self._recipe_ids.values()))

    def lineups(self, states: Array) -> Array:
        places = np.full(RECIPES, -1)
        places[list(self._recipe_ids)] = [self.lineup_ids.index(each) for each in self._recipe_ids.values()]
        return places[states["players"]["recipe"]]
