"""A game of Invasion, as one record.

Cards out of play are only titles in piles, so a hidden card has no identity that could be traced.
Whatever an effect can choose is a *thing*: a number for a zone, a card in play, an entry of the
stack, or a title in a player's pile.
"""

from enum import IntEnum

import numpy as np

from ..core import USED, Term, pile_record, record, state_record
from .actions import ACTIONS
from .vocabulary import KINDS, MAX_DECK, MAX_DRAFT_CARDS, MAX_PILE, MAX_TITLES, RACES, SEATS, ZONES

# I51: the bounds. A player who reaches one of the first two can only pass; the others truncate.
MAX_CHAINED = 16
MAX_ACTIONS = 100
MAX_NESTING = 16
MAX_WAITING = 512
MAX_TRIGGERS = 2000  # between two windows
MAX_PICKS = 640
MAX_HARDINESS = 120  # HP and Toughness together
MAX_COUNTER = 30_000
MAX_STRUCK = 15 + 3 * MAX_DRAFT_CARDS  # by counterdrafts, by picks of draft cards, and by all Sabotage
MAX_STACK = SEATS * MAX_CHAINED + MAX_NESTING

# The things. Those below STACK_THINGS are places in `state.cards`.
NOTHING = 0
ZONE_THINGS = NOTHING + 1
CARD_THINGS = ZONE_THINGS + SEATS * ZONES
STACK_THINGS = CARD_THINGS + SEATS * MAX_DECK
TITLE_THINGS = STACK_THINGS + MAX_STACK


class Phase(Term):
    DRAFT = 0
    SETUP = 1
    BEGINNING = 2
    KINGDOM = 3
    QUEST = 4
    CAPITAL = 5
    BATTLEFIELD = 6
    END = 7


class Beat(IntEnum):
    """What comes next within a phase (I12)."""

    OPEN = 0
    CHOOSE = 1
    COLLECT = 2
    WINDOW = 3
    CLOSE = 4
    DOOM = 5
    LEAVE = 6


class Combat(Term):
    """The last step of I25 that has begun."""

    NONE = 0
    ZONE = 1
    ATTACKERS = 2
    DEFENDERS = 3
    ASSIGN = 4
    APPLY = 5


class Role(Term):
    NONE = 0
    ATTACKING = 1
    DEFENDING = 2


class Presence(IntEnum):
    """A card that leaves keeps its place in `state.cards` for as long as anything may refer to it."""

    VACANT = 0
    GONE = 1
    LEFT = 2  # Its leaving has yet to trigger abilities.
    DESTROYED = 3  # Likewise.
    IN_PLAY = 4


class Landing(IntEnum):
    """The sort of damage that is pending (I32)."""

    NONE = 0
    PLAIN = 1
    UNCANCELLABLE = 2
    COMBAT = 3


class Origin(Term):
    """How an entry came onto the stack. The first four hold a card; of them, the last two are free."""

    DEVELOPED = 0
    PLAYED = 1
    COMMANDEERED = 2
    FETCHED = 3
    COPIED = 4
    ACTIVATED = 5
    TRIGGERED = 6


class Stage(IntEnum):
    """What comes next for an entry of the stack (I48). From WAITING on, nothing is under way."""

    OFFER = 0
    X = 1
    TARGETS = 2
    SACRIFICE = 3
    PAY = 4
    EFFECT = 5
    SELECT = 6
    APPLY = 7
    WAITING = 8  # on the chain
    PAUSED = 9  # for a card that it plays


class Ask(Term):
    """The decision that the game waits for."""

    NOTHING = 0
    WINDOW = 1
    # Yes or Pass.
    MULLIGAN = 2
    OFFER = 3
    X = 4
    PAY = 5
    OPTION = 6
    TOLL = 7
    # Among hidden cards, or capital boards.
    DEVELOP = 8
    SEARCH = 9
    KEEP = 10
    COUNTERDRAFT = 11
    REINFORCE = 12
    CAPITAL = 13
    # Among the listed options.
    ABILITY = 14
    TRIGGER = 15
    TARGET = 16
    SACRIFICE = 17
    CHOOSE = 18
    DESTINATION = 19
    COMMANDEER = 20
    RESTORE = 21
    ATTACK = 22
    ATTACKERS = 23
    DEFENDERS = 24
    ASSIGN = 25


