"""Positions set up by hand, for tests and puzzles."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules import gather_deck, legal
from schema import MAX_FIGURE

from wartable.envs import Table, UserError, make_game
from wartable.envs.core import named, piles, place_among, within


@dataclass(frozen=True)
class Seat:
    hand: Sequence[str] = ()
    """Ids of cards, which are taken out of the seat's deck."""
    life: int | None = None
    armour: int = 0
    energy: int = 0


def position(first: Seat, second: Seat, seed: int = 0, **options: Any) -> Table:
    """A game in which the first seat has drawn and may play. `options` are the game's."""
    game: Any = make_game("duel", **{"auto_pass": False, **options})
    table = Table(game, seed, listen=True)
    table.reset()
    state, content = table.state, named(game.packed)[0]
    for number, (seat, player) in enumerate(zip((first, second), state.players, strict=True)):
        if seat.life is not None:
            player.life = within("life", seat.life, 1, game.content.rules.life)
        player.armour = within("armour", seat.armour, 0, MAX_FIGURE)
        player.energy = within("energy", seat.energy, 0, MAX_FIGURE)
        piles.empty(player.hand)
        gather_deck(state, content, number)
        for card_id in seat.hand:
            card = place_among("card", card_id, game.card_ids)
            if not piles.remove(player.deck, card):
                raise UserError(f"the deck of seat {number} has no further {card_id}")
            piles.add(player.hand, card)
        piles.shuffle(state.shuffles[number], player.deck)
    state.seat = state.first_seat = 0
    state.turns = 1
    state.mask[:] = 0
    legal(state, content)
    table.load(state)
    return table
