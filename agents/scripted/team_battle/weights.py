"""What things are worth to the scripted agent, with a drawn card at 1. Tuned by self-play."""

# Scoring: a Push or kill is worth its base plus LATE over the number still needed.
WIN = 40.0
PUSH = 5.0
KILL = 8.0
LATE = 6.0
RIVAL_SHARE = 1.0  # in free-for-all, of what a rival gains, shared among the other players

# Effects
LIFE = 1.0
LAST_LIFE = 3.0  # added to a life's worth, divided by the life left
OWN_LIFE = 0.8  # relative to an enemy's
FINISHING = 0.7  # the share of a kill that damage earns when the rest is in hand
HEALING = 0.9
HEALING_IN_BASE = 0.3
STRIP = 0.9
SHIELD = 0.7
TAP = 2.0
SLEEP = 0.2
BLOCK_HOARDING = 1.5  # how much more often than its share of the deck a held card is a Block

# Cards kept in hand
KEEP_ATTACK = 0.5
KEEP_BLOCK = 1.4
KEEP_FORESIGHT = 1.2
KEEP_POTION = 0.9
KEEP_MOVE = 2.5
KEEP_EFFECT = 0.7
KEEP_SLEEP = 0.8
KEEP_DUPLICATE = 0.4  # each further card of a kind lowers them all
KEEP_OVER_LIMIT = 0.5
EXPERIENCE = 1.5
PAYING = 1.0  # of the cheapest card's worth
FORESEEING = 1.0
BLOCKING = 1.2

# Where to stand
ON_BATTLEFIELD = 1.5
RESTING = 1.0
OFFENCE = 0.6
OWN_LANE = 0.2  # the chance of a Push next turn from a lane with no enemy
LEFT_TO_PUSH = 0.9  # the chance that an unopposed enemy Pushes
MATE_COVERS = 0.6  # the share of that chance left when a team-mate plays before it
OPEN_LANE = 0.3  # the chance that an enemy reaches an empty lane untapped
EXPOSURE = 0.3
THREAT = 0.8  # the damage to expect of an enemy here
THREAT_PER_CARD = 0.2
THREAT_PER_LEVEL = 0.2
THREAT_FROM_AFAR = 0.4
LIFE_PER_BLOCK = 1.0
DEATH = 1.0
RUNNING = 2.0

# Skills: how often each trigger comes round in a round, and how often a condition holds
OFTEN_ACTIVE = 0.8
OFTEN_EVERY_TURN = 1.0
OFTEN_ATTACKING = 0.6
OFTEN_CANCELLED = 0.2
OFTEN_ATTACKED = 0.6
OFTEN_CASTING = 0.6
OFTEN_MOVING = 0.3
OFTEN_PUSHING = 0.25
HOLDS_LOW = 0.3
HOLDS_TAPPED = 0.35
HOLDS_MOVED = 0.3
HOLDS_RARELY = 0.15
SKILL_DISCARD = 0.6
SKILL_LIFE = 0.6
SKILL_TAP = 1.2
SKILL_GROUP = 1.2
SKILL_MOVE = 2.5
SKILL_EVADE = 1.5
