"""T33-T34, T52: a card, skill or Run, from naming it through its window to its effects."""

from ...core import Record, emit, is_live, kernel, lowest_bit, seat_after
from ..actions import ACTION
from ..content.packing import RUN_ABILITY, skill_index
from ..state import NO_CARD, NO_SLOT, NOBODY, Ask, Event, Place, Stage
from ..vocabulary import Cost, Trigger, Type
from .asking import ask
from .attack import begin_attack, can_respond
from .cards import ability_played, card_of, enhancement_of, spend_played
from .effects import apply_effects
from .queue import forget, raise_event, unqueue
from .targets import candidates, includes, is_group, is_several
from .zones import on_battlefield, share_zone


@kernel
def declare(state: Record, content: Record, seat: int, ability: int, slot: int, other: int) -> None:
    """Its possible targets are fixed now, before anything is spent."""
    declared = state.declared
    declared.stage = Stage.TARGET
    declared.seat = seat
    declared.ability = ability
    declared.card = NO_CARD
    declared.enhancement = 0
    declared.slot = slot
    declared.other = other
    declared.targets = candidates(state, seat, content.abilities[ability], other)
    declared.unpaid = 0
    declared.asked = 0


@kernel
def declare_card(state: Record, content: Record, seat: int, action: int) -> None:
    hero = state.heroes[seat]
    declare(state, content, seat, ability_played(content, hero, action), NO_SLOT, NOBODY)
    state.declared.card = card_of(action)
    state.declared.enhancement = enhancement_of(content, hero, card_of(action), action >= ACTION.WITH_POTION)
    spend_played(state, content, seat, action)


@kernel
def declare_run(state: Record, content: Record, seat: int) -> None:
    """T18: tap, then move."""
    declare(state, content, seat, RUN_ABILITY, NO_SLOT, NOBODY)
    emit(content, Event.RUN, seat)
    pay(state, content)


@kernel
def declare_skill(state: Record, content: Record, seat: int, slot: int, other: int) -> None:
    declare(state, content, seat, skill_index(content, state.heroes[seat], slot), slot, other)


@kernel
def use_skill(state: Record, content: Record) -> None:
    """Commit to the declared skill. T31: it counts as used even if it is then cancelled."""
    declared = state.declared
    declared.stage = Stage.TARGET
    state.heroes[declared.seat].uses[declared.slot] += 1
    emit(content, Event.USE, declared.seat, content.abilities[declared.ability].subject)
    pay(state, content)


@kernel
def pay(state: Record, content: Record) -> None:
    """T30, T41: costs come first, and are never refunded. Discards are chosen at a later step."""
    hero, ability = state.heroes[state.declared.seat], content.abilities[state.declared.ability]
    if ability.cost == Cost.TAP:
        hero.tapped = True
    elif ability.cost == Cost.LIFE:
        hero.life -= ability.price
    elif ability.cost == Cost.DISCARD:
        state.declared.unpaid = ability.price


@kernel
def take_queued_skill(state: Record, content: Record) -> None:
    """T43: a skill is dropped unused if its condition, cost or target fails when it comes up."""
    first, declared = state.queue[0], state.declared
    declare_skill(state, content, first.seat, first.slot, first.other)
    unqueue(state, 0)
    is_response = content.abilities[declared.ability].type == Type.RESPONSE
    if declared.targets == 0 or (is_response and state.heroes[declared.seat].asleep):
        declared.stage = Stage.NONE
    elif is_response:
        declared.stage = Stage.OFFER
        ask(state, declared.seat, Ask.RESPONSE)
    else:
        use_skill(state, content)


@kernel
def continue_declaration(state: Record, content: Record) -> None:
    """T52: target, destination, discards, window. A target or destination with one option is not asked."""
    declared = state.declared
    ability = content.abilities[declared.ability]
    if declared.stage == Stage.TARGET:
        if is_several(declared.targets) and not is_group(ability.target):
            ask(state, declared.seat, Ask.TARGET)
            return
        declared.stage = Stage.DESTINATION
    if declared.stage == Stage.DESTINATION:
        if ability.moves and content.battlefields > 1:
            ask(state, declared.seat, Ask.DESTINATION)
            return
        declared.destination = Place.BASE if on_battlefield(state.heroes[declared.seat]) else Place.LEFT
        declared.stage = Stage.PAY
    if declared.unpaid > 0:
        ask(state, declared.seat, Ask.PAY)
    elif not (can_be_foreseen(ability) and ask_for_foresight(state)):
        resolve(state, content)


@kernel
def can_be_foreseen(ability: Record) -> bool:
    """T29: action cards, Runs and active skills."""
    return ability.type == Type.ACTION or ability.type == Type.RUN or ability.type == Type.ACTIVE


@kernel
def ask_for_foresight(state: Record) -> bool:
    """T34: the next hero in the zone that could respond, in turn order. Returns whether there is one."""
    declared = state.declared
    declared.stage = Stage.WINDOW
    while declared.asked < state.seats - 1:
        declared.asked += 1
        seat = seat_after(state, declared.seat, declared.asked)
        if share_zone(state, declared.seat, seat) and can_respond(state.heroes[seat]):
            ask(state, seat, Ask.FORESIGHT)
            return True
    return False


@kernel
def resolve(state: Record, content: Record) -> None:
    """T44: a group resolves one hero at a time from the owner. T48: a victory stops it at once."""
    declared = state.declared
    declared.stage = Stage.NONE
    owner, ability = declared.seat, content.abilities[declared.ability]
    if ability.type == Type.ATTACK:
        begin_attack(state, content, owner, lowest_bit(declared.targets), declared.ability)
        return
    owner_killed = False
    for places in range(state.seats):
        seat = seat_after(state, owner, places)
        if includes(declared.targets, seat) and is_live(state):
            killed = apply_effects(state, content, owner, ability, seat, 0)
            owner_killed |= killed and seat == owner
    if owner_killed:
        forget(state, owner)  # T37, also for the allies that it went on to hurt
    elif ability.type == Type.ACTION:
        raise_event(state, content, owner, Trigger.CAST)
