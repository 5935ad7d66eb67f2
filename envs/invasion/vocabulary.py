"""The words that cards are written in, and the room that there is for them."""

from ..core import Term

SEATS = 2
MAX_TITLES = 160
BLANK = MAX_TITLES  # a title with nothing printed on it, as a face-down card has
MIN_DECK = 50
MAX_DECK = 100
MAX_COPIES = 3
MAX_PILE = 128  # a draft pile is larger than any deck
MAX_NEUTRALS = 20  # dealt to one player
MAX_DRAFT_CARDS = 12  # in one draft pile
MAX_FIGURE = 99
ALL = 127  # an amount that no hand or deck exceeds, and that no card's HP and Toughness reach
MAX_ABILITIES = 3  # written on one card
MAX_TARGETS = 2
MAX_EFFECTS = 8  # where one for each player counts twice, and so does one with an alternative

PLAY = 0  # The slot of the ability that plays a card. Its written abilities and keywords follow.
ABILITY_SLOTS = 1 + MAX_ABILITIES + 2


class Zone(Term):
    KINGDOM = 0
    QUEST = 1
    BATTLEFIELD = 2


ZONES = len(Zone)


class Side(Term):
    ORDER = 0
    DESTRUCTION = 1


class Race(Term):
    """The first four have capital boards and starter decks."""

    DWARF = 0
    EMPIRE = 1
    ORC = 2
    CHAOS = 3
    HIGH_ELF = 4
    DARK_ELF = 5
    NEUTRAL = 6

    @property
    def side(self) -> Side | None:
        """I1: each race belongs to Order or to Destruction, and neutral cards to neither."""
        if self == Race.NEUTRAL:
            return None
        return Side.ORDER if self in (Race.DWARF, Race.EMPIRE, Race.HIGH_ELF) else Side.DESTRUCTION


RACES = len(Race)
CAPITALS = (Race.DWARF, Race.EMPIRE, Race.ORC, Race.CHAOS)
CAPITALS_A_SIDE = 2

# The recipes that decks are made from: the starters, each side's draft pile, each seat's own list, and an
# empty one for a position that is set up by hand.
STARTERS = len(CAPITALS)
DRAFT_PILES = STARTERS
OWN_LISTS = DRAFT_PILES + len(Side)
NO_RECIPE = OWN_LISTS + SEATS
RECIPES = NO_RECIPE + 1
ANY_STARTER = -1


class Kind(Term):
    """What a card or a thing on the table is. The first four lie face up in play."""

    UNIT = 0
    SUPPORT = 1
    ATTACHMENT = 2
    QUEST = 3
    DEVELOPMENT = 4
    ZONE = 5
    TACTIC = 6
    DRAFT = 7


KINDS = len(Kind)
FIRST_PLACE_BIT = 10
FIRST_RACE_BIT = FIRST_PLACE_BIT + ZONES


class Word(Term):
    """A selector is a set of these. A thing fits one kind, one place and one race, and all the rest."""

    UNIT = 1 << Kind.UNIT
    SUPPORT = 1 << Kind.SUPPORT
    ATTACHMENT = 1 << Kind.ATTACHMENT
    QUEST = 1 << Kind.QUEST
    DEVELOPMENT = 1 << Kind.DEVELOPMENT
    ZONE = 1 << Kind.ZONE
    TACTIC = 1 << Kind.TACTIC
    ACTION = 1 << 8
    DISCARDED = 1 << 9

    KINGDOM = 1 << FIRST_PLACE_BIT + Zone.KINGDOM
    QUEST_ZONE = 1 << FIRST_PLACE_BIT + Zone.QUEST
    BATTLEFIELD = 1 << FIRST_PLACE_BIT + Zone.BATTLEFIELD

    DWARF = 1 << FIRST_RACE_BIT + Race.DWARF
    EMPIRE = 1 << FIRST_RACE_BIT + Race.EMPIRE
    ORC = 1 << FIRST_RACE_BIT + Race.ORC
    CHAOS = 1 << FIRST_RACE_BIT + Race.CHAOS
    HIGH_ELF = 1 << FIRST_RACE_BIT + Race.HIGH_ELF
    DARK_ELF = 1 << FIRST_RACE_BIT + Race.DARK_ELF
    NEUTRAL = 1 << FIRST_RACE_BIT + Race.NEUTRAL

    OWN = 1 << 20
    ENEMY = 1 << 21
    SELF = 1 << 22
    OTHER = 1 << 23
    HERE = 1 << 24
    HOST = 1 << 25
    QUESTER = 1 << 26
    THAT = 1 << 27
    DIFFERENT = 1 << 28
    THERE = 1 << 29
    MATCHING = 1 << 30
    ATTACKING = 1 << 31
    DEFENDING = 1 << 32
    FIGHTING = 1 << 33
    DAMAGED = 1 << 34
    ASSIGNED = 1 << 35
    CORRUPTED = 1 << 36
    BURNING = 1 << 37
    UNBURNT = 1 << 38
    UNDEVELOPED = 1 << 39
    ABROAD = 1 << 40

    FIRST = 1 << 41
    TARGET = 1 << 42
    SECOND_TARGET = 1 << 43