class Narrowing(Term):
    """A further question, when an action fits several options (I47-I48)."""

    NONE = 0
    COPY = 1
    DEVELOPMENT = 2


class Ending(Term):
    BURNED = 0
    DECKED = 1
    BOTH_LOST = 2
    # Truncations, which only new cards can cause.
    TOO_MANY_TRIGGERS = 3
    ENDLESS_TRIGGERS = 4
    NESTED_TOO_DEEP = 5
    TOO_MANY_CARDS = 6
    FIGURE_TOO_LARGE = 7


class Event(Term):
    """What the rules emit. One about a thing has its controller, its title if face up, and a `Where`."""

    USE = USED  # a card was played or put into play, an action announced or a draft card taken
    TURN = 1  # amount: its number
    RESOLVE = 2  # amount, as of a USE: the ability's slot
    CANCEL = 3
    DEVELOP = 4  # amount: the Zone
    DRAW = 5  # amount: cards
    DISCARD = 6
    ATTACK = 7  # amount: the Zone
    DAMAGE = 8  # to a thing; amount: points
    BURN = 9  # amount: the Zone
    MULLIGAN = 10
    INCOME = 11  # amount: resources
    STRIKE = 12  # a counterdraft
    TARGET = 13  # a thing, of the USE or RESOLVE that follows
    FIGHT = 14  # a thing is declared; amount: its Role
    # Secrets of their seat. The first two name the card of the DRAW or DEVELOP that follows.
    DRAWN_CARD = 15
    DEVELOPED_CARD = 16
    KEPT_CARD = 17


EFFECT_EVENTS = len(Event)  # The kind of an effect's event is this plus its Do; amount: the effect's.


class Where(IntEnum):
    """The `detail` of an event about a thing. The first two are followed by a number for each Zone."""

    ZONE = 0  # a zone, or a card that lies face up in it
    DEVELOPMENT = ZONE + ZONES
    OFF_TABLE = DEVELOPMENT + ZONES


PILE = pile_record(MAX_PILE)
PACK = record(length=np.int16, titles=(np.uint8, SEATS * MAX_DRAFT_CARDS))

# A card in play. The zones are such records too, so that damage treats both alike.
CARD = record(
    title=np.uint8,
    kind=np.int8,
    presence=np.int8,
    seat=np.int8,
    home=np.int8,  # the zone that it lies in, as a thing
    host=np.uint8,  # an attachment's unit, a quester's quest, or NOTHING
    quester=np.uint8,  # a quest's unit, or NOTHING
    role=np.int8,
    corrupted=np.bool_,
    next_actor=np.uint8,  # `refresh` links these on from the player's `first_actor`.
    tokens=np.int16,
    assigned=np.int16,  # combat damage
    pending=np.int16,  # damage that is about to be applied
    damage=np.int8,
    pools=np.int8,  # a bit for each seat whose combat damage is assigned to it
    # These last until the turn ends.
    barred=np.bool_,
    doomed=np.bool_,
    used=np.int8,  # a bit for each once-a-turn ability
    extra_hp=np.int8,
    extra_toughness=np.int8,
    extra_power=np.int16,
    # `refresh` works these out.
    power=np.int16,
    hp=np.int8,
    toughness=np.int8,
)

