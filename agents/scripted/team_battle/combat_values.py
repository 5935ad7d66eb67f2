"""What Pushes, kills and damage are worth."""

from wartable.envs.core import Record, kernel
from wartable.envs.team_battle.rules.heroes import toughness
from wartable.envs.team_battle.rules.victory import honour_of

from . import weights
from .outlook import Outlook, hit_chance


@kernel
def point_worth(base: float, needed: int) -> float:
    return weights.WIN if needed <= 1 else base + weights.LATE / needed


@kernel
def kill_worth(state: Record, content: Record, killer: int) -> float:
    return point_worth(weights.KILL, content.honour_goal - honour_of(state, state.side[killer]))


@kernel
def push_worth(state: Record, content: Record, pusher: int) -> float:
    if content.free_for_all:
        return kill_worth(state, content, pusher)
    return point_worth(weights.PUSH, state.durability[1 - state.side[pusher]])


@kernel
def rival_share(state: Record, content: Record) -> float:
    """How much of an enemy's gain is this seat's loss."""
    return weights.RIVAL_SHARE / (state.seats - 1) if content.free_for_all and state.seats > 2 else 1.0


@kernel
def life_worth(hero: Record, lost: float) -> float:
    """Life is dearer the less there is left."""
    return lost * (weights.LIFE + weights.LAST_LIFE / max(hero.life - lost, 1.0))


@kernel
def harm(state: Record, content: Record, outlook: Outlook, target: int, damage: float) -> float:
    """What dealing this damage to an enemy is worth."""
    hero = state.heroes[target]
    lethal = toughness(hero)
    if damage >= lethal:
        return kill_worth(state, content, outlook.seat)
    worth = life_worth(hero, max(damage - hero.shield, 0.0)) * rival_share(state, content)
    if outlook.direct + outlook.attack >= lethal:
        chance = 1.0 if outlook.direct >= lethal else hit_chance(state, outlook, target)
        share = weights.FINISHING * chance * damage / lethal
        return max(worth, share * kill_worth(state, content, outlook.seat))
    return worth
