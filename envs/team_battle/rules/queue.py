"""T42-T43: events, and the queue of the skills that they raise."""

from ...core import Record, is_banned, kernel
from ..packing import skill_in
from ..state import NOBODY
from ..terms import SKILL_SLOTS


@kernel
def is_ready(state: Record, content: Record, seat: int, slot: int, trigger: int) -> bool:
    """The skill has this trigger, is learned, and is not used up this turn."""
    hero = state.heroes[seat]
    skill = skill_in(content, hero, slot)
    if not (hero.learned[slot] & (skill.trigger == trigger)):
        return False
    return hero.uses[slot] < skill.uses and not is_banned(state, seat, skill.subject)


@kernel
def is_queued(state: Record, seat: int, slot: int) -> bool:
    for place in range(state.queue_size):
        if state.queue[place].seat == seat and state.queue[place].slot == slot:
            return True
    return False


@kernel
def raise_event(state: Record, content: Record, seat: int, trigger: int, other: int = NOBODY) -> None:
    """T43: queue the owner's matching skills, in slot order."""
    for slot in range(SKILL_SLOTS):
        if is_ready(state, content, seat, slot, trigger) and not is_queued(state, seat, slot):
            entry = state.queue[state.queue_size]
            entry.seat = seat
            entry.slot = slot
            entry.other = other
            state.queue_size += 1


@kernel
def unqueue(state: Record, place: int) -> None:
    state.queue_size -= 1
    for later in range(place, state.queue_size):
        state.queue[later] = state.queue[later + 1]


@kernel
def forget(state: Record, seat: int) -> None:
    """T37: a killed hero loses its queued skills, and is no longer any event's other hero."""
    for place in range(state.queue_size - 1, -1, -1):
        if state.queue[place].seat == seat:
            unqueue(state, place)
        elif state.queue[place].other == seat:
            state.queue[place].other = NOBODY
