"""What a card or skill is worth to its owner in this position."""

from wartable.envs.core import Record, kernel, lowest_bit, take_lowest
from wartable.envs.team_battle.encoding.expected_effects import boost_of, expected_amount, expected_takers
from wartable.envs.team_battle.rules.amounts import attack_damage
from wartable.envs.team_battle.rules.heroes import toughness
from wartable.envs.team_battle.rules.targets import includes, is_chosen, is_group
from wartable.envs.team_battle.rules.victory import can_push
from wartable.envs.team_battle.rules.zones import are_enemies, enemies_in, on_battlefield, share_zone
from wartable.envs.team_battle.state import NOBODY, Ask, Stage
from wartable.envs.team_battle.vocabulary import Cost, Do, To, Type

from . import weights
from .card_values import cheapest_card
from .combat_values import harm, kill_worth, life_worth, push_worth, rival_share
from .move_values import best_destination, moves_worth
from .outlook import Outlook, hit_chance, nth_seat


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
    damage = attack_damage(state, content)
    if damage >= toughness(hero):
        return kill_worth(state, content, attack.seat)
    return weights.BLOCKING * life_worth(hero, float(max(damage - hero.shield, 0)))


@kernel
def effect_worth(
    state: Record, content: Record, outlook: Outlook, do: int, amount: int, target: int
) -> float:
    """Of an effect other than damage or a move: its good to the target's side, or its ill if negative."""
    hero = state.heroes[target]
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
def worth_on_hero(
    state: Record, content: Record, outlook: Outlook, ability: Record, aim: int, seat: int, targets: int
) -> float:
    """Of the effects for `aim` but moves, if `seat` takes them and the ability's own target is `targets`."""
    sign = -1.0 if are_enemies(state, outlook.seat, seat) else 1.0
    worth = 0.0
    for index in range(ability.effect_count):
        effect = ability.effects[index]
        if effect.target != aim or effect.do == Do.MOVE:
            continue
        amount = int(effect.amount)
        if effect.rate > 0:
            amount = expected_amount(state, outlook.seat, ability, index, seat, targets)
        if effect.do == Do.DAMAGE:
            amount += boost_of(state, outlook.seat, ability, index)
            worth -= sign * harm(state, content, outlook, seat, float(amount))
        else:
            worth += sign * effect_worth(state, content, outlook, effect.do, amount, seat)
    return worth


@kernel
def worth_on(
    state: Record, content: Record, outlook: Outlook, ability: Record, aim: int, seats: int, targets: int
) -> float:
    """Of the effects for `aim`, if all of `seats` take them."""
    declared, worth = state.declared, 0.0
    for place in range(state.seats):
        seat = nth_seat(state, content, outlook.seat, place)
        if includes(seats, seat):
            worth += worth_on_hero(state, content, outlook, ability, aim, seat, targets)
    for index in range(ability.effect_count * includes(ability.moved, aim)):
        effect = ability.effects[index]
        if effect.target != aim or effect.do != Do.MOVE:
            continue
        if effect.to == To.CHOSEN and declared.stage != Stage.WINDOW:
            worth += best_destination(state, content, outlook, ability, seats)[1]
        else:
            place = declared.destination
            worth += moves_worth(state, content, outlook, ability, effect.to, place, seats, targets)
    return worth


@kernel
def best_for(
    state: Record, content: Record, outlook: Outlook, ability: Record, aim: int, targets: int
) -> tuple[int, float]:
    """For an effect's own target: the best hero and its worth. With no choice, the worth of them all."""
    seats = expected_takers(state, outlook.seat, ability, aim, targets)
    if not is_chosen(aim):
        return NOBODY, worth_on(state, content, outlook, ability, aim, seats, targets)
    best, most = NOBODY, -1e9
    for place in range(state.seats):
        seat = nth_seat(state, content, outlook.seat, place)
        if includes(seats, seat):
            worth = worth_on(state, content, outlook, ability, aim, 1 << seat, targets)
            if worth > most:
                best, most = seat, worth
    return best, most


@kernel
def whole_worth(state: Record, content: Record, outlook: Outlook, ability: Record, targets: int) -> float:
    """Of every effect, if the ability's own target is `targets`."""
    if ability.moved or is_group(ability.target):
        worth = worth_on(state, content, outlook, ability, ability.target, targets, targets)
    else:  # the same, sooner
        worth = worth_on_hero(state, content, outlook, ability, ability.target, lowest_bit(targets), targets)
    aims = int(ability.own_targets)
    while aims:
        aim, aims = take_lowest(aims)
        worth += best_for(state, content, outlook, ability, aim, targets)[1]
    return worth * hit_chance(state, outlook, lowest_bit(targets)) if ability.type == Type.ATTACK else worth


@kernel
def best_target(
    state: Record, content: Record, outlook: Outlook, ability: Record, targets: int
) -> tuple[int, float]:
    """The best of these targets and its worth. For a group, the worth of them all."""
    if is_group(ability.target):
        return NOBODY, whole_worth(state, content, outlook, ability, targets)
    best, most = NOBODY, -1e9
    for place in range(state.seats):
        target = nth_seat(state, content, outlook.seat, place)
        if includes(targets, target):
            worth = whole_worth(state, content, outlook, ability, 1 << target)
            if worth > most:
                best, most = target, worth
    return best, most


@kernel
def cost_of(state: Record, content: Record, skill: Record) -> float:
    """To the seat to act."""
    if skill.cost == Cost.DISCARD:
        return weights.PAYING * skill.price * cheapest_card(state, content)[1]
    if skill.cost == Cost.LIFE:
        return weights.OWN_LIFE * life_worth(state.heroes[state.seat], float(skill.price))
    if skill.cost == Cost.TAP and state.ask == Ask.ACTION and can_push(state, content, state.seat):
        return push_worth(state, content, state.seat)
    return weights.TAP if skill.cost == Cost.TAP else 0.0
