"""What each effect does, to one thing or to one player."""

from ...core import NONE, Record, emit, kernel, piles
from ..state import (
    EFFECT_EVENTS,
    MAX_COUNTER,
    MAX_HARDINESS,
    STACK_THINGS,
    Combat,
    Landing,
    Origin,
    Presence,
    Where,
)
from ..vocabulary import Do
from .board import can_corrupt, develop, enter, leave, turn_face_up
from .damage import hit, movable_damage, redirect
from .piles import add_trace, discard_at_random, draw, mill, note_departures
from .reports import report_effect
from .selectors import bounded, is_burning, title_of


@kernel
def origin_of_damage(state: Record, entry: Record, effect: Record) -> int:
    return state.picks[entry.first_pick] if effect.from_target else entry.source


@kernel
def can_divert(state: Record, thing: int) -> bool:
    """An attack can turn to another zone of the defender, until defenders are declared."""
    zone = state.cards[thing]
    in_time = Combat.NONE < state.combat < Combat.DEFENDERS
    return in_time and zone.seat != state.active and thing != state.attacked and not is_burning(state, zone)


@kernel
def change_card(state: Record, content: Record, do: int, thing: int, amount: int) -> None:
    """Effects that need nothing but the card. Changed figures last until the turn ends."""
    card = state.cards[thing]
    if do != Do.DESTROY and do != Do.SACRIFICE and do != Do.RETURN and do != Do.REVEAL:  # reported as done
        report_effect(state, content, do, thing, amount)
    if do == Do.POWER:
        card.extra_power = bounded(state, card.extra_power + amount, MAX_COUNTER)
    elif do == Do.HP:
        card.extra_hp = bounded(state, card.extra_hp + amount, MAX_HARDINESS)
    elif do == Do.TOUGHNESS:
        card.extra_toughness = bounded(state, card.extra_toughness + amount, MAX_HARDINESS)
    elif do == Do.HEAL:
        card.damage = max(card.damage - amount, 0)
    elif do == Do.CANCEL_DAMAGE:
        card.pending = max(card.pending - amount, 0)
    elif do == Do.ADD_TOKENS:
        card.tokens = bounded(state, card.tokens + amount, MAX_COUNTER)
    elif do == Do.DESTROY:
        leave(state, content, thing, Presence.DESTROYED)
    elif do == Do.SACRIFICE or do == Do.RETURN:
        leave(state, content, thing, Presence.LEFT, do == Do.RETURN)
    elif do == Do.CORRUPT:
        card.corrupted |= can_corrupt(state, content, thing)
    elif do == Do.RESTORE:
        card.corrupted = False
    elif do == Do.BAR:
        card.barred = True
    elif do == Do.REVEAL:
        turn_face_up(state, content, thing)
    elif do == Do.DIVERT and can_divert(state, thing):
        state.attacked = thing
    elif do == Do.DEVELOP:
        deck = state.players[card.seat].deck
        for _ in range(min(amount, deck.length)):
            develop(state, content, card.seat, piles.pop(deck), thing)
            note_departures(state.players[card.seat], True, 1)


@kernel
def affect_thing(
    state: Record, content: Record, entry: Record, effect: Record, thing: int, amount: int
) -> None:
    do = effect.do
    if do == Do.DAMAGE or do == Do.INDIRECT_DAMAGE:
        state.landing = Landing.UNCANCELLABLE if effect.uncancellable else Landing.PLAIN
        hit(state, content, thing, amount if do == Do.DAMAGE else 1)
    elif do == Do.REDIRECT:
        redirect(state, content, entry.that, thing, amount)
    elif do == Do.MOVE_DAMAGE:
        origin = origin_of_damage(state, entry, effect)
        moved = min(amount, movable_damage(state, origin, thing))
        state.cards[origin].damage -= moved
        state.cards[thing].damage += moved
        report_effect(state, content, do, thing, moved)
    elif do == Do.PICK:
        entry.that = thing
    elif do == Do.CANCEL:
        state.stack[thing - STACK_THINGS].cancelled = True
    elif do == Do.RESHUFFLE:
        player = state.players[entry.seat]
        if piles.remove(player.discards, title_of(thing)):
            piles.push(player.deck, title_of(thing))
            add_trace(player, title_of(thing), True)
    elif do == Do.ENTER and entry.origin == Origin.DEVELOPED:
        develop(state, content, entry.seat, entry.title, thing)
    elif do == Do.ENTER:
        enter(state, content, entry.seat, entry.title, thing, entry.x)
    else:
        change_card(state, content, do, thing, amount)


@kernel
def affect_player(state: Record, content: Record, do: int, seat: int, amount: int) -> None:
    player, enemy = state.players[seat], state.players[1 - seat]
    emit(content, EFFECT_EVENTS + do, seat, NONE, NONE, amount, Where.OFF_TABLE)
    if do == Do.DRAW:
        draw(state, content, seat, amount)
    elif do == Do.DISCARD:
        discard_at_random(state, content, seat, amount)
    elif do == Do.MILL:
        mill(state, content, seat, amount)
    elif do == Do.GAIN:
        player.resources = bounded(state, player.resources + amount, MAX_COUNTER)
    elif do == Do.LOSE:
        player.resources = max(player.resources - amount, 0)
    elif do == Do.STEAL:
        stolen = min(amount, enemy.resources)
        enemy.resources -= stolen
        player.resources = bounded(state, player.resources + stolen, MAX_COUNTER)
    elif do == Do.DISCOUNT_NEXT_UNIT:
        player.next_unit_discount = bounded(state, player.next_unit_discount + amount, MAX_COUNTER)
    elif do == Do.DAMAGE_NEXT_UNIT:
        player.next_unit_damage = bounded(state, player.next_unit_damage + amount, MAX_COUNTER)
    elif do == Do.TRUCE:
        state.truce = True