# I54: a certain copy that the enemy last saw go into the hand or the deck.
TRACE = record(
    title=np.uint8,
    in_deck=np.bool_,
    departures=np.int8,  # cards that have left that place unseen since, up to MAX_DECK
)
PLAYER = record(
    recipe=np.int8,  # what its deck was made from
    capital=np.int8,  # a Race; NEUTRAL until a drafter has chosen
    burning=(np.bool_, ZONES),
    developments=(np.int8, ZONES),
    symbols=(np.int8, RACES),
    kinds=np.int8,  # a bit for each that it may have on the table
    resources=np.int16,
    # These last until the turn ends.
    actions=np.int8,
    developed=np.bool_,
    played_limited=np.bool_,
    played=(np.int8, KINDS),  # a bit for each race
    next_unit_discount=np.int16,
    next_unit_damage=np.int16,
    looking=np.int8,  # at this many of its deck's top cards
    trace_count=np.int8,
    first_actor=np.uint8,  # of its cards that have an action in their zone, or NOTHING
    hand=PILE,  # sorted; in a draft, the cards that it has kept
    deck=PILE,  # its top is its end; in a draft, the pile
    discards=PILE,  # sorted
    # I53-I54: what the enemy remembers.
    shown=PILE,  # of the hand
    unplaced=(np.int8, MAX_TITLES),  # certain copies, somewhere out of sight
    neutrals=PACK,  # its share of the pool, which only it knows
    # The draft.
    struck=pile_record(MAX_STRUCK),  # cards that left its pile openly
    pack=PACK,
    pack_seen=np.bool_,  # by the enemy
    pack_shrinkage=np.int16,
    fresh=PACK,  # kept since the enemy last saw the pack
    held=PACK,  # draft cards that have yet to resolve
    traces=(TRACE, MAX_DECK),  # of some of the unplaced copies, oldest first
)

# An action or trigger that is being announced, waits on the chain, or resolves.
ENTRY = record(
    title=np.uint8,
    slot=np.int8,
    origin=np.int8,
    stage=np.int8,
    seat=np.int8,
    source=np.uint8,
    that=np.uint8,
    effect=np.int8,  # the one that it has reached
    cancelled=np.bool_,
    targets=np.int16,
    x=np.int16,  # a tactic's X, the tokens that its source had, or the damage that a unit arrives with
    first_pick=np.int16,  # Its targets start here in `state.picks`, and its effect's things follow.
    repeats=np.int16,  # points of indirect damage that have been divided
)

TRIGGER = record(source=np.uint8, slot=np.int8, that=np.uint8)

STATE = state_record(
    seats=SEATS,
    actions=ACTIONS.size,
    items=MAX_TITLES,
    decks=SEATS,
    phase=np.int8,
    beat=np.int8,
    active=np.int8,  # whose turn it is
    truce=np.bool_,
    income=np.int16,
    units_discarded=np.int16,
    # The decision.
    ask=np.int8,
    narrowing=np.int8,
    may_pass=np.bool_,
    option_count=np.int16,  # The options follow the picks.
    # The window (I21).
    window=np.bool_,
    priority=np.int8,
    passes=np.int8,
    announcing=np.bool_,  # an action that the enemy cannot see yet
    due=np.int16,
    due_in_damage=np.int16,
    # Combat (I25).
    combat=np.int8,
    attacked=np.int8,  # a zone, as a thing
    unassigned=(np.int16, SEATS),
    landing=np.int8,
    # The draft (I37).
    draft_round=np.int8,
    draft_step=np.int8,
    draft_picks=np.int8,  # made in this step
    # Housekeeping.
    stale=np.bool_,  # the figures need `refresh`
    unsettled=np.bool_,  # something may have died, burned or lost
    littered=np.bool_,  # departed cards still hold places
    minds_combat=np.bool_,  # roles or damage may change figures
    listeners=np.int32,  # a bit for each When that a card in play may have
    constants=np.int64,  # a bit for each Do that one may have as a constant
    card_count=np.int16,
    depth=np.int16,
    pick_count=np.int16,
    trigger_count=np.int16,
    triggers_taken=np.int16,  # since the last window
    triggers_sorted=np.int16,  # Those from here on are in no wave yet.
    wave_count=np.int16,
    first_modifier=np.int16,  # The cards that have constant abilities lie from here
    last_modifier=np.int16,  # to here.
    players=(PLAYER, SEATS),
    cards=(CARD, STACK_THINGS),
    stack=(ENTRY, MAX_STACK),
    picks=(np.int16, MAX_PICKS),
    triggers=(TRIGGER, MAX_WAITING),
    waves=(np.int16, MAX_WAITING),  # where each set of simultaneous triggers starts
)
USUAL_LENGTHS = {"titles": 24, "cards": 36, "stack": 3, "picks": 16, "triggers": 2, "waves": 2, "traces": 1}
