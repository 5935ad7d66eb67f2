"""T51: the actions of every mode. Each name is the first of a run of indices."""

from .vocabulary import CARDS, MAX_HEROES, MAX_SEATS, SKILL_SLOTS

PLACES = 3  # that a hero may enter: own base, left, right

PASS = 0
CARD = PASS + 1
WITH_POTION = CARD + CARDS
TARGET = WITH_POTION + CARDS
PLACE = TARGET + MAX_SEATS
SKILL = PLACE + PLACES
RUN = SKILL + SKILL_SLOTS
PUSH = RUN + 1
HERO = PUSH + 1
COUNT = HERO + MAX_HEROES
