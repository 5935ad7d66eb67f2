"""The draft (I36-I38)."""

from collections import Counter

import pytest

from wartable.envs import Table, make_game

DRAFT_CARDS = ("Cut Supply Lines", "Reinforcements", "Sabotage", "Shifting Tides")


class Draft:
    def __init__(self, *pack, seed=0):
        """Seat 0's first pack starts with these cards."""
        self.table = Table(make_game("invasion", decks="draft", auto_pass=False), seed)
        self.table.reset()
        player, titles = self.table.state.players[0], self.table.game.titles
        pile = [*player.pack.titles[:15], *player.deck.titles[: player.deck.length]]
        for name in pack:
            pile.remove(titles.index(name))
        pile = [titles.index(name) for name in pack] + sorted(
            pile, key=lambda title: titles[title] in DRAFT_CARDS
        )
        player.pack.titles[:15], player.deck.titles[: player.deck.length] = sorted(pile[:15]), pile[:14:-1]
        self.table.state.mask[:] = 0
        self.table.state.mask[[19 + title for title in pile[:15]]] = 1

    def seat(self, seat, observer=None):
        return self.table.view(observer)["seats"][seat]

    @property
    def decision(self):
        return self.table.to_act, self.table.view()["decision"]["kind"]

    def take(self, times=1):
        """Ordinary cards. Returns their names."""
        taken = []
        for _ in range(times):
            legal = self.table.legal(self.table.to_act) - {"pass"}
            action = min(legal, key=lambda each: (each.endswith(DRAFT_CARDS), each))
            self.table.act(self.table.to_act, action)
            taken.append(action.partition(" ")[2])
        return taken


def test_i36_each_side_has_its_races_its_alliances_ten_neutrals_and_ten_draft_cards():
    draft = Draft()
    cards = {card.name: card for card in draft.table.game.content.cards.values()}
    sides = set()
    for seat in (0, 1):
        pile = [cards[name] for name in draft.seat(seat)["pack"] + draft.seat(seat)["deck"]]
        (side,) = {card.allegiance for card in pile} - {None}
        sides.add(side)
        assert (len(pile), sum(card.allegiance == side for card in pile)) == (108, 85 + 3)
        assert [Counter(card.name for card in pile)[name] for name in DRAFT_CARDS] == [3, 3, 3, 1]
    assert len(sides) == 2


def test_i37_a_round_keeps_two_and_then_swaps_three_times():
    draft, steps = Draft(), []
    while draft.table.view()["draft_round"] == 1:
        steps.append((*draft.decision, len(draft.table.view()["decision"]["cards"])))
        draft.take()
    expected = [(seat, "keep", size) for seat in (0, 1) for size in (15, 14)]
    for size in (13, 10, 7):
        expected += [(seat, "counterdraft", size) for seat in (0, 1)]
        expected += [(seat, "keep", size - taken) for seat in (0, 1) for taken in (1, 2)]
    assert steps == expected
    assert (draft.seat(0)["hand_size"], draft.seat(0)["deck_size"], len(draft.seat(0)["struck"])) == (
        8,
        108 - 30,
        3,
    )


def test_i38_after_five_rounds_each_picks_a_capital_of_their_side_and_plays_what_they_kept():
    draft = Draft()
    while draft.decision[1] != "capital":
        draft.take()
    kept, boards = [draft.seat(seat)["hand"] for seat in (0, 1)], []
    for seat in (0, 1):
        boards.append({action.split()[1] for action in draft.table.legal(seat)})
        draft.take()
    assert sorted(map(sorted, boards)) == [["chaos", "orc"], ["dwarf", "empire"]]
    assert [len(each) for each in kept] == [40, 40]
    assert [sorted(draft.seat(seat)["hand"] + draft.seat(seat)["deck"]) for seat in (0, 1)] == [
        sorted(each) for each in kept
    ]
    assert draft.decision[1] == "mulligan"


@pytest.mark.parametrize(("taker", "sizes"), [(0, [15, 14]), (1, [14, 15])])
def test_cut_supply_lines_shrinks_the_later_packs_of_its_takers_enemy(taker, sizes):
    draft = Draft("Cut Supply Lines")
    draft.take(5 * taker)
    draft.table.act(taker, f"{('keep', 'discard')[taker]} Cut Supply Lines")
    while draft.table.view()["draft_round"] == 1:
        draft.take()
    assert [len(draft.seat(seat)["pack"]) for seat in (0, 1)] == sizes
    assert "Cut Supply Lines" not in draft.seat(taker)["hand"]


def test_reinforcements_keeps_one_of_the_top_five_and_buries_the_rest():
    draft = Draft("Reinforcements")
    top = draft.seat(0)["deck"][:5]
    draft.table.act(0, "keep Reinforcements")
    first = draft.take()
    assert draft.table.legal(0) == {f"keep {name}" for name in top}
    draft.table.act(0, f"keep {top[2]}")
    assert sorted(draft.seat(0)["hand"]) == sorted([*first, top[2]])
    assert sorted(draft.seat(0)["deck"][-4:]) == sorted(top[:2] + top[3:])


def test_sabotage_is_held_until_it_buys_an_extra_counterdraft():
    draft = Draft("Sabotage")
    draft.table.act(0, "keep Sabotage")
    draft.take(4)
    draft.table.act(0, "pass")
    assert (draft.seat(0, observer=1)["held"], len(draft.seat(1)["pack"])) == (["Sabotage"], 12)
    draft.take(5 + 2)
    assert (draft.seat(0)["held"], len(draft.seat(1)["pack"]), draft.decision) == ([], 8, (1, "counterdraft"))


def test_shifting_tides_redeals_the_pack_before_other_draft_cards_resolve():
    draft = Draft("Shifting Tides", "Reinforcements")
    before = draft.seat(0)["pack"]
    draft.table.act(0, "keep Reinforcements", "keep Shifting Tides")
    assert (len(draft.seat(0)["pack"]), draft.seat(0)["deck_size"], draft.decision) == (
        13,
        108 - 15,
        (0, "reinforce"),
    )
    assert Counter(draft.seat(0)["pack"]) - Counter(before)


def test_i37_an_exhausted_pack_ends_early():
    content = {
        "cards": {
            "cut_supply_lines": {
                "abilities": [{"when": "drafted", "effects": [{"do": "shrink_packs", "amount": 12}]}]
            }
        }
    }
    draft = Draft("Cut Supply Lines")
    state, draft.table = (
        draft.table.state,
        Table(make_game("invasion", decks="draft", auto_pass=False, content=content)),
    )
    draft.table.load(state)
    draft.table.act(0, "keep Cut Supply Lines")
    while draft.table.view()["draft_round"] < 3:
        draft.take()
    assert draft.seat(1)["hand_size"] == 8 + 2


def test_i53_a_seat_knows_the_picks_that_vanished_between_two_views_of_a_pack():
    draft = Draft()
    draft.take(6)
    second = draft.take(2)
    draft.take(2)
    assert draft.seat(0, observer=1)["shown"] == []
    draft.take()
    assert sorted(draft.seat(0, observer=1)["shown"]) == sorted(second)
    assert "hand" not in draft.seat(0, observer=1)
    samples = draft.table.batch(40).resample(1, seed=0)
    hands = [Counter(samples.game.view(state, 0)["seats"][0]["hand"]) for state in samples.state]
    assert all(hand.total() == 4 and not Counter(second) - hand for hand in hands)
    assert len({tuple(sorted(hand.elements())) for hand in hands}) > 20
