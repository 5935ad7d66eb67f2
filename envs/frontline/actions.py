"""F49: the actions. Each name is the first of a run of indices."""

from .hexes import DIRECTIONS, HEXES
from .vocabulary import JOBS, MARKERS, ROUNDS, SKILL_SLOTS, SLOTS

HEX = 0
OWN = HEX + HEXES
DIRECTION = OWN + SLOTS
ORDER = DIRECTION + DIRECTIONS  # Prepare, which is order 1
JOB = ORDER + ROUNDS
MARKER = JOB + JOBS
SKILL = MARKER + MARKERS
PASS = SKILL + SKILL_SLOTS
SURRENDER = PASS + 1
ENEMY = SURRENDER + 1
COUNT = ENEMY + SLOTS
