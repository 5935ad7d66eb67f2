"""A game's course: from setup through each turn's phases (F18-F19, F23, F50)."""

from ...core import NONE, Record, below, count_turn, emit, fill, is_banned, is_live, kernel
from ..content.packing import skill_of, unit_of
from ..hexes import OFF_MAP
from ..state import NO_FACILITY, NOBODY, Ask, Event, Phase, Stage, Status
from ..vocabulary import ARMIES, FACILITY_ITEMS, FACILITY_SLOTS, ROUNDS, SKILL_SLOTS, SLOTS
from .action_phase import activate, answer_in_action, begin_round, next_to_activate
from .asking import both_sides, close, decision_of
from .engineering import advance_jobs
from .pieces import piece_in, put_away
from .production import reveal_plans
from .secret_phases import answer_in_secret, ask_in_secret
from .skills import age_skills, forget, resolve_due_skills, reveal_pick
from .upkeep import upkeep


@kernel
def reset(state: Record, content: Record) -> None:
    fill(state.occupant, NOBODY)
    fill(state.facility, NO_FACILITY)
    for side in range(ARMIES):
        muster(state, content, side)
    state.seat = state.first_seat = state.initiative = below(state.chance, ARMIES)
    ask_in_secret(state, content)


@kernel
def is_allowed(state: Record, side: int, item: int) -> bool:
    return item != NONE and not is_banned(state, side, item)


@kernel
def muster(state: Record, content: Record, side: int) -> None:
    """All that an army has, short of what is banned."""
    army = state.armies[side]
    army.munitions, army.depot = content.armies[side].munitions, OFF_MAP
    close(army.decision)
    for played in army.played:
        forget(played)
    for slot in range(SLOTS):
        piece = piece_in(state, side, slot)
        piece.number, piece.side, piece.slot = side * SLOTS + slot, side, slot
        put_away(
            piece, Status.RESERVE if is_allowed(state, side, unit_of(content, piece).subject) else Status.LOST
        )
    for slot in range(SKILL_SLOTS):
        skill = skill_of(content, side, slot)
        army.uses[slot] = skill.uses if is_allowed(state, side, skill.subject) else 0
    for slot in range(FACILITY_SLOTS):
        facility, kind = state.facilities[side * FACILITY_SLOTS + slot], content.facility_kinds[slot]
        facility.side, facility.hex = side, OFF_MAP
        if kind != NONE and is_allowed(state, side, FACILITY_ITEMS + kind):
            facility.kind, facility.stage = kind, Stage.STOCK


@kernel
def step(state: Record, content: Record, action: int) -> None:
    if state.phase == Phase.ACTION:
        answer_in_action(state, content, action)
    else:
        answer_in_secret(state, content, action)
    while decision_of(state).ask == Ask.NOTHING and is_live(state):
        if state.phase == Phase.ACTION:
            continue_action(state, content)
        elif not ask_in_secret(state, content):
            state.seat = 1 - state.seat
            if state.seat == state.initiative:
                end_secret_phase(state, content)


@kernel
def end_secret_phase(state: Record, content: Record) -> None:
    """Both sides have finished, so their choices are revealed."""
    for side in both_sides(state.initiative):
        state.armies[side].changes = 0
        if state.phase == Phase.SETUP or state.phase == Phase.PRODUCTION:
            reveal_plans(state, content, side)
        elif state.phase == Phase.SKILLS:
            reveal_pick(state, content, side)
    if state.phase == Phase.SKILLS:
        resolve_due_skills(state, content)
    state.phase += 1
    if state.phase == Phase.PRODUCTION:
        begin_turn(state, content)
    elif state.phase == Phase.ACTION:
        begin_round(state, content)


@kernel
def begin_turn(state: Record, content: Record) -> None:
    count_turn(state, content)
    if is_live(state):
        state.seat = state.initiative = (state.first_seat + state.turns - 1) % ARMIES
        state.phase, state.action_round = Phase.PRODUCTION, 0
        for side in range(ARMIES):
            age_skills(state, content, side)
        emit(content, Event.TURN, state.initiative, amount=state.turns)


@kernel
def continue_action(state: Record, content: Record) -> None:
    close(decision_of(state))
    number = next_to_activate(state)
    if number != NOBODY:
        activate(state, content, state.pieces[number])
        return
    for side in both_sides(state.initiative):
        advance_jobs(state, content, side)
    if state.action_round < ROUNDS:
        begin_round(state, content)
        return
    upkeep(state, content)
    if is_live(state):
        begin_turn(state, content)
