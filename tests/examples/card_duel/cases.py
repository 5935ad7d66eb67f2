import duel
import numpy as np

from wartable.envs.core import piles

GAME = duel.Duel.name
GLASS_CANNON = {"cards": {"fireball": 4, "slash": 4, "study": 4, "spark": 4}}
VARIANTS = {
    "default": {},
    "own_deck": {"decks": ("mage", GLASS_CANNON), "bans": {0: ["jab"]}},
}


def check(game, states):
    for players in states["players"]:
        for player, deck in zip(players, game.packed[0]["decks"], strict=True):
            held = [player[pile]["titles"][: player[pile]["length"]] for pile in ("hand", "deck", "discards")]
            assert sorted(np.concatenate(held)) == sorted(deck["titles"]), "cards are not conserved"


def scramble(game, state, seat, rng):
    rng.shuffle(piles.cards(state.players[seat].deck))
    hand, deck = (piles.cards(state.players[1 - seat][pile]) for pile in ("hand", "deck"))
    unseen = rng.permutation(np.concatenate([hand, deck]))
    hand[:], deck[:] = np.sort(unseen[: len(hand)]), unseen[len(hand) :]


def keep_other_hand(game, sample, truth, seat):
    sample.players[1 - seat].hand = truth.players[1 - seat].hand


def keep_own_deck(game, sample, truth, seat):
    sample.players[seat].deck = truth.players[seat].deck


LEAKS = {"other hand": keep_other_hand, "own deck": keep_own_deck}
