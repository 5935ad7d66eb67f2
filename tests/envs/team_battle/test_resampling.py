"""Resampled worlds against a card counter, which knows only the events that one seat was told of."""

from collections import Counter, defaultdict
from itertools import combinations

import numpy as np
import pytest
from games import played
from scipy.optimize import LinearConstraint, milp
from scipy.sparse import dok_array
from team_battle.cases import EXTREME, SMALL_DECK, check, scramble
from team_battle.helpers import AWAY, Seat, position

from wartable.agents import Decisions, make_agent
from wartable.envs import Table, make_game
from wartable.envs.core import piles
from wartable.envs.core.testing.playing import random_actions, same_records
from wartable.envs.team_battle.rules.history import forget_oldest_reshuffle
from wartable.envs.team_battle.state import Entered
from wartable.envs.team_battle.vocabulary import ATTRIBUTES, MAX_DECK, MAX_HISTORY, MAX_RESHUFFLES


class CardCounter:
    """Decides whether a world is possible, by an integer programme over the whole game so far.

    Its unknowns are the copies of each card in each draw that the seat did not see.
    """

    def __init__(self, table, seat, skipped=0):
        """It does not recall the first `skipped` reshuffles: up to the next, the piles count as one."""
        game = table.game
        kinds = list(game.content.cards)
        deck = [copies for card in game.content.cards.values() for copies in card.copies.counts]
        self.piles = [Counter(dict(enumerate(deck)))]  # less the seat's own draws
        self.draws = []  # (seat, pile, how many)
        self.parted = defaultdict(list)  # by seat: [draws so far, card or None if face down]
        self.others = [other for other in range(game.seats) if other != seat]
        spent, discards, showing = Counter(), Counter(), []
        events = table.events_known(seat)
        # A draw is told when it is complete, so one that a reshuffle splits is split by the pile's size.
        left, early = sum(deck), 0
        for event in events:
            card = kinds.index(event.item) * ATTRIBUTES + event.amount if event.item in kinds else None
            if event.kind == "turn":
                discards, spent = discards + spent, Counter()
            elif event.kind == "drawn_card":
                self.piles[-1][card] -= 1
            elif event.kind == "reshuffle":
                self._draw(event.seat, left)
                early, left = left, discards.total()
                if skipped:
                    self.piles[-1].update(discards)
                else:
                    self.piles.append(discards)
                discards, skipped = Counter(), max(skipped - 1, 0)
            elif event.kind == "draw":
                self._draw(event.seat, event.amount - early)
                left, early = left - (event.amount - early), 0
            elif event.kind == "experience":
                self.parted[event.seat].append([len(self.draws), None])
                face_down = [each for each in self.parted[event.seat] if each[1] is None]
                showing = face_down if len(face_down) == game.content.rules.experience_per_level else []
            elif event.kind in ("use", "discard") and card is not None:
                spent[card] += 1
                if showing:
                    showing.pop(0)[1] = card
                else:
                    self.parted[event.seat].append([len(self.draws), card])

    def _draw(self, seat, cards):
        if seat in self.others and cards:
            self.draws.append((seat, len(self.piles) - 1, cards))

    def allows(self, world):
        unknowns = {
            (draw, card): None for draw, (_, pile, _) in enumerate(self.draws) for card in +self.piles[pile]
        }
        sums = [
            ([(draw, card) for card in self.piles[pile]], cards, cards)
            for draw, (_, pile, cards) in enumerate(self.draws)
        ]
        undrawn = Counter(piles.cards(world.draw_pile).tolist())
        for pile, copies in enumerate(self.piles):
            draws = [draw for draw, (_, source, _) in enumerate(self.draws) if source == pile]
            for card in range(len(world.spent)):
                drawn = copies[card] - undrawn[card] * (pile == len(self.piles) - 1)
                sums.append(([(draw, card) for draw in draws], drawn, drawn))
        for other in self.others:
            hero, gone = world.heroes[other], Counter()
            face_down = iter(hero.experience.tolist())
            draws = [draw for draw, (seat, _, _) in enumerate(self.draws) if seat == other]
            for so_far, shown in self.parted[other]:
                card = next(face_down) if shown is None else shown
                gone[card] += 1
                sums.append(([(draw, card) for draw in draws if draw < so_far], gone[card], np.inf))
            for card, held in enumerate(hero.hand.tolist()):
                sums.append(([(draw, card) for draw in draws], gone[card] + held, gone[card] + held))
        return is_soluble(list(unknowns), sums)


def is_soluble(unknowns, sums):
    """Whether some whole numbers from 0 up put each sum of `(terms, least, most)` within its bounds."""
    columns = {unknown: column for column, unknown in enumerate(unknowns)}
    matrix = dok_array((len(sums), len(columns)))
    for row, (terms, _, _) in enumerate(sums):
        matrix[row, [columns[term] for term in terms if term in columns]] = 1
    _, least, most = zip(*sums, strict=True)
    zeros = np.zeros(len(columns))
    return milp(zeros, integrality=zeros + 1, constraints=LinearConstraint(matrix, least, most)).success


def reshuffles(table):
    return sum(event.kind == "reshuffle" for event in table.events)


def remembered(state):
    return int((state.history["kind"] == Entered.RESHUFFLE).sum())


def after_reshuffles(seed, most, every, **options):
    """A game of mostly `scripted` moves: just after each of its first reshuffles, and now and then."""
    table, rng = Table(make_game("team_battle", **options), listen=True), np.random.default_rng(seed)
    table.reset(seed)
    agent, seen = make_agent("scripted"), 0
    while table.to_act is not None and reshuffles(table) <= most:
        if reshuffles(table) > seen or (seen and rng.random() < 1 / every):
            seen = reshuffles(table)
            yield table, int(rng.integers(table.game.seats))
        at_random = rng.choice(np.flatnonzero(table.state.mask))
        table.step(at_random if rng.random() < 0.3 else agent(Decisions(table.batch(), rng=0))[0])


