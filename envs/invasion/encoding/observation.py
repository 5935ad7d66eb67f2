"""What a seat knows, as numbers (I5, I51, I53). Cards are counted by title and place."""

from ...core import (
    MAX_COUNT,
    Array,
    Field,
    Group,
    Layout,
    Record,
    count,
    flag,
    flags,
    is_live,
    kernel,
    one_hot,
    piles,
    put,
)
from ..rules.asking import option, shown_thing
from ..rules.draft import ROUNDS, pack_owner
from ..rules.selectors import title_of, zone_of, zone_thing
from ..rules.stack import ability_of
from ..state import (
    CARD_THINGS,
    MAX_STACK,
    NOTHING,
    STACK_THINGS,
    TITLE_THINGS,
    Ask,
    Combat,
    Narrowing,
    Origin,
    Phase,
    Presence,
    Role,
    Stage,
)
from ..vocabulary import CAPITALS, MAX_COPIES, MAX_TITLES, SEATS, ZONES, Do, Kind, Race


def _by_title(meaning: str, high: int = MAX_COPIES) -> Field:
    return count(f"{meaning}, by title", high, MAX_TITLES)


ZONE = Layout(
    burning=flag("it is burning"),
    attacked=flag("it is under attack"),
    targeted=flag("it, or a development in it, is a target or was picked"),
    power=count("its power"),
    life=count("HP left"),
    assigned=count("damage assigned to it, or pending"),
    developments=count("developments"),
    units=count("units"),
    ready_power=count("the power of its units that could be declared"),
    unit_life=count("its units' HP left, with Toughness"),
    cards=_by_title("the player's face-up cards there"),
)

SIDE = Layout(
    capital=one_hot("its capital: dwarf, empire, orc, chaos", len(CAPITALS)),
    resources=count("resources"),
    hand_size=count("cards in hand"),
    deck_size=count("cards in the deck, or in the draft pile"),
    symbols=count("race symbols: dwarf, empire, orc, chaos, high elf, dark elf", size=Race.NEUTRAL),
    developed=flag("it has made this turn's development"),
    played_limited=flag("it has played a Limited card this turn"),
    next_unit_discount=count("the discount on its next unit"),
    tokens=count("tokens on its cards"),
    fighting_power=count("the power of its attackers or defenders"),
    unassigned=count("combat damage that it has yet to assign"),
    pack_shrinkage=count("cards that its later packs lack"),
    held=count("draft cards that it holds"),
    zones=Group("kingdom, quest zone, battlefield", ZONES, ZONE),
    damage=_by_title("damage on its units, assigned and pending included", MAX_COUNT),
    fighting=_by_title("its attackers or defenders"),
    unfit=_by_title("its corrupted or barred units"),
    discards=_by_title("its discard pile; in a draft, what left its pile openly"),
)

FOCUS = Layout(
    enemy=flag("it is the enemy's"),
    zone=one_hot("its zone", ZONES),
    fighting=flag("it is an attacker or defender"),
    corrupted=flag("it is corrupted"),
    hosted=flag("it is attached, or on a quest"),
    power=count("its power"),
    life=count("HP left"),
    assigned=count("damage assigned to it, or pending"),
    tokens=count("tokens"),
)

OBSERVATION = Layout(
    phase=one_hot("the phase", Phase),
    combat=one_hot("the step of combat", Combat),
    ask=one_hot("the decision that the observer faces", Ask),
    narrowing=one_hot("the further question within it", Narrowing),
    own_turn=flag("it is the observer's turn"),
    went_first=flag("the observer is the first player"),
    original_rules=flag("the original rules apply"),
    truce=flag("damage in this battlefield phase is cancelled"),
    turn=count("the turn's number"),
    turns_left=count("turns before the limit"),
    draft_round=count("the draft's round", ROUNDS + 1),
    passes=count("passes in a row in this window", SEATS),
    depth=count("entries on the chain or under way", MAX_STACK),
    triggers=count("waiting triggers"),
    top_is_own=flag("the newest entry is the observer's"),
    top_origin=one_hot("how it came about", Origin),
    top_effect=one_hot("the effect that it has reached", Do),
    top_x=count("its X"),
    top_targets=count("its targets so far"),
    targets_side=flags("a card of the observer's, or of the enemy's, is a target or was picked", SEATS),
    focus=Group("the card that a Yes or Pass is about", 1, FOCUS),
    sides=Group("the observer, then the enemy", SEATS, SIDE),
    chain=_by_title("the entries", MAX_STACK),
    targeted=flags("the titles that are targets, were picked, or are the focus", MAX_TITLES),
    hand=_by_title("the own hand; in a draft, the cards kept"),
    deck=_by_title("the own deck, or draft pile"),
    developments=_by_title("the own developments"),
    offered=_by_title("the pack in hand, or the top cards being looked at"),
    enemy_shown=_by_title("cards known to be in the enemy's hand"),
    enemy_unplaced=_by_title("other cards that the enemy certainly has out of sight"),
)

