"""Duel: a small card game with content, a picture and a narrator, added from outside the package.

    wartable simulate examples/duel/duel.py --agents scripted,random

docs/tutorials/adding_a_game.md builds it step by step.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from decks import DuelList
from encoding import OBSERVATION, PRIVILEGED, evaluate, observe, resample, reveal
from pydantic import BeforeValidator, Field
from render import DuelNarrator, draw
from rules import ACTIONS, CONTENT, SEATS, STATE, Ending, Event, legal, reset, scripted, step
from schema import DECK_SIZE, Deck, DuelContent

from wartable.envs.core import (
    Array,
    Game,
    Item,
    Options,
    Record,
    Rules,
    UserError,
    items_of,
    load_content,
    piles,
    register,
    split_commas,
    unknown,
)

Pair = Annotated[tuple[Any, ...], Field(min_length=SEATS, max_length=SEATS)]


class DuelOptions(Options):
    decks: Annotated[Pair, BeforeValidator(split_commas)] = ("knight", "mage")
    """For each seat, one of the content's decks or the path of a file."""


@register
class Duel(Game):
    name = "duel"
    title = "Duel"
    sides = (0, 1)
    rules = Rules(reset, legal, step, observe, reveal, resample, evaluate)
    state_type, packed_type = STATE, CONTENT
    actions, layout, privileged_layout = ACTIONS, OBSERVATION, PRIVILEGED
    endings = tuple(ending.word for ending in Ending)
    event_kinds = tuple(event.word for event in Event)
    secret_events = (Event.DRAWN.word,)
    options_type, content_type = DuelOptions, DuelContent
    content_folder = Path(__file__).parent / "content"
    default_max_turns = SEATS * (DECK_SIZE + 1)  # A deck runs out by then.
    scripted, drawing, narrator, deck_list = scripted, draw, DuelNarrator, DuelList

    options: DuelOptions
    content: DuelContent

    @cached_property
    def card_ids(self) -> list[str]:
        """In kernels, a card is its place in this list."""
        return list(self.content.cards)

    @cached_property
    def items(self) -> Sequence[Item]:
        return items_of("card", 0, self.content.cards)

    @cached_property
    def decks(self) -> list[Deck]:
        return [self._deck(given) for given in self.options.decks]

    def pack(self, packed: Record) -> None:
        """Copy the content into the record that the kernels read."""
        figures = self.content.rules
        packed.life, packed.hand, packed.energy = figures.life, figures.hand, figures.energy
        for number, card in enumerate(self.content.cards.values()):
            packed.cards[number] = card.cost, card.damage, card.armour, card.draw
        for seat, deck in enumerate(self.decks):
            for card_id in sorted(Counter(deck.cards).elements()):
                piles.push(packed.decks[seat], self.card_ids.index(card_id))

    def action_name(self, action: int, state: Record | None = None) -> str:
        kind, card = self.actions.split(action)
        if kind == "play" and card < len(self.items):
            return f"play {self.items[card].name}"
        return super().action_name(action)

    def view(self, state: Record, seat: int | None) -> dict[str, Any]:
        def cards(pile: Record, shown: bool = True) -> list[str | None]:
            return [self.card_ids[card] if shown else None for card in piles.cards(pile)]

        players = [
            {
                "deck": self.decks[each].name,
                **{figure: int(player[figure]) for figure in ("life", "armour", "energy")},
                "hand": cards(player.hand, shown=seat in (each, None)),
                "deck_size": int(player.deck.length),
                "discards": cards(player.discards),
            }
            for each, player in enumerate(state.players)
        ]
        return {"seat": seat, "to_act": int(state.seat), "turn": int(state.turns), "players": players}

    def describe(self, seen: dict[str, Any]) -> str:
        lines = [f"Turn {seen['turn']}"]
        for player in seen["players"]:
            figures = ", ".join(f"{player[figure]} {figure}" for figure in ("life", "armour", "energy"))
            lines.append(f"{player['deck']}: {figures}, {player['deck_size']} in the deck")
            lines.append(f"    Hand: {', '.join(card or '?' for card in player['hand']) or 'nothing'}")
            lines.append(f"    Played: {', '.join(player['discards']) or 'nothing'}")
        return "\n".join(lines)

    def draw_piles(self, state: Record) -> Sequence[Array]:
        return [piles.cards(player.deck) for player in state.players]

    def holdings(self, states: Array) -> Array:
        """The lab judges a card by the games of the sides that hold it."""
        held = [[deck.cards.get(card, 0) > 0 for card in self.card_ids] for deck in self.decks]
        return np.tile(held, (len(states), 1, 1))

    def inline_options(self) -> dict[str, Any]:
        """Replays keep the deck lists themselves, so they do not need the files."""
        decks = zip(self.options.decks, self.decks, strict=True)
        kept = [
            given if deck is self.content.decks.get(str(given)) else deck.in_full() for given, deck in decks
        ]
        return {**super().inline_options(), "decks": kept}

    def _deck(self, given: Any) -> Deck:
        if str(given) in self.content.decks:
            return self.content.decks[given]
        if str(given).isidentifier():
            raise UserError(f"duel option decks: {unknown('deck', given, self.content.decks)}")
        deck = load_content(Deck, None, given if isinstance(given, Mapping) else Path(str(given)))
        for card in deck.cards:
            if card not in self.card_ids:
                raise UserError(f"{given}: {unknown('card', card, self.card_ids)}")
        return deck
