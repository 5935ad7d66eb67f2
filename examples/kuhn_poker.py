"""Kuhn poker: a whole game, added from outside the package.

    wartable simulate examples/kuhn_poker.py --agents scripted,random

Each player antes a chip and gets one of three cards. Players pass or bet a chip in turn. A bet
that is passed on wins the pot; otherwise the higher card does.
"""

from enum import IntEnum
from typing import Any

import numpy as np

from wartable.envs.core import (
    Action,
    Actions,
    Array,
    Game,
    Group,
    Layout,
    Record,
    Rules,
    below,
    content_record,
    count_turn,
    flags,
    kernel,
    one_hot,
    register,
    settle,
    state_record,
)


class Card(IntEnum):
    JACK = 0
    QUEEN = 1
    KING = 2


ACTIONS = Actions(PASS=Action("Pass, or fold"), BET=Action("Bet a chip, or call"))
PASS, BET = ACTIONS.offsets.PASS, ACTIONS.offsets.BET
SHOWDOWN, FOLD = 0, 1
CARDS, MOST_MOVES = len(Card), 3

STATE = state_record(
    seats=2, actions=ACTIONS.size, cards=(np.int8, 2), moves=(np.int8, MOST_MOVES), played=np.int8
)
OBSERVATION = Layout(
    seat=one_hot("the own seat", 2),
    card=one_hot("the own card", Card),
    passes=flags("which moves were passes", MOST_MOVES),
    bets=flags("which moves were bets", MOST_MOVES),
)
PRIVILEGED = Layout(
    view=Group("of the seat to act", 1, OBSERVATION), other_card=one_hot("the other card", Card)
)
AT, PRIVILEGED_AT = OBSERVATION.offsets, PRIVILEGED.offsets


@kernel
def deal_to_other(state: Record, content: Record, seat: int) -> None:
    """One of the two cards that `seat` does not hold. Resampling is just this."""
    state.cards[1 - seat] = (state.cards[seat] + 1 + below(state.chance, CARDS - 1)) % CARDS


@kernel
def reset(state: Record, content: Record) -> None:
    state.cards[0] = below(state.chance, CARDS)
    deal_to_other(state, content, 0)
    count_turn(state, content)


@kernel
def legal(state: Record, content: Record) -> None:
    state.mask[PASS] = state.mask[BET] = True


@kernel
def faces_bet(state: Record) -> bool:
    return state.played > 0 and state.moves[state.played - 1] == BET


@kernel
def step(state: Record, content: Record, action: int) -> None:
    answering = faces_bet(state)
    state.moves[state.played] = action
    state.played += 1
    if answering and action == PASS:
        settle(state, 1 - state.seat, 1.0, FOLD)
    elif answering or (state.played == 2 and action == PASS):
        settle(state, int(state.cards[1] > state.cards[0]), 2.0 if answering else 1.0, SHOWDOWN)
    else:
        state.seat = 1 - state.seat
        count_turn(state, content)


@kernel
def observe(state: Record, content: Record, seat: int, out: Array) -> None:
    out[AT.seat + seat] = 1
    out[AT.card + state.cards[seat]] = 1
    for move in range(state.played):
        out[(AT.bets if state.moves[move] == BET else AT.passes) + move] = 1


@kernel
def reveal(state: Record, content: Record, out: Array) -> None:
    observe(state, content, state.seat, out)
    out[PRIVILEGED_AT.other_card + state.cards[1 - state.seat]] = 1


@kernel
def evaluate(state: Record, content: Record, out: Array) -> None:
    """Nothing public favours either seat, so the estimates stay zero."""


@kernel
def equilibrium(state: Record, content: Record, stream: Record) -> int:
    """The equilibrium in which the first seat never opens. That seat loses 1/18 of a chip a game."""
    card, sometimes = state.cards[state.seat], below(stream, 3) == 0
    if state.played == 0:
        return PASS
    mixed_card = Card.QUEEN if faces_bet(state) else Card.JACK
    return BET if card == Card.KING or (card == mixed_card and sometimes) else PASS


@register
class KuhnPoker(Game):
    name = "kuhn_poker"
    title = "Kuhn poker"
    rules = Rules(reset, legal, step, observe, reveal, deal_to_other, evaluate)
    state_type = STATE
    packed_type = content_record(STATE)
    actions = ACTIONS
    layout = OBSERVATION
    privileged_layout = PRIVILEGED
    endings = ("showdown", "fold")
    stake = 2.0
    scripted = equilibrium
    sides = (0, 1)

    def view(self, state: Record, seat: int | None) -> dict[str, Any]:
        cards = [Card(card).name.lower() for card in state.cards]
        moves = [self.action_name(move) for move in state.moves[: state.played]]
        return {"cards": cards if seat is None else [cards[seat]], "moves": moves}
