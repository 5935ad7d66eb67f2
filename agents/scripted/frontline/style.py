"""The figures that the agent plays by. A worth is roughly in munitions, and a distance in hexes or MP."""

from typing import NamedTuple

NEVER = 1e6


class Style(NamedTuple):
    # Strategy
    attack_turn: float = 11.0  # From then on it attacks, whatever the odds.
    attack_odds: float = 0.4  # Before, it needs this many times the enemy's force.
    last_push: float = 8.0  # With this few turns left, the points are given up.
    points: float = 2.0  # how many it tries to hold, the nearer first
    home: float = 5.0  # An enemy this near the base is an invader.
    guard: float = 5.0  # Enemy personnel this near keep the garrison in.
    recall: float = 11.0  # Pieces this near an invader turn on it.
    raid: float = 7.0  # Personnel this near an empty enemy base make for it.
    depot_until: float = 14.0  # the last turn on which it builds one
    # Moving
    advance: float = 0.18  # for each MP nearer the goal
    vehicle_advance: float = 0.075
    arrival: float = 3.8  # for entering the site that it was sent to
    aggression: float = 1.9  # for the shot that a hex gives in this turn
    prospect: float = 0.61  # and in the next
    caution: float = 1.1  # for the harm that enemies can do there
    late_caution: float = 0.69  # once it attacks
    foresight: float = 0.12  # the share of that harm from an enemy that must move first
    cover: float = 0.083
    crowding: float = 0.044
    unload: float = 8.0  # Passengers walk the last of the way,
    dismount: float = 2.0  # and leave when an enemy is this near.
    ride: float = 14.0  # A longer way is worth boarding for.
    # Orders
    good_shot: float = 0.31  # With a lesser one, it closes in.
    charge: float = 0.47  # the share of its MP by which it expects an Assault to close the range
    ambush: float = 1.0  # It watches for an enemy that is this near to being in range.
    dodge: float = 0.47  # the harm from a known strike that makes it move
    # Spending
    price: float = 1.6  # what a skill must give for each munition
    spare_price: float = 0.21  # when nothing is left to save for
    too_late: float = 4.0  # With fewer turns left, a new piece would miss the fight.
    personnel: float = 0.7  # Each of these multiplies the worth of a piece to buy.
    armour: float = 2.0
    light: float = 0.69
    heavy: float = 1.6
    anti_tank: float = 1.8  # when the enemy has more tanks than it has answers
    reinforcement: float = 1.7
    strike: float = 0.6
    stillness: float = 0.57  # the chance that a piece is still there a turn later
    tactics: float = 1.1  # multiplies the worth of the other skills
    mining: float = 8.0  # It lays mines with this many munitions in hand.


BALANCED = Style()
