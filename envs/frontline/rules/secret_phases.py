"""The steps of the phases that are played in secret (F21, F50). None of them emits anything."""

from ...core import Record, kernel, settle
from ..actions import ACTION
from ..state import Ask, Ending, Phase
from .asking import (
    acting_piece,
    allow_any_direction,
    ask,
    ask_about,
    chosen_direction,
    chosen_hex,
    close,
    decision_of,
)
from .orders import allow_changes, allow_orders, ask_for_order, can_change_orders, chosen_order, give_order
from .pieces import is_personnel, piece_in
from .production import allow_places, allow_purchases, allow_setup_slots, ask_in_setup, plan
from .skills import aimed_hex, allow_aims, allow_skills, pick_skill
from .upkeep import WIN


@kernel
def ask_in_secret(state: Record, content: Record) -> bool:
    """Begin the next decision of the side to act. False once it has finished the phase."""
    decision = decision_of(state)
    close(decision)
    if decision.passed:
        decision.passed = False
    elif state.phase == Phase.ORDERS:
        ask_for_order(state)
    elif state.phase == Phase.PRODUCTION:
        ask(state, Ask.PURCHASE)
    elif state.phase == Phase.SKILLS:
        ask(state, Ask.SKILL)
    elif state.phase == Phase.SETUP:
        ask_in_setup(state, content)
    elif can_change_orders(state, content):
        ask(state, Ask.CHANGE)
    return decision.ask != Ask.NOTHING


@kernel
def legal_in_secret(state: Record, content: Record) -> None:
    question = decision_of(state).ask
    if question == Ask.ORDER:
        allow_orders(state, acting_piece(state))
    elif question == Ask.PURCHASE:
        allow_purchases(state, content)
    elif question == Ask.SKILL:
        allow_skills(state, content)
    elif question == Ask.AIM:
        allow_aims(state, content)
    elif question == Ask.CHANGE:
        allow_changes(state)
    elif question == Ask.PLACE:
        allow_places(state, content, acting_piece(state))
    elif question == Ask.PLACE_FACING:
        allow_any_direction(state)
    else:
        allow_setup_slots(state, content, question)


@kernel
def answer_in_secret(state: Record, content: Record, action: int) -> None:
    decision, side = decision_of(state), state.seat
    question, decision.ask = decision.ask, Ask.NOTHING
    if action == ACTION.PASS:
        decision.passed = True
    elif action == ACTION.SURRENDER:
        settle(state, 1 - side, WIN, Ending.SURRENDER)
    elif question == Ask.ORDER:
        give_order(state, acting_piece(state), chosen_order(action))
    elif question == Ask.PURCHASE:
        ask_about(state, piece_in(state, side, action - ACTION.OWN), Ask.PLACE)
    elif question == Ask.PLACE:
        plan(acting_piece(state), chosen_hex(state, action))
        if not is_personnel(content, acting_piece(state)):
            ask(state, Ask.PLACE_FACING)
    elif question == Ask.PLACE_FACING:
        acting_piece(state).facing = chosen_direction(state, action)
    elif question == Ask.SKILL:
        pick_skill(state, content, action - ACTION.SKILL)
    elif question == Ask.AIM:
        state.armies[side].played[0].hex = aimed_hex(state, action)
    elif question == Ask.CHANGE:
        ask_about(state, piece_in(state, side, action - ACTION.OWN), Ask.ORDER)
    elif question == Ask.GARRISON:
        plan(piece_in(state, side, action - ACTION.OWN), content.sites[side])
    elif question == Ask.CARRIER:
        plan(acting_piece(state), content.sites[side], piece_in(state, side, action - ACTION.OWN).number)
