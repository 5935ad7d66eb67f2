"""Random games over starters, random legal decks and drafts, played inside compiled code.

    NUMBA_BOUNDSCHECK=1 PYTHONPATH=tests:tests/envs python tests/envs/invasion/long_soak.py 1000000

Every game is checked at its end and at one decision in CHECK_EVERY, drawn at random: the invariants,
an observation's bounds and, more rarely, a resampled copy. Every ability must fire.
"""

import functools
import sys
import time
from collections import Counter

import numpy as np
from invasion.invariants import check_state

from wartable.agents.compiled import choose_at_random
from wartable.envs import Batch, make_game
from wartable.envs.core import STREAM, below, is_live, kernel
from wartable.envs.core.engine.drivers import NEW_GAME, submit, write_observation
from wartable.envs.core.engine.events import take_events
from wartable.envs.core.jit.records import records
from wartable.envs.invasion.rules.figures import constant_sum
from wartable.envs.invasion.rules.selectors import is_face_up, title_thing
from wartable.envs.invasion.state import CARD_THINGS, NOTHING, ZONE_THINGS, Event, Presence
from wartable.envs.invasion.vocabulary import (
    ABILITY_SLOTS,
    MAX_COPIES,
    MAX_DECK,
    MAX_TITLES,
    MIN_DECK,
    PLAY,
    Do,
    Kind,
    Side,
    When,
)

CHECK_EVERY = 32
RESAMPLE_EVERY = 8  # checks
ROUND = 500  # games with one pair of decks
ROUNDS_A_REPORT = 100
ENOUGH = 100  # sightings of a constant ability


@kernel
def note_constants(state, content, fired):
    """A constant ability has fired when it gives something to a card in play or in the active hand."""
    hand = state.players[state.active].hand
    for source in range(CARD_THINGS, state.card_count):
        title = state.cards[source].title
        for slot in range(PLAY + 1, content.titles[title].ability_count * is_face_up(state.cards[source])):
            ability = content.abilities[title, slot]
            if ability.when == When.CONSTANT and fired[title, slot] < ENOUGH:
                do = ability.effects[0].do
                prices = do == Do.DISCOUNT or do == Do.SURCHARGE
                for place in range(hand.length) if prices else range(ZONE_THINGS, state.card_count):
                    if prices or state.cards[place].presence == Presence.IN_PLAY:
                        thing = title_thing(state.active, hand.titles[place]) if prices else place
                        fired[title, slot] += constant_sum(state, content, do, source, thing, NOTHING) != 0


@kernel
def inspect(rules, states, content, spare, stream, out, high):
    check_state(states, 0, content, spare)
    seat = below(stream, 2)
    write_observation(rules, states[0], content, seat, out[0])
    fits = True
    for index in range(len(high)):
        fits &= (out[0, index] >= 0) & (out[0, index] <= high[index])
    assert fits, "an observation is out of bounds"
    if is_live(states[0]) and below(stream, RESAMPLE_EVERY) == 0:
        states[1] = states[0]
        rules.resample(states[1], content, seat)
        check_state(states, 1, content, spare)
        write_observation(rules, states[1], content, seat, out[1])
        for index in range(len(high)):
            fits &= out[0, index] == out[1, index]
        assert fits, "a resampled copy looks different"


@kernel
def play(rules, states, packed, slots, spare, streams, out, high, games, fired, endings):
    state, content, stream, decisions = states[0], packed[0], streams[0], 0
    for _ in range(games):
        action = NEW_GAME
        while True:
            submit(rules, states, 0, content, slots[0], action)
            for index in range(take_events(content.log)):
                event = content.log.events[index]
                if event.kind == Event.RESOLVE:
                    fired[event.subject, event.amount] += 1
            if not is_live(state) or below(stream, CHECK_EVERY) == 0:
                note_constants(state, content, fired)
                inspect(rules, states, content, spare, stream, out, high)
            if not is_live(state):
                break
            action = choose_at_random(state, content, stream)
            decisions += 1
        assert state.rewards[0] + state.rewards[1] == 0, "rewards do not sum to zero"
        endings[state.ending + len(endings) * (state.ending < 0)] += 1
    return decisions


def random_deck(cards, rng):
    """Any legal list: its side, its size, and whether its titles come singly or in threes are all drawn."""
    side = Side(rng.integers(len(Side)))
    names = [card.name for card in cards if card.allegiance in (side, None) and card.type != Kind.DRAFT]
    copies = np.repeat(rng.permutation(names), MAX_COPIES)
    if rng.random() < 0.5:
        rng.shuffle(copies)
    return Counter(copies[: rng.integers(MIN_DECK, MAX_DECK + 1)].tolist())


@functools.cache
def fixed_game(decks, rules):
    return make_game("invasion", decks=decks, rules=rules)


def soak(
    games,
    seed=0,
):
    """Returns the counts of games, decisions and endings, and the abilities that never fired."""
    rng, bundled = np.random.default_rng(seed), make_game("invasion")
    cards = list(bundled.content.cards.values())
    fired, endings = (
        np.zeros((MAX_TITLES, ABILITY_SLOTS), np.int64),
        np.zeros(len(bundled.ending_names), np.int64),
    )
    counts, streams, out = Counter(), records(1, STREAM), np.zeros((2, bundled.layout.size), np.int8)
    for number in range(-(-games // ROUND)):
        mode = ("starters", "drafts", "lists")[number % 3]
        rules = "original" if number % 10 == 9 else "current"
        if mode == "lists":
            game = make_game("invasion", decks=[random_deck(cards, rng) for _ in range(2)], rules=rules)
        else:
            game = fixed_game("draft" if mode == "drafts" else "random", rules)
        batch = Batch(game, 2, seed=int(rng.integers(2**32)))
        arrays = (batch.states, game.listening(), batch.slots, records(1, game.state_type), streams)
        counts["decisions"] += game.compiled(play)(*arrays, out, game.layout.high, ROUND, fired, endings)
        counts[mode] += ROUND
        if (number + 1) % ROUNDS_A_REPORT == 0:
            print(f"{(number + 1) * ROUND:,} games so far", file=sys.stderr, flush=True)
    counts.update(
        {name: int(ended) for name, ended in zip(bundled.ending_names, endings, strict=True) if ended}
    )
    slots = [
        (title, slot)
        for title, card in enumerate(cards)
        for slot in range(card.type == Kind.DRAFT, bundled.packed["titles"]["ability_count"][0, title])
    ]
    counts["abilities"] = len(slots)
    return counts, [(cards[title].name, slot) for title, slot in slots if not fired[title, slot]]


if __name__ == "__main__":
    counts, silent = soak(int(sys.argv[1]))
    assert not silent, f"these abilities never fired: {silent}"
    print(f"Invariants kept, and every ability fired: {dict(counts)} in {time.process_time():.0f} s")
