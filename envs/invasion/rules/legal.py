"""I47-I48: the legal actions of each decision."""

from ...core import Record, kernel
from ..actions import ACTION
from ..state import Ask, Narrowing
from ..vocabulary import CAPITALS_A_SIDE, DRAFT_PILES, Kind
from .announcing import can_raise_x
from .asking import action_for, option
from .borrowing import can_fetch
from .draft import pack_owner
from .resolving import toll_of
from .windows import allow_actions


@kernel
def allow_titles(state: Record, pile: Record) -> None:
    for place in range(pile.length):
        state.mask[ACTION.TITLE + pile.titles[place]] = True


@kernel
def allow_top_cards(state: Record, content: Record, player: Record) -> None:
    """I38: a draft card never joins a deck, so a player who finds only those takes nothing."""
    found = False
    for place in range(player.deck.length - player.looking, player.deck.length):
        title = player.deck.titles[place]
        if content.titles[title].kind != Kind.DRAFT and (
            state.ask == Ask.REINFORCE or can_fetch(state, content, title)
        ):
            state.mask[ACTION.TITLE + title] = found = True
    state.mask[ACTION.PASS] |= not found


@kernel
def legal(state: Record, content: Record) -> None:
    question, mask, player = state.ask, state.mask, state.players[state.seat]
    mask[ACTION.PASS] = state.may_pass
    if question == Ask.WINDOW:
        allow_actions(state, content, state.seat)
    elif state.narrowing == Narrowing.COPY:
        mask[ACTION.PASS] = mask[ACTION.YES] = True
    elif question >= Ask.ABILITY:
        mask[ACTION.PASS] = state.may_pass and state.narrowing == Narrowing.NONE
        for index in range(state.option_count):
            mask[action_for(state, option(state, index))] = True
    elif question == Ask.X:
        mask[ACTION.YES] = can_raise_x(state, content)
    elif question == Ask.TOLL:
        mask[ACTION.YES] = player.resources >= toll_of(state, content)
    elif question < Ask.DEVELOP:
        mask[ACTION.YES] = True
    elif question == Ask.DEVELOP:
        allow_titles(state, player.hand)
    elif question == Ask.SEARCH or question == Ask.REINFORCE:
        allow_top_cards(state, content, player)
    elif question == Ask.CAPITAL:
        for board in range(CAPITALS_A_SIDE):
            mask[ACTION.CAPITAL + (player.recipe - DRAFT_PILES) * CAPITALS_A_SIDE + board] = True
    else:
        allow_titles(state, state.players[pack_owner(state)].pack)
