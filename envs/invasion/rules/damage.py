"""I28, I31-I34: damage is made pending, may be redirected or cancelled, and lands all together."""

from ...core import Record, kernel
from ..state import CARD_THINGS, MAX_COUNTER, ZONE_THINGS, Event, Landing, Phase, Presence, Role
from ..vocabulary import ALL, PLAY, Do, When
from .events import raise_event
from .figures import modifier
from .reports import report
from .selectors import amount_of, bounded, context_of_card, fits, is_burning, is_face_up, is_ready, is_unit
from .victory import settle_table


@kernel
def hit(state: Record, content: Record, thing: int, points: int) -> None:
    """I8: a burning zone takes none."""
    card = state.cards[thing]
    if points > 0 and not is_burning(state, card):
        first = card.pending == 0
        card.pending = bounded(state, card.pending + points, MAX_COUNTER)
        if first:
            raise_event(state, content, When.DAMAGE_PENDING, thing)


@kernel
def can_cancel(state: Record, content: Record, thing: int) -> bool:
    return state.landing != Landing.UNCANCELLABLE and modifier(state, content, Do.EXPOSE, thing) == 0


@kernel
def is_truce(state: Record) -> bool:
    return state.truce and state.phase == Phase.BATTLEFIELD


@kernel
def remaining_hp(card: Record) -> int:
    return card.hp - card.damage


@kernel
def lethal(state: Record, content: Record, thing: int) -> int:
    """I27, I34: the points that would destroy or burn it, counting cancellation but not redirection."""
    card = state.cards[thing]
    if not can_cancel(state, content, thing):
        return remaining_hp(card)
    if is_truce(state):
        return MAX_COUNTER
    return remaining_hp(card) + card.toughness + wards(state, content, thing)


@kernel
def wards(state: Record, content: Record, thing: int) -> int:
    """The points that abilities stand ready to cancel."""
    points = 0
    if state.listeners >> When.DAMAGE_PENDING & 1:
        for source in range(CARD_THINGS, state.card_count):
            printed, view = content.titles[state.cards[source].title], context_of_card(state, source, thing)
            for slot in range(PLAY + 1, printed.ability_count * is_face_up(state.cards[source])):
                ability = content.abilities[view.title, slot]
                if (
                    ability.effects[0].do == Do.CANCEL_DAMAGE
                    and is_ready(state, content, source, slot, When.DAMAGE_PENDING, view.that)
                    and fits(state, content, ability.subject, thing, view)
                ):
                    points += amount_of(state, content, ability.effects[0].amount, view)
    return points


@kernel
def redirect(state: Record, content: Record, origin: int, thing: int, points: int) -> None:
    """I32: pending damage or, in the window before it is applied, assigned combat damage."""
    old, new = state.cards[origin], state.cards[thing]
    if old.presence != Presence.IN_PLAY or is_burning(state, new):
        return
    if old.pending > 0:
        points = min(points, old.pending)
        old.pending -= points
        hit(state, content, thing, points)
    else:
        points = min(points, old.assigned)
        old.assigned -= points
        new.assigned = bounded(state, new.assigned + points, MAX_COUNTER)
    if points > 0 and state.landing != Landing.PLAIN and state.landing != Landing.UNCANCELLABLE:
        new.pools |= old.pools


@kernel
def movable_damage(state: Record, origin: int, thing: int) -> int:
    """I33: capped at what destroys the recipient."""
    old, new = state.cards[origin], state.cards[thing]
    if origin == thing or old.presence != Presence.IN_PLAY or is_burning(state, new):
        return 0
    return max(min(old.damage, remaining_hp(new)), 0)


@kernel
def land(state: Record, content: Record) -> None:
    """Cancel what is cancelled, apply the rest at once, and raise what that triggers."""
    combat, dealers = state.landing == Landing.COMBAT, 0
    for thing in range(ZONE_THINGS, state.card_count):
        card = state.cards[thing]
        if card.presence != Presence.IN_PLAY or is_burning(state, card):
            card.pending = 0
        elif card.pending > 0 and can_cancel(state, content, thing):
            card.pending = 0 if is_truce(state) else max(card.pending - card.toughness, 0)
        if card.pending > 0:
            card.damage = min(card.damage + card.pending, ALL)  # which destroys or burns anything
            dealers |= card.pools
            report(state, content, Event.DAMAGE, thing, card.pending)
    state.landing = Landing.NONE
    state.stale |= state.minds_combat
    settle_table(state, content)
    for thing in range(ZONE_THINGS, state.card_count):
        card = state.cards[thing]
        if card.pending > 0:
            card.pending = 0
            raise_event(state, content, When.DAMAGED, thing)
            if combat:
                raise_event(state, content, When.COMBAT_DAMAGED, thing)
        if combat:
            card.pools = 0
            if card.role != Role.NONE and dealers >> card.seat & 1:
                raise_event(state, content, When.DEALS_COMBAT_DAMAGE, thing)
            if card.role != Role.NONE and is_unit(card):
                raise_event(state, content, When.SURVIVES_COMBAT, thing)
