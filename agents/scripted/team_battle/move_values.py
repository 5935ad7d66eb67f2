"""What a card's or skill's move is worth to its owner, whoever is moved."""

from wartable.envs.core import Record, count_bits, kernel, lowest_bit
from wartable.envs.team_battle.rules.effects import destination
from wartable.envs.team_battle.rules.targets import includes, is_far
from wartable.envs.team_battle.rules.zones import are_enemies, base_of, enemies_in, place_of
from wartable.envs.team_battle.state import Place, Zone
from wartable.envs.team_battle.vocabulary import Cost, To

from . import weights
from .combat_values import harm, life_worth, push_worth, rival_share
from .outlook import Outlook, hit_chance, nth_seat, outlook_of
from .positioning import barred_from_next_push, best_move, can_still_push, move_worth, standing


@kernel
def enemy_at(state: Record, content: Record, outlook: Outlook, seat: int, zone: int, moving: int) -> float:
    """Of having this enemy in `zone`. All of `moving` go together, and share the Push at stake."""
    enemy, owner = state.heroes[seat], state.heroes[outlook.seat]
    if zone >= Zone.BASE:
        healed = min(enemy.full_life - enemy.life, content.base_healing)
        delay = weights.SENT_HOME * weights.TAP - healed * life_worth(enemy, 1.0)
        return delay * rival_share(state, content)
    if zone == owner.zone:
        damage = outlook.direct + outlook.attack * hit_chance(state, outlook, seat)
        worth = weights.OFFENCE * harm(state, content, outlook, seat, damage)
        others = enemies_in(state, outlook.seat, zone) & ~moving
        if not (others or owner.tapped) and can_still_push(state, content, outlook.seat):
            worth -= (push_worth(state, content, outlook.seat) - weights.TAP) / count_bits(moving)
        return worth
    if enemies_in(state, seat, zone) or includes(barred_from_next_push(state, content), seat):
        return 0.0
    return -weights.LEFT_TO_PUSH * push_worth(state, content, seat) * rival_share(state, content)


@kernel
def displacement_worth(
    state: Record, content: Record, outlook: Outlook, seat: int, zone: int, moving: int
) -> float:
    hero = state.heroes[seat]
    if zone >= Zone.BASE and zone != base_of(state, seat):
        return 0.0
    if are_enemies(state, outlook.seat, seat):
        before = enemy_at(state, content, outlook, seat, hero.zone, moving)
        return enemy_at(state, content, outlook, seat, zone, moving) - before
    mate, place = outlook_of(state, content, seat), zone if zone < Zone.BASE else Place.BASE.value
    return standing(state, content, mate, place) - standing(state, content, mate, place_of(hero))


@kernel
def best_destination(
    state: Record, content: Record, outlook: Outlook, ability: Record, moving: int
) -> tuple[int, float]:
    """For a move that the owner directs: the best place for all of `moving`, and its worth."""
    if moving == 1 << outlook.seat:
        untapped = not (state.heroes[outlook.seat].tapped or ability.cost == Cost.TAP)
        return best_move(state, content, outlook, untapped)
    start = place_of(state.heroes[lowest_bit(moving) if is_far(ability.mover) else outlook.seat])
    best, most = 0, -1e9
    for place in range(1 + content.battlefields):
        if place != start:
            worth = moves_worth(state, content, outlook, ability, To.CHOSEN, place, moving, 0)
            if worth > most:
                best, most = place, worth
    return best, most


@kernel
def moves_worth(
    state: Record,
    content: Record,
    outlook: Outlook,
    ability: Record,
    to: int,
    place: int,
    moving: int,
    targets: int,
) -> float:
    owner, worth = state.heroes[outlook.seat], 0.0
    for index in range(state.seats):
        seat = nth_seat(state, content, outlook.seat, index)
        if not includes(moving, seat):
            continue
        zone = destination(state, to, seat, owner.zone, targets, place)
        if seat == outlook.seat:
            untapped = not (owner.tapped or ability.cost == Cost.TAP)
            worth += move_worth(
                state, content, outlook, zone if zone < Zone.BASE else Place.BASE.value, untapped
            )
        else:
            worth += displacement_worth(state, content, outlook, seat, zone, moving)
    return worth
