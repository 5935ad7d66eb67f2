"""What a card or skill is worth to its owner in this position."""

from wartable.envs.core import Record, kernel
from wartable.envs.team_battle.rules.targets import includes, is_group
from wartable.envs.team_battle.rules.victory import can_push
from wartable.envs.team_battle.rules.zones import are_enemies, enemies_in, on_battlefield, share_zone
from wartable.envs.team_battle.state import NOBODY, Ask, Stage
from wartable.envs.team_battle.vocabulary import Cost, Do, Type

from . import weights
from .card_values import cheapest_card
from .combat_values import harm, kill_worth, life_worth, push_worth, rival_share
from .outlook import Outlook, amount_of, hit_chance, nth_seat
from .positioning import best_move, move_worth


@kernel
def attack_gain(state: Record, content: Record, outlook: Outlook, only: int, boost: int, sure: bool) -> float:
    """What the coming Attack gains by a boost or by being `sure` to hit, on `only` or on any enemy."""
    gain = 0.0
    for target in range(state.seats):
        in_reach = share_zone(state, outlook.seat, target) and are_enemies(state, outlook.seat, target)
        if outlook.attack > 0 and in_reach and (only == NOBODY or only == target):
            chance = hit_chance(state, outlook, target)
            after = harm(state, content, outlook, target, outlook.attack + boost) * (1.0 if sure else chance)
            gain = max(gain, after - harm(state, content, outlook, target, outlook.attack) * chance)
    return gain


@kernel
def incoming_harm(state: Record, content: Record) -> float:
    """What the Attack under way would cost its target."""
    attack = state.attack
    hero = state.heroes[attack.target]
    damage = amount_of(content.abilities[attack.ability], Do.DAMAGE) + state.heroes[attack.seat].boost
    if damage >= hero.life + hero.shield:
        return kill_worth(state, content, attack.seat)
    return weights.BLOCKING * life_worth(hero, float(max(damage - hero.shield, 0)))


@kernel
def effect_worth(state: Record, content: Record, outlook: Outlook, effect: Record, target: int) -> float:
    """Of an effect other than damage or a move: its good to the target's side, or its ill if negative."""
    hero, do, amount = state.heroes[target], effect.do, effect.amount
    if do == Do.HEAL:
        share = weights.HEALING if on_battlefield(hero) else weights.HEALING_IN_BASE
        return share * min(amount, hero.full_life - hero.life) * life_worth(hero, 1.0)
    if do == Do.DRAW:
        return float(amount)
    if do == Do.STRIP:
        return -weights.STRIP * min(amount, hero.hand_size) * rival_share(state, content)
    if do == Do.SHIELD:
        threatened = enemies_in(state, target, hero.zone) > 0
        return weights.SHIELD * max(amount - hero.shield, 0) * life_worth(hero, 1.0) * threatened
    if do == Do.TAP:
        return -weights.TAP * (not hero.tapped) * rival_share(state, content)
    if do == Do.UNTAP:
        return weights.TAP * hero.tapped
    if do == Do.EVADE:
        return incoming_harm(state, content) * (not state.attack.evaded)
    if do == Do.SLEEP:
        return -weights.SLEEP * (not hero.asleep) - attack_gain(state, content, outlook, target, 0, True)
    if target != outlook.seat:
        return 0.0
    return attack_gain(state, content, outlook, NOBODY, amount, do == Do.PIERCE)


@kernel
def worth_on(state: Record, content: Record, outlook: Outlook, ability: Record, target: int) -> float:
    owner, declared = state.heroes[outlook.seat], state.declared
    sign = -1.0 if are_enemies(state, outlook.seat, target) else 1.0
    attacks = ability.type == Type.ATTACK
    worth = 0.0
    for index in range(ability.effect_count):
        effect = ability.effects[index]
        if effect.do == Do.DAMAGE:
            worth -= sign * harm(
                state, content, outlook, target, float(effect.amount + owner.boost * attacks)
            )
        elif effect.do != Do.MOVE:
            worth += sign * effect_worth(state, content, outlook, effect, target)
        elif declared.stage == Stage.WINDOW:
            worth += move_worth(state, content, outlook, declared.destination, not owner.tapped)
        else:
            worth += best_move(state, content, outlook, not (owner.tapped or ability.cost == Cost.TAP))[1]
    return worth * hit_chance(state, outlook, target) if attacks else worth


@kernel
def best_target(
    state: Record, content: Record, outlook: Outlook, ability: Record, targets: int
) -> tuple[int, float]:
    """The best of these targets and its worth. For a group, the worth of them all."""
    best, most, together = NOBODY, -1e9, 0.0
    for place in range(state.seats):
        target = nth_seat(state, content, outlook.seat, place)
        if includes(targets, target):
            worth = worth_on(state, content, outlook, ability, target)
            together += worth
            if worth > most:
                best, most = target, worth
    return best, together if is_group(ability.target) else most


@kernel
def cost_of(state: Record, content: Record, skill: Record) -> float:
    """To the seat to act."""
    if skill.cost == Cost.DISCARD:
        return weights.PAYING * skill.price * cheapest_card(state, content)[1]
    if skill.cost == Cost.LIFE:
        return weights.OWN_LIFE * life_worth(state.heroes[state.seat], float(skill.price))
    if skill.cost == Cost.TAP and state.ask == Ask.ACTION and can_push(state, state.seat):
        return push_worth(state, content, state.seat)
    return weights.TAP if skill.cost == Cost.TAP else 0.0
