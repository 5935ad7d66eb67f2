"""T44: what cards and skills do to a hero."""

from ...core import NONE, Record, emit, kernel
from ..state import AttackStage, Event
from ..vocabulary import Do
from .heroes import damage, heal, move
from .piles import draw, strip


@kernel
def apply_effects(state: Record, content: Record, owner: int, ability: Record, seat: int, boost: int) -> bool:
    """Apply the effects to `seat` in order. Returns whether it was killed, and so took no more."""
    hero = state.heroes[seat]
    for index in range(ability.effect_count):
        do, amount = ability.effects[index].do, ability.effects[index].amount
        if do == Do.DAMAGE:
            if damage(state, content, owner, seat, amount + boost):
                return True
        elif do == Do.HEAL:
            heal(state, content, seat, amount)
        elif do == Do.DRAW:
            draw(state, content, seat, amount)
        elif do == Do.STRIP:
            strip(state, content, seat, amount)
        elif do == Do.SHIELD:
            hero.shield = max(hero.shield, amount)
            emit(content, Event.SHIELD, owner, NONE, seat, hero.shield)
        elif do == Do.BOOST:
            hero.boost += amount
            emit(content, Event.BOOST, owner, NONE, seat, amount)
        elif do == Do.TAP:
            hero.tapped = True
            emit(content, Event.TAP, owner, NONE, seat)
        elif do == Do.UNTAP:
            hero.tapped = False
            emit(content, Event.UNTAP, owner, NONE, seat)
        elif do == Do.SLEEP:
            hero.asleep = True
            emit(content, Event.SLEEP, owner, NONE, seat)
        elif do == Do.PIERCE:
            hero.pierce = True
            emit(content, Event.PIERCE, owner, NONE, seat)
        elif do == Do.MOVE:
            move(state, content, seat, state.declared.destination)
        elif do == Do.EVADE and state.attack.stage != AttackStage.NONE:
            state.attack.evaded = True
            emit(content, Event.CANCEL, owner, NONE, state.attack.seat)
    return False