FAR_GOALS = {goal: {"durability": 20, "honour": 20} for goal in ("two_a_side", "three_a_side")}


def endless(content):
    return {**content, "rules": {**content.get("rules", {}), **FAR_GOALS, "free_for_all_honour": 20}}


@pytest.mark.parametrize(
    ("options", "most", "every"),
    [
        pytest.param({"content": endless({})}, 2, 100, id="2v2"),
        pytest.param({"mode": "3v3"}, 1, 50, id="3v3"),
        pytest.param({"content": endless(SMALL_DECK)}, 6, 20, id="small deck"),
        pytest.param({"content": endless(SMALL_DECK), "mode": "ffa", "players": 3}, 4, 20, id="ffa"),
    ],
)
def test_every_resampled_world_is_possible(options, most, every):
    reached = 0
    for number, (table, seat) in enumerate(after_reshuffles(0, most, every, **options)):
        counter, sample = CardCounter(table, seat), table.batch().resample(seat, seed=number)
        assert counter.allows(sample.state[0])
        reached = reshuffles(table)
    assert reached == most


@pytest.mark.parametrize("most", [1, 2])
def test_the_counter_notices_a_sample_that_forgets_the_first_reshuffle(most):
    allowed = []
    for table, seat in after_reshuffles(0, most, 5, content=SMALL_DECK):
        if reshuffles(table) == most:
            copy, counter = table.batch(), CardCounter(table, seat)
            forget_oldest_reshuffle(copy.state[0])
            assert counter.allows(table.state)
            allowed.append(counter.allows(copy.resample(seat, seed=1).state[0]))
    assert not all(allowed)


@pytest.mark.parametrize(
    ("content", "mode", "most"),
    [({}, "2v2", 3), (SMALL_DECK, "3v3", 4), (SMALL_DECK, "ffa", MAX_RESHUFFLES + 2), (EXTREME, "3v3", 2)],
)
def test_samples_after_a_reshuffle_leak_nothing(content, mode, most):
    """Nor does resampling a sample, as a search does, differ from resampling the game."""
    rng, differed = np.random.default_rng(0), 0
    for table, seat in after_reshuffles(1, most, 40, content=endless(content), mode=mode):
        truth, twin = table.batch(), table.batch()
        scramble(table.game, twin.state[0], seat, rng)
        differed += not same_records(truth.states, twin.states).all()
        samples = [each.resample(seat, seed=2) for each in (truth, twin)]
        check(table.game, samples[0].states)
        assert same_records(*(each.states for each in samples)).all()
        assert same_records(*(each.resample(seat, seed=3).states for each in (truth, samples[0]))).all()
    assert differed


def test_a_world_fits_the_reshuffles_that_are_remembered():
    for table, seat in after_reshuffles(0, MAX_RESHUFFLES + 2, 10**6, content=endless(SMALL_DECK)):
        if reshuffles(table) > MAX_RESHUFFLES:
            assert remembered(table.state) == MAX_RESHUFFLES
            counter = CardCounter(table, seat, skipped=reshuffles(table) - MAX_RESHUFFLES)
            assert counter.allows(table.batch().resample(seat, seed=0).state[0])
    assert reshuffles(table) > MAX_RESHUFFLES


def test_the_history_makes_room_with_the_largest_deck():
    more = {"strength": 40, "agility": 40, "intelligence": 40}
    cards = {"attack": {"copies": more}, "block": {"copies": {"strength": 12}}}
    content = {"cards": cards, "rules": {**FAR_GOALS, "supply_draw": 20, "tapped_draw": 20}}
    batch, step = played("team_battle", 8, 0, content=content)
    rng, sizes = np.random.default_rng(0), []
    assert batch.game.packed["deck"].sum() == MAX_DECK
    for _ in range(1500):
        step = batch.step(random_actions(step.action_mask, rng))
        sizes.append(batch.states["history_size"].copy())
        check(batch.game, batch.states)
    made_room = (np.diff(sizes, axis=0) < 0) & (np.array(sizes[1:]) > 0)
    assert made_room.any() and np.max(sizes) <= MAX_HISTORY


def test_every_possible_hand_is_dealt_and_no_other():
    """Seat 1 holds two of the three cards that were not in the discards. It draws 3 of the other 4."""
    cards = {
        key: {"copies": dict.fromkeys(["strength", "agility", "intelligence"], 0)}
        for key in SMALL_DECK["cards"]
    }
    for key in ("attack", "block"):
        cards[key] = {"copies": dict.fromkeys(["strength", "agility", "intelligence"], 1)}
    attacks, blocks = (
        [f"{kind} ({each})" for each in cards["block"]["copies"]] for kind in ("Attack", "Block")
    )
    cards["dispel"] = {"copies": {"strength": 1, "agility": 0, "intelligence": 0}}
    seats = AWAY, Seat(hand=attacks[:2]), Seat(hand=attacks[2:])
    table = position(*seats, active=1, phase="supply", rest="discards", content={"cards": cards})
    worlds = table.batch(400).resample(0, seed=0)
    hands = {frozenset(table.game.view(world, None)["seats"][1]["hand"]) for world in worlds.state}
    new = [*blocks, "Dispel (strength)"]
    assert hands == {
        frozenset(old + drawn) for old in combinations(attacks, 2) for drawn in combinations(new, 3)
    }
