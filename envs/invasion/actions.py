"""I47: the actions of every deck. Each name is the first of a run of indices."""

from .vocabulary import CAPITALS, MAX_TITLES, SEATS, ZONES

PASS = 0
YES = PASS + 1
DEVELOP = YES + 1
ZONE = DEVELOP + 1  # the own three, then the enemy's
DEVELOPMENT = ZONE + SEATS * ZONES
CAPITAL = DEVELOPMENT + SEATS * ZONES
TITLE = CAPITAL + len(CAPITALS)  # out of play, or face down
OWN = TITLE + MAX_TITLES  # in play, on the chain or triggering
ENEMY = OWN + MAX_TITLES
COUNT = ENEMY + MAX_TITLES
