"""I25-I28, I35: the five steps of combat. A window follows each."""

from ...core import NONE, Record, emit, fill, kernel
from ..state import (
    CARD_THINGS,
    MAX_COUNTER,
    NOTHING,
    ZONE_THINGS,
    Ask,
    Combat,
    Event,
    Landing,
    Presence,
    Role,
)
from ..vocabulary import ZONES, Do, Kind, When, Zone
from .asking import DECLINED, add_option, ask
from .damage import hit, lethal, remaining_hp
from .events import raise_event
from .figures import modifier
from .reports import report
from .selectors import bounded, is_burning, is_unit, zone_of, zone_thing
from .windows import open_window


@kernel
def offer_attack(state: Record) -> None:
    """I8: a burning zone can be attacked too."""
    for zone in range(ZONES):
        add_option(state, zone_thing(1 - state.active, zone))
    ask(state, state.active, Ask.ATTACK)


@kernel
def attack(state: Record, content: Record, zone: int) -> None:
    state.combat = Combat.ZONE
    state.attacked = zone
    state.stale |= content.has_timed_figures
    emit(content, Event.ATTACK, state.active, NONE, 1 - state.active, zone_of(state.cards[zone]))
    open_window(state)


@kernel
def can_fight(card: Record) -> bool:
    """I35: a unit can attack or defend unless it is corrupted, or an effect bars it."""
    return is_unit(card) & (not (card.corrupted | card.barred))


@kernel
def has_attackers(state: Record) -> bool:
    for thing in range(CARD_THINGS, state.card_count):
        if state.cards[thing].role == Role.ATTACKING and is_unit(state.cards[thing]):
            return True
    return False


@kernel
def continue_combat(state: Record, content: Record) -> None:
    """The window of one step has closed. I28: once damage is assigned, it lands whoever is left."""
    state.stale |= content.has_timed_figures
    if state.combat == Combat.APPLY or (
        Combat.ZONE < state.combat < Combat.ASSIGN and not has_attackers(state)
    ):
        end_combat(state)
        return
    state.combat += 1
    if state.combat < Combat.ASSIGN:
        declare(state, content, NOTHING)
    elif state.combat == Combat.ASSIGN:
        for thing in range(CARD_THINGS, state.card_count):
            card = state.cards[thing]
            if card.role != Role.NONE and is_unit(card):
                pool = state.unassigned[card.seat] + combat_damage(state, content, thing)
                state.unassigned[card.seat] = bounded(state, pool, MAX_COUNTER)
        offer_recipients(state, content)
    else:
        apply_damage(state, content)


@kernel
def combat_damage(state: Record, content: Record, thing: int) -> int:
    return max(state.cards[thing].power + modifier(state, content, Do.COMBAT_DAMAGE, thing), 0)


@kernel
def declare(state: Record, content: Record, choice: int) -> None:
    """Add one unit to the attackers or defenders, and ask for the next until the player passes."""
    attacking = state.combat == Combat.ATTACKERS
    if choice > NOTHING:
        state.cards[choice].role = Role.ATTACKING if attacking else Role.DEFENDING
        state.stale |= state.minds_combat
        report(state, content, Event.FIGHT, choice, state.cards[choice].role)
    if choice != DECLINED:
        home = zone_thing(state.active, Zone.BATTLEFIELD) if attacking else state.attacked
        for thing in range(CARD_THINGS, state.card_count):
            card = state.cards[thing]
            if (card.home == home) & (card.role == Role.NONE) & can_fight(card):
                add_option(state, thing)
        if state.option_count > 0:
            ask(state, state.cards[home].seat, Ask.ATTACKERS if attacking else Ask.DEFENDERS)
            return
    if not has_attackers(state):
        end_combat(state)
        return
    if attacking:
        raise_event(state, content, When.ATTACKED, state.attacked)
    for thing in range(CARD_THINGS, state.card_count):
        if state.cards[thing].role == Role.DEFENDING:
            raise_event(state, content, When.DEFENDS, thing)
    open_window(state)


@kernel
def still_needed(state: Record, content: Record, thing: int) -> int:
    """I27: the points that a defender must yet be assigned before the zone gets any."""
    card = state.cards[thing]
    return (remaining_hp(card) if content.original_rules else lethal(state, content, thing)) - card.assigned


@kernel
def offer_recipients(state: Record, content: Record) -> None:
    """I26: the attacker assigns first. I49: points with no legal recipient lapse."""
    for seat in (state.active + 0, 1 - state.active):
        if state.unassigned[seat] > 0:
            zone_is_open = seat == state.active and not is_burning(state, state.cards[state.attacked])
            for thing in range(CARD_THINGS, state.card_count):
                card = state.cards[thing]
                if card.role != Role.NONE and is_unit(card) and card.seat != seat:
                    add_option(state, thing)
                    zone_is_open = zone_is_open and still_needed(state, content, thing) <= 0
            if zone_is_open:
                add_option(state, state.attacked)
            if state.option_count > 0:
                ask(state, seat, Ask.ASSIGN, False)
                return
            state.unassigned[seat] = 0
    open_window(state)


@kernel
def assign(state: Record, content: Record, seat: int, thing: int) -> None:
    """I49: one point to a unit, or all the rest to the zone."""
    card = state.cards[thing]
    points = state.unassigned[seat] if card.kind == Kind.ZONE else 1
    card.assigned += points
    card.pools |= 1 << seat
    state.unassigned[seat] -= points
    state.stale |= state.minds_combat
    offer_recipients(state, content)


@kernel
def apply_damage(state: Record, content: Record) -> None:
    """I28: assignments vanish with their recipient."""
    state.landing = Landing.COMBAT
    for thing in range(ZONE_THINGS, state.card_count):
        card = state.cards[thing]
        points, card.assigned = card.assigned, 0
        if card.presence == Presence.IN_PLAY:
            hit(state, content, thing, points)
    open_window(state)


@kernel
def end_combat(state: Record) -> None:
    state.combat = Combat.NONE
    state.attacked = NOTHING
    fill(state.unassigned, 0)
    state.stale |= state.minds_combat
    for thing in range(CARD_THINGS, state.card_count):
        state.cards[thing].role = Role.NONE
