"""I17-I20: cards enter play, move and leave."""

from ...core import NONE, Record, emit, is_banned, kernel, piles, truncate
from ..state import CARD_THINGS, MAX_HARDINESS, NOTHING, STACK_THINGS, Ending, Event, Presence, Role
from ..vocabulary import Do, Kind, When
from .events import raise_event
from .figures import modifier
from .piles import come_to_light, discard
from .reports import report_effect
from .selectors import is_face_up, is_unit, zone_of


@kernel
def breaks_uniqueness(state: Record, content: Record, seat: int, title: int) -> bool:
    """I17: a player may have only one copy of a unique card in play."""
    if content.titles[title].unique:
        for thing in range(CARD_THINGS, state.card_count):
            card = state.cards[thing]
            if card.title == title and card.seat == seat and is_face_up(card):
                return True
    return False


@kernel
def breaks_hero_limit(state: Record, content: Record, title: int, home: int) -> bool:
    """I17: a zone may hold only one Hero."""
    if content.titles[title].hero:
        for thing in range(CARD_THINGS, state.card_count):
            card = state.cards[thing]
            if content.titles[card.title].hero and card.home == home and is_face_up(card):
                return True
    return False


@kernel
def is_hosting(state: Record, host: int) -> bool:
    for thing in range(CARD_THINGS, state.card_count):
        if state.cards[thing].host == host and state.cards[thing].presence == Presence.IN_PLAY:
            return True
    return False


@kernel
def can_enter(state: Record, content: Record, seat: int, title: int, place: int) -> bool:
    """I17-I19: `place` is a zone, a quest that has no quester, or a host."""
    onto = state.cards[place]
    if not content.titles[title].zones >> zone_of(onto) & 1:
        return False
    if onto.quester != NOTHING:
        return False
    return not (
        breaks_uniqueness(state, content, seat, title) or breaks_hero_limit(state, content, title, onto.home)
    )


@kernel
def lay(state: Record, seat: int, title: int, kind: int, place: int) -> int:
    """Put a card on the table, in a zone or on another card."""
    thing = CARD_THINGS
    while thing < STACK_THINGS and state.cards[thing].presence != Presence.VACANT:
        thing += 1
    if thing == STACK_THINGS:
        truncate(state, Ending.TOO_MANY_CARDS)
        return NOTHING
    state.card_count = max(state.card_count, thing + 1)
    card = state.cards[thing]
    card.presence = Presence.IN_PLAY
    card.title, card.kind, card.seat, card.home = title, kind, seat, state.cards[place].home
    state.players[seat].kinds |= 1 << kind
    card.host = place if place >= CARD_THINGS else NOTHING
    if state.cards[place].kind == Kind.QUEST:
        state.cards[place].quester = thing
    state.stale = True
    return thing


@kernel
def develop(state: Record, content: Record, seat: int, title: int, zone: int) -> None:
    lay(state, seat, title, Kind.DEVELOPMENT, zone)
    emit(content, Event.DEVELOPED_CARD, seat, title)
    emit(content, Event.DEVELOP, seat, NONE, NONE, zone_of(state.cards[zone]))


@kernel
def enter(state: Record, content: Record, seat: int, title: int, place: int, damage: int) -> None:
    printed = content.titles[title]
    thing = lay(state, seat, title, printed.kind, place)
    if thing == NOTHING:
        return
    report_effect(state, content, Do.ENTER, thing)
    state.listeners |= printed.listeners
    state.cards[thing].damage = min(damage, MAX_HARDINESS)
    raise_event(state, content, When.ENTERS_PLAY, thing)
    raise_event(state, content, When.ENTERS_ZONE, thing)


@kernel
def leave_quest(state: Record, card: Record) -> None:
    """I19: the quest stays, and loses its tokens."""
    if card.kind == Kind.UNIT and card.host != NOTHING:
        quest = state.cards[card.host]
        quest.quester, quest.tokens = NOTHING, 0
        card.host = NOTHING


@kernel
def can_move(state: Record, content: Record, thing: int, zone: int) -> bool:
    """I20: to a different zone of the same player. I18: an attachment only follows its host."""
    card = state.cards[thing]
    if card.kind == Kind.ATTACHMENT or card.home == zone or state.cards[zone].seat != card.seat:
        return False
    return card.kind == Kind.DEVELOPMENT or not breaks_hero_limit(state, content, card.title, zone)


@kernel
def move(state: Record, content: Record, thing: int, zone: int) -> None:
    """I20: it keeps its damage, and drops out of combat."""
    card = state.cards[thing]
    card.home = zone
    card.role = Role.NONE
    report_effect(state, content, Do.MOVE, thing)
    leave_quest(state, card)
    for other in range(CARD_THINGS, state.card_count):
        if state.cards[other].host == thing:
            state.cards[other].home = zone
    raise_event(state, content, When.ENTERS_ZONE, thing)


@kernel
def leave(state: Record, content: Record, thing: int, how: int, to_hand: bool = False) -> None:
    """I24: to its owner. I18: its attachments are discarded. `settle` raises the events."""
    card = state.cards[thing]
    if card.presence != Presence.IN_PLAY:
        return
    player = state.players[card.seat]
    do = Do.RETURN if to_hand else Do.DESTROY if how == Presence.DESTROYED else Do.SACRIFICE
    report_effect(state, content, do, thing)
    card.presence = how
    state.stale = state.littered = True
    leave_quest(state, card)
    if card.kind == Kind.DEVELOPMENT:
        come_to_light(player, card.title)
    if to_hand:
        piles.add(player.hand, card.title)
        piles.add(player.shown, card.title)
    else:
        discard(state, content, card.seat, card.title)
    for other in range(CARD_THINGS, state.card_count):
        guest = state.cards[other]
        if guest.host == thing and is_unit(guest):
            guest.host = NOTHING
        elif guest.host == thing and guest.presence == Presence.IN_PLAY:
            guest.presence = Presence.LEFT
            discard(state, content, guest.seat, guest.title)


@kernel
def turn_face_up(state: Record, content: Record, thing: int) -> None:
    """A unit that may be there becomes one until the turn ends. Any other card is sacrificed."""
    card = state.cards[thing]
    if (
        content.titles[card.title].kind != Kind.UNIT
        or is_banned(state, card.seat, card.title)
        or breaks_uniqueness(state, content, card.seat, card.title)
        or breaks_hero_limit(state, content, card.title, card.home)
    ):
        leave(state, content, thing, Presence.LEFT)
    else:
        come_to_light(state.players[card.seat], card.title)
        card.kind = Kind.UNIT
        state.players[card.seat].kinds |= 1 << Kind.UNIT
        card.doomed = True
        report_effect(state, content, Do.REVEAL, thing)


@kernel
def can_corrupt(state: Record, content: Record, thing: int) -> bool:
    return not state.cards[thing].corrupted and modifier(state, content, Do.INCORRUPTIBLE, thing) == 0


@kernel
def sweep(state: Record, content: Record) -> None:
    """Free the places of departed cards, now that nothing refers to them."""
    state.littered = False
    for thing in range(CARD_THINGS, state.card_count):
        if state.cards[thing].presence == Presence.GONE:
            state.cards[thing] = content.opening.cards[NOTHING]
    while state.cards[state.card_count - 1].presence == Presence.VACANT:
        state.card_count -= 1