ANY_KIND = Word.KINGDOM - 1
ANY_PLACE = Word.DWARF - Word.KINGDOM
ANY_RACE = Word.OWN - Word.DWARF
QUALITIES = Word.FIRST - Word.OWN
FACE_UP = Word.DEVELOPMENT - 1
ON_TABLE = Word.TACTIC - 1
ON_CHAIN = Word.TACTIC | Word.ACTION
TARGETED = Word.TARGET | Word.SECOND_TARGET


class When(Term):
    """When an ability works. Those from ENTERS_PLAY on are events that befall a subject."""

    ACTION = 0
    CONSTANT = 1
    DRAFTED = 2
    TURN_START = 3
    TURN_END = 4
    KINGDOM_START = 5
    INCOME = 6
    PHASE_END = 7
    ENTERS_PLAY = 8
    ENTERS_ZONE = 9
    LEAVES_PLAY = 10
    DESTROYED = 11
    ATTACKED = 12
    DEFENDS = 13
    DAMAGE_PENDING = 14
    DAMAGED = 15
    COMBAT_DAMAGED = 16
    DEALS_COMBAT_DAMAGE = 17
    SURVIVES_COMBAT = 18


class During(Term):
    ANY_TIME = 0
    OWN_TURN = 1
    ENEMY_TURN = 2
    OWN_QUEST_PHASE = 3
    OWN_CAPITAL_PHASE = 4
    BEFORE_DEFENDING = 5
    DAMAGE_ASSIGNED = 6


class Measure(Term):
    """What an amount multiplies."""

    ONE = 0
    COUNT = 1
    X = 2
    TOKENS = 3
    POWER = 4
    INCOME = 5
    UNITS_DISCARDED = 6


class Player(Term):
    """Who carries an effect out. Packing turns EACH into ACTIVE and then INACTIVE."""

    OWN = 0
    ENEMY = 1
    ACTIVE = 2
    INACTIVE = 3
    EACH = 4


class Do(Term):
    # To things, once or as a constant ability.
    POWER = 0
    HP = 1
    TOUGHNESS = 2
    # To things, once.
    DAMAGE = 3
    INDIRECT_DAMAGE = 4
    HEAL = 5
    MOVE_DAMAGE = 6
    REDIRECT = 7
    CANCEL_DAMAGE = 8
    DESTROY = 9
    SACRIFICE = 10
    RETURN = 11
    MOVE = 12
    CORRUPT = 13
    RESTORE = 14
    BAR = 15
    TOLL = 16
    DEVELOP = 17
    REVEAL = 18
    ADD_TOKENS = 19
    DIVERT = 20
    PICK = 21
    RESHUFFLE = 22
    CANCEL = 23
    COPY = 24
    ENTER = 25  # what playing a card does; no file may say it
    # To a player.
    DRAW = 26
    DISCARD = 27
    MILL = 28
    GAIN = 29
    LOSE = 30
    STEAL = 31
    SEARCH = 32
    COMMANDEER = 33
    DISCOUNT_NEXT_UNIT = 34
    DAMAGE_NEXT_UNIT = 35
    TRUCE = 36
    # Only as a constant ability.
    COMBAT_DAMAGE = 37
    DISCOUNT = 38
    SURCHARGE = 39
    TAX = 40
    INCORRUPTIBLE = 41
    EXPOSE = 42
    SPEND_DAMAGE = 43
    # Only on a draft card.
    REDEAL = 44
    REINFORCE = 45
    SHRINK_PACKS = 46
    SABOTAGE = 47
