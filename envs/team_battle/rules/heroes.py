"""T37-T38: what befalls a hero. It moves, heals, is hurt and is killed."""

from ...core import NONE, Record, emit, kernel
from ..state import NOBODY, AttackStage, Event, Zone
from ..vocabulary import Trigger
from .piles import discard_hand
from .queue import forget, raise_event
from .victory import gain_honour
from .zones import are_enemies, base_of, place_of


@kernel
def level_of(hero: Record) -> int:
    level = 0
    for slot in range(len(hero.learned)):
        level += hero.learned[slot]
    return level


@kernel
def toughness(hero: Record) -> int:
    """T37: the damage that kills it."""
    return int(hero.life) + hero.shield


@kernel
def end_attack(state: Record) -> None:
    """T44: boost and pierce last for one Attack, however it ends."""
    attacker = state.heroes[state.attack.seat]
    attacker.boost = 0
    attacker.pierce = False
    state.attack.stage = AttackStage.NONE


@kernel
def leave_attack(state: Record, seat: int) -> None:
    """T35: if either hero is killed or leaves before the Block, the Attack just ends."""
    attack = state.attack
    if attack.stage != AttackStage.NONE and (seat == attack.seat or seat == attack.target):
        end_attack(state)


@kernel
def move(state: Record, content: Record, mover: int, seat: int, zone: int) -> None:
    """T55: a hero that is there already, or may not enter (T6), stays where it is."""
    hero = state.heroes[seat]
    if zone == hero.zone or (zone >= Zone.BASE and zone != base_of(state, seat)):
        return
    hero.zone = zone
    hero.moved = True
    emit(content, Event.MOVE, seat, NONE, NONE if mover == seat else mover, place_of(hero))
    leave_attack(state, seat)
    raise_event(state, content, seat, Trigger.MOVE)


@kernel
def heal(state: Record, content: Record, seat: int, amount: int) -> None:
    """T13: life never exceeds the printed total."""
    hero = state.heroes[seat]
    regained = min(amount, hero.full_life - hero.life)
    if regained > 0:
        hero.life += regained
        emit(content, Event.HEAL, seat, amount=regained)


@kernel
def damage(state: Record, content: Record, source: int, seat: int, amount: int) -> tuple[int, bool]:
    """T37: shield first, then life. Returns the life lost, and whether the hero was killed."""
    if amount == 0:
        return 0, False
    hero = state.heroes[seat]
    absorbed = min(amount, hero.shield)
    lost = min(amount - absorbed, hero.life)
    hero.shield -= absorbed
    hero.life -= lost
    emit(content, Event.DAMAGE, source, NONE, seat, lost)
    if hero.life == 0:
        kill(state, content, source, seat, lost)
        return lost, True
    if lost > 0:
        raise_event(state, content, seat, Trigger.HURT, source, lost)
    return lost, False


@kernel
def clear_turn_effects(hero: Record) -> None:
    hero.asleep = False
    hero.moved = False
    hero.pierce = False
    hero.boost = 0


@kernel
def kill(state: Record, content: Record, killer: int, seat: int, lost: int) -> None:
    """T37: back to base as new, but for skills, experience and honour. T38: a denial scores nothing."""
    emit(content, Event.KILL, killer, NONE, seat)
    discard_hand(state, content, seat)
    hero = state.heroes[seat]
    hero.zone = base_of(state, seat)
    hero.tapped = False
    hero.life = hero.full_life
    hero.shield = 0
    clear_turn_effects(hero)
    forget(state, seat)
    leave_attack(state, seat)
    if seat == state.active:
        state.active_killed = True
    if are_enemies(state, killer, seat):
        gain_honour(state, content, killer)
        raise_event(state, content, killer, Trigger.KILL, NOBODY, lost)
