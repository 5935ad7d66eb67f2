"""The answer to each kind of decision."""

from wartable.envs.core import Record, kernel, places_between
from wartable.envs.team_battle.actions import ACTION
from wartable.envs.team_battle.content.packing import skill_in
from wartable.envs.team_battle.encoding.expected_effects import expected_takers
from wartable.envs.team_battle.rules.cards import ability_played, card_of
from wartable.envs.team_battle.rules.targets import candidates, includes
from wartable.envs.team_battle.rules.zones import are_enemies
from wartable.envs.team_battle.state import Ask
from wartable.envs.team_battle.vocabulary import ATTRIBUTES, SKILL_SLOTS, Cost, Do, Target, To, Type

from . import weights
from .card_values import cheapest_card, experience_worth, face_value, keep_worth, skill_worth
from .combat_values import push_worth
from .move_values import best_destination
from .outlook import Outlook, outlook_of
from .play_values import best_for, best_target, cost_of, incoming_harm
from .positioning import best_move, standing
from .usual_effects import usual_gain

FIRST = 1000.0  # A step in the order of play outweighs any difference in worth.


@kernel
def choose(state: Record, content: Record, stream: Record) -> int:
    seat, ask, declared = state.seat, state.ask, state.declared
    if ask == Ask.HERO or ask == Ask.LEARN or ask == Ask.PLACE:
        return choose_in_setup(state, content)
    if ask == Ask.PAY or ask == Ask.DISCARD or ask == Ask.EXPERIENCE:
        card, worth = cheapest_card(state, content)
        keeps = ask == Ask.EXPERIENCE and worth > experience_worth(state, content)
        return ACTION.PASS if keeps else ACTION.CARD + card
    if ask == Ask.BLOCK:
        return choose_response(state, content, incoming_harm(state, content))
    if ask == Ask.FORESIGHT and not are_enemies(state, seat, declared.seat):
        return ACTION.PASS
    outlook = outlook_of(state, content, seat if ask == Ask.ACTION else declared.seat)
    if ask == Ask.ACTION:
        return choose_action(state, content, outlook)
    ability = content.abilities[declared.ability]
    targets = declared.targets[ability.target]
    if ask == Ask.DESTINATION:
        moving = expected_takers(state, seat, ability, ability.mover, targets)
        return ACTION.PLACE + best_destination(state, content, outlook, ability, moving)[0]
    if ask == Ask.TARGET and declared.choosing != ability.target:
        target, worth = best_for(state, content, outlook, ability, declared.choosing, targets)
    else:
        target, worth = best_target(state, content, outlook, ability, targets)
    if ask == Ask.TARGET:
        return ACTION.TARGET + places_between(state, seat, target)
    if ask == Ask.FORESIGHT:
        return choose_response(state, content, weights.FORESEEING * worth)
    return ACTION.SKILL + declared.slot if worth > cost_of(state, content, ability) else ACTION.PASS


@kernel
def choose_in_setup(state: Record, content: Record) -> int:
    """The best hero, skill or starting place."""
    best, most = ACTION.PASS, -1e9
    for action in range(ACTION.PLACE, len(state.mask)):
        if not state.mask[action]:
            continue
        if state.ask == Ask.PLACE:
            worth = standing(state, content, outlook_of(state, content, state.seat), action - ACTION.PLACE)
        elif state.ask == Ask.LEARN:
            worth = skill_worth(skill_in(content, state.heroes[state.seat], action - ACTION.SKILL))
        else:
            printed = content.heroes[action - ACTION.HERO]
            worth = float(printed.life) / SKILL_SLOTS
            for slot in range(printed.skill_count):
                worth += max(skill_worth(content.abilities[printed.skills[slot]]), 0.0)
        if worth > most:
            best, most = action, worth
    return best


@kernel
def price_of_play(state: Record, content: Record, action: int) -> float:
    price = keep_worth(state, content, card_of(action))
    if action >= ACTION.WITH_POTION:
        price += keep_worth(state, content, content.potion * ATTRIBUTES)
    return price


@kernel
def choose_response(state: Record, content: Record, at_stake: float) -> int:
    """The cheapest Block or Foresight, if what it stops is worth more."""
    best, most = ACTION.PASS, 0.0
    for action in range(ACTION.CARD, ACTION.TARGET):
        if state.mask[action]:
            ability = content.abilities[ability_played(content, state.heroes[state.seat], action)]
            worth = at_stake + face_value(ability, 0.0) - price_of_play(state, content, action)
            if worth > most:
                best, most = action, worth
    return best


@kernel
def pulls_enemy(ability: Record) -> bool:
    for index in range(ability.effect_count):
        if ability.effects[index].to == To.HERE and ability.effects[index].target == Target.FAR_ENEMY:
            return True
    return False


@kernel
def order_of(ability: Record) -> float:
    """Draw first, then prepare the Attack, then attack, so that direct damage knows what is left to do.

    A pull prepares the Attack, and any other move of another hero comes last.
    """
    if ability.moved and ability.type != Type.ATTACK:
        return 2 * FIRST if pulls_enemy(ability) else 0.0
    if usual_gain(ability, Do.DRAW) > 0:
        return 3 * FIRST
    if usual_gain(ability, Do.DAMAGE) == 0:
        return 2 * FIRST
    return FIRST if ability.type == Type.ATTACK else 0.0


@kernel
def choose_action(state: Record, content: Record, outlook: Outlook) -> int:
    """Play all that is worth its price here. Then Push or Run, or move some other way."""
    seat = state.seat
    hero = state.heroes[seat]
    push = push_worth(state, content, seat) if state.mask[ACTION.PUSH] else 0.0
    if push >= weights.WIN:
        return ACTION.PUSH
    play, play_worth, move, move_worth = ACTION.PASS, 0.0, ACTION.PASS, 0.0
    for action in range(ACTION.CARD, ACTION.RUN):
        if not state.mask[action]:
            continue
        if action >= ACTION.SKILL:
            ability = skill_in(content, hero, action - ACTION.SKILL)
            price = cost_of(state, content, ability)
        else:
            ability = content.abilities[ability_played(content, hero, action)]
            price = price_of_play(state, content, action)
        worth = best_target(state, content, outlook, ability, candidates(state, seat, ability))[1] - price
        if push > 0 and ability.moved and ability.cost != Cost.TAP and pulls_enemy(ability):
            continue  # It would block the Push, and can follow it.
        if includes(ability.moved, Target.SELF):
            if worth > move_worth:
                move, move_worth = action, worth
        elif worth > 0 and worth + order_of(ability) > play_worth:
            play, play_worth = action, worth + order_of(ability)
    if play != ACTION.PASS:
        return play
    run = best_move(state, content, outlook, False)[1] - weights.RUNNING if state.mask[ACTION.RUN] else 0.0
    if push > 0 and push - weights.TAP + move_worth >= run:
        return ACTION.PUSH
    return ACTION.RUN if run > move_worth else move
