"""Playing commander skills, and waiting for them (F44-F46)."""

from ...core import NONE, Record, emit, kernel
from ..actions import ACTION
from ..content.packing import skill_of, unit_of
from ..hexes import HEXES, OFF_MAP, distance
from ..state import NO_SKILL, PENDING, Ask, Event, Phase, Status
from ..vocabulary import SKILL_SLOTS, SLOTS, Do
from .asking import ask, both_sides, chosen_hex, decision_of, hex_action
from .effects import take_effect
from .pieces import is_fielded, piece_in


@kernel
def can_play(state: Record, content: Record, side: int, slot: int) -> bool:
    army, skill = state.armies[side], skill_of(content, side, slot)
    if army.uses[slot] == 0 or skill.cost > army.munitions or (skill.needs_depot and army.depot == OFF_MAP):
        return False
    if skill.do != Do.REINFORCE:
        return True
    for each in range(SLOTS):
        piece = piece_in(state, side, each)
        if piece.status == Status.RESERVE and unit_of(content, piece).subject == skill.unit:
            return True
    return False


@kernel
def allow_skills(state: Record, content: Record) -> None:
    state.mask[ACTION.PASS] = True
    for slot in range(SKILL_SLOTS):
        state.mask[ACTION.SKILL + slot] = can_play(state, content, state.seat, slot)


@kernel
def pick_skill(state: Record, content: Record, slot: int) -> None:
    state.armies[state.seat].played[0].skill = slot
    decision_of(state).passed = True  # F45: one a turn
    if skill_of(content, state.seat, slot).aimed:
        ask(state, Ask.AIM)


@kernel
def can_aim_at(content: Record, side: int, skill: Record, hex: int) -> bool:
    """F46: reinforcements must be aimed well away from the enemy base."""
    return skill.do != Do.REINFORCE or distance(content.sites[1 - side], hex) >= content.drop_distance


@kernel
def allow_aims(state: Record, content: Record) -> None:
    """F49: a hex, which the slot of a piece in it also names."""
    side = state.seat
    skill = skill_of(content, side, state.armies[side].played[0].skill)
    for hex in range(HEXES):
        state.mask[hex_action(state, hex)] = can_aim_at(content, side, skill, hex)
    for piece in state.pieces:
        if is_fielded(piece):
            first = ACTION.OWN if piece.side == side else ACTION.ENEMY
            state.mask[first + piece.slot] = can_aim_at(content, side, skill, piece.hex)


@kernel
def aimed_hex(state: Record, action: int) -> int:
    if action >= ACTION.ENEMY:
        return piece_in(state, 1 - state.seat, action - ACTION.ENEMY).hex
    if action >= ACTION.OWN:
        return piece_in(state, state.seat, action - ACTION.OWN).hex
    return chosen_hex(state, action)


@kernel
def knows_of(state: Record, side: int, age: int, observer: int) -> bool:
    """Whether `observer` knows of a skill that `side` played `age` turns ago."""
    secret = age == 0 and state.phase == Phase.SKILLS and observer != side
    return not secret and state.armies[side].played[age].skill != NO_SKILL


@kernel
def known_aim(state: Record, side: int, age: int, observer: int) -> int:
    """That skill's hex, or OFF_MAP."""
    played = state.armies[side].played[age]
    return played.hex if played.seen or observer == side else OFF_MAP


@kernel
def turns_to_wait(state: Record, content: Record, side: int, age: int) -> int:
    """0 in the turn of that skill's effect."""
    return skill_of(content, side, state.armies[side].played[age].skill).delay - age


@kernel
def reveal_pick(state: Record, content: Record, side: int) -> None:
    army = state.armies[side]
    slot = army.played[0].skill
    if slot != NO_SKILL:
        army.uses[slot] -= 1
        army.munitions -= skill_of(content, side, slot).cost
        emit(content, Event.USE, side, skill_of(content, side, slot).subject)


@kernel
def resolve_due_skills(state: Record, content: Record) -> None:
    """F45: oldest first, ties by initiative, and intelligence last."""
    for intelligence in (False, True):
        for age in range(PENDING - 1, -1, -1):
            for side in both_sides(state.initiative):
                played = state.armies[side].played[age]
                if played.skill == NO_SKILL:
                    continue
                skill = skill_of(content, side, played.skill)
                if skill.delay == age and (skill.do >= Do.READ_ORDERS) == intelligence:
                    played.seen = True
                    emit(
                        content, Event.EFFECT, side, skill.subject, amount=played.hex if skill.aimed else NONE
                    )
                    take_effect(state, content, side, skill, played.hex)
    for side in range(state.seats):
        if state.armies[1 - side].reading_aims > 0:
            for played in state.armies[side].played:
                played.seen = played.skill != NO_SKILL


@kernel
def forget(played: Record) -> None:
    played.skill, played.hex, played.seen = NO_SKILL, OFF_MAP, False


@kernel
def age_skills(state: Record, content: Record, side: int) -> None:
    """As a turn begins. A skill that has had its effect is dropped."""
    played = state.armies[side].played
    for age in range(PENDING - 1, -1, -1):
        old = played[age]
        if old.skill != NO_SKILL and turns_to_wait(state, content, side, age) > 0:
            new = played[age + 1]
            new.skill, new.hex, new.seen = old.skill, old.hex, old.seen
        forget(old)