HIDDEN = Layout(
    hand=_by_title("the hand"),
    developments=_by_title("the developments"),
    deck=_by_title("the deck"),
    next_cards=_by_title("the deck's top five"),
    pack=_by_title("the draft pack"),
)
NEXT_CARDS = 5

PRIVILEGED = Layout(
    view=Group("the observation of the seat to act", 1, OBSERVATION),
    seats=Group("that seat, then the other", SEATS, HIDDEN),
)

AT, SIDE_AT, ZONE_AT, FOCUS_AT = OBSERVATION.offsets, SIDE.offsets, ZONE.offsets, FOCUS.offsets
PRIVILEGED_AT, HIDDEN_AT = PRIVILEGED.offsets, HIDDEN.offsets
SIDE_SIZE, ZONE_SIZE, HIDDEN_SIZE = SIDE.size, ZONE.size, HIDDEN.size


@kernel
def tally(out: Array, place: int, figure: int) -> None:
    out[place] = min(out[place] + max(figure, 0), MAX_COUNT)


@kernel
def count_top(out: Array, start: int, pile: Record, cards: int) -> None:
    for place in range(pile.length - cards, pile.length):
        out[start + pile.titles[place]] += 1


@kernel
def side_start(observer: int, seat: int) -> int:
    return AT.sides + (seat != observer) * SIDE_SIZE


@kernel
def zone_start(observer: int, card: Record) -> int:
    return side_start(observer, card.seat) + SIDE_AT.zones + zone_of(card) * ZONE_SIZE


@kernel
def visible_depth(state: Record, observer: int) -> int:
    """I48: the enemy sees only finished actions."""
    unfinished = state.announcing and state.depth > 0 and state.stack[state.depth - 1].stage < Stage.WAITING
    return state.depth - (unfinished and observer != state.seat)


@kernel
def observe(state: Record, content: Record, observer: int, out: Array) -> None:
    player, enemy = state.players[observer], state.players[1 - observer]
    out[AT.phase + state.phase] = 1
    out[AT.combat + state.combat] = 1
    out[AT.own_turn] = state.active == observer
    out[AT.went_first] = state.first_seat == observer
    out[AT.original_rules] = content.original_rules
    out[AT.truce] = state.truce
    out[AT.draft_round] = state.draft_round
    out[AT.passes] = state.passes * state.window
    tally(out, AT.turn, state.turns)
    tally(out, AT.turns_left, content.max_turns - state.turns)
    tally(out, AT.triggers, state.trigger_count)
    piles.tally(out, AT.hand, player.hand)
    piles.tally(out, AT.deck, player.deck)
    piles.tally(out, AT.enemy_shown, enemy.shown)
    put(out, AT.enemy_unplaced, enemy.unplaced)
    for seat in range(SEATS):
        observe_side(state, seat, out, side_start(observer, seat))
    for thing in range(CARD_THINGS, state.card_count):
        if state.cards[thing].presence == Presence.IN_PLAY:
            observe_card(state.cards[thing], observer, out)
    if state.combat != Combat.NONE:
        out[zone_start(observer, state.cards[state.attacked]) + ZONE_AT.attacked] = 1
    if visible_depth(state, observer) > 0:
        observe_stack(state, content, observer, out)
    if observer == state.seat and is_live(state):
        observe_decision(state, observer, out)


@kernel
def observe_side(state: Record, seat: int, out: Array, start: int) -> None:
    player = state.players[seat]
    if player.capital != Race.NEUTRAL:
        out[start + SIDE_AT.capital + player.capital] = 1
    tally(out, start + SIDE_AT.resources, player.resources)
    tally(out, start + SIDE_AT.hand_size, player.hand.length)
    tally(out, start + SIDE_AT.deck_size, player.deck.length)
    tally(out, start + SIDE_AT.next_unit_discount, player.next_unit_discount)
    tally(out, start + SIDE_AT.unassigned, state.unassigned[seat])
    tally(out, start + SIDE_AT.pack_shrinkage, player.pack_shrinkage)
    out[start + SIDE_AT.held] = player.held.length
    out[start + SIDE_AT.developed] = player.developed
    out[start + SIDE_AT.played_limited] = player.played_limited
    for race in range(Race.NEUTRAL.value):
        out[start + SIDE_AT.symbols + race] = player.symbols[race]
    for zone in range(ZONES):
        card, at = state.cards[zone_thing(seat, zone)], start + SIDE_AT.zones + zone * ZONE_SIZE
        out[at + ZONE_AT.burning] = player.burning[zone]
        out[at + ZONE_AT.developments] = player.developments[zone]
        tally(out, at + ZONE_AT.power, card.power)
        tally(out, at + ZONE_AT.life, card.hp - card.damage)
        tally(out, at + ZONE_AT.assigned, card.assigned + card.pending)
    piles.tally(out, start + SIDE_AT.discards, player.discards)
    if state.phase == Phase.DRAFT:
        piles.tally(out, start + SIDE_AT.discards, player.struck)


@kernel
def observe_card(card: Record, observer: int, out: Array) -> None:
    """By products and not by tests, since no processor can guess what kind of card comes next."""
    side, zone = side_start(observer, card.seat), zone_start(observer, card)
    face_up, unit, unfit = card.kind != Kind.DEVELOPMENT, card.kind == Kind.UNIT, card.corrupted | card.barred
    title = card.title * (face_up | (card.seat == observer))
    out[(zone + ZONE_AT.cards if face_up else AT.developments) + title] += face_up | (card.seat == observer)
    out[zone + ZONE_AT.units] += unit
    tally(out, zone + ZONE_AT.ready_power, card.power * (unit & (not unfit)))
    tally(out, zone + ZONE_AT.unit_life, card.hp + card.toughness - card.damage)
    if card.tokens | unfit | card.role | card.damage | card.assigned | card.pending:
        fighting = card.role != Role.NONE
        out[side + SIDE_AT.unfit + title] += unfit
        out[side + SIDE_AT.fighting + title] += fighting
        tally(out, side + SIDE_AT.tokens, card.tokens)
        tally(out, side + SIDE_AT.fighting_power, card.power * fighting)
        tally(out, side + SIDE_AT.damage + title, card.damage + card.assigned + card.pending)


@kernel
def observe_stack(state: Record, content: Record, observer: int, out: Array) -> None:
    depth = visible_depth(state, observer)
    for place in range(depth):
        entry = state.stack[place]
        if not entry.cancelled and (entry.origin != Origin.DEVELOPED or entry.seat == observer):
            out[AT.chain + entry.title] += 1
    top = state.stack[depth - 1]
    ability = ability_of(content, top)
    out[AT.depth] = depth
    out[AT.top_is_own] = top.seat == observer
    out[AT.top_origin + top.origin] = 1
    out[AT.top_effect + ability.effects[min(top.effect, ability.effect_count - 1)].do] = 1
    tally(out, AT.top_x, top.x)
    tally(out, AT.top_targets, top.targets)
    for place in range(state.pick_count if depth == state.depth else state.stack[depth].first_pick):
        mark(state, observer, state.picks[place], out)


@kernel
def mark(state: Record, observer: int, thing: int, out: Array) -> None:
    if thing >= TITLE_THINGS:
        out[AT.targeted + title_of(thing)] = 1
    elif thing >= STACK_THINGS:
        out[AT.targeted + state.stack[thing - STACK_THINGS].title] = 1
    elif thing != NOTHING:
        card = state.cards[thing]
        out[AT.targets_side + (card.seat != observer)] = 1
        if card.kind < Kind.DEVELOPMENT:
            out[AT.targeted + card.title] = 1
        else:
            out[zone_start(observer, card) + ZONE_AT.targeted] = 1


@kernel
def observe_decision(state: Record, observer: int, out: Array) -> None:
    player, thing = state.players[observer], shown_thing(state)
    out[AT.ask + state.ask] = 1
    out[AT.narrowing + state.narrowing] = 1
    count_top(out, AT.offered, player.deck, player.looking)
    if state.ask == Ask.KEEP or state.ask == Ask.COUNTERDRAFT:
        piles.tally(out, AT.offered, state.players[pack_owner(state)].pack)
    mark(state, observer, thing, out)
    if state.ask == Ask.TRIGGER and state.narrowing == Narrowing.COPY:
        mark(state, observer, state.triggers[option(state, 0)].that, out)
    if NOTHING < thing < STACK_THINGS:
        card = state.cards[thing]
        out[AT.focus + FOCUS_AT.enemy] = card.seat != observer
        out[AT.focus + FOCUS_AT.zone + zone_of(card)] = 1
        out[AT.focus + FOCUS_AT.fighting] = card.role != Role.NONE
        out[AT.focus + FOCUS_AT.corrupted] = card.corrupted
        out[AT.focus + FOCUS_AT.hosted] = card.host != NOTHING
        tally(out, AT.focus + FOCUS_AT.power, card.power)
        tally(out, AT.focus + FOCUS_AT.life, card.hp - card.damage)
        tally(out, AT.focus + FOCUS_AT.assigned, card.assigned + card.pending)
        tally(out, AT.focus + FOCUS_AT.tokens, card.tokens)


@kernel
def reveal(state: Record, content: Record, out: Array) -> None:
    observe(state, content, state.seat, out)
    for seat in range(SEATS):
        player, start = state.players[seat], PRIVILEGED_AT.seats + (seat != state.seat) * HIDDEN_SIZE
        piles.tally(out, start + HIDDEN_AT.hand, player.hand)
        piles.tally(out, start + HIDDEN_AT.deck, player.deck)
        piles.tally(out, start + HIDDEN_AT.pack, player.pack)
        count_top(out, start + HIDDEN_AT.next_cards, player.deck, min(NEXT_CARDS, player.deck.length))
        for thing in range(CARD_THINGS, state.card_count):
            card = state.cards[thing]
            if card.presence == Presence.IN_PLAY and card.kind == Kind.DEVELOPMENT and card.seat == seat:
                out[start + HIDDEN_AT.developments + card.title] += 1
