"""Where to be when the turn ends: what a place threatens, guards and risks."""

from wartable.envs.core import Record, kernel, seat_after
from wartable.envs.team_battle.rules.heroes import level_of, toughness
from wartable.envs.team_battle.rules.targets import includes
from wartable.envs.team_battle.rules.victory import has_push_left, is_too_early_to_push
from wartable.envs.team_battle.rules.zones import are_enemies, enemies_in, on_battlefield, place_of
from wartable.envs.team_battle.state import Phase, Place

from . import weights
from .combat_values import harm, kill_worth, life_worth, push_worth, rival_share
from .outlook import Outlook, hit_chance, nth_seat


@kernel
def barred_from_next_push(state: Record, content: Record) -> int:
    """The seats whose next turn is too early for a Push, a bit for each."""
    if state.turns >= content.rounds_without_push * state.seats:
        return 0
    barred = 0
    for wait in range(1, state.seats + 1):
        too_early = is_too_early_to_push(state, content, state.turns + wait)
        barred |= int(too_early) << seat_after(state, state.active, wait)
    return barred


@kernel
def can_still_push(state: Record, content: Record, seat: int) -> bool:
    """This turn, if it is untapped and finds an empty lane."""
    return seat == state.active and state.phase <= Phase.ACTION and has_push_left(state, content)


@kernel
def conceded(state: Record, content: Record, seat: int, place: int) -> float:
    """The Pushes that the enemy can expect before this seat plays again."""
    loss, barred = 0.0, barred_from_next_push(state, content)
    for lane in range(1, 1 + content.battlefields):
        if lane == place:
            continue
        guards, risk, unanswered = 0, 0.0, 1.0
        for places in range(1, state.seats):
            other = seat_after(state, seat, places)
            there = state.heroes[other].zone == lane
            if are_enemies(state, seat, other):
                chance = weights.LEFT_TO_PUSH if there else weights.OPEN_LANE
                if not includes(barred, other):
                    risk = max(risk, chance * unanswered * push_worth(state, content, other))
                guards += there and content.free_for_all
            else:
                unanswered = weights.MATE_COVERS
                guards += 2 * there
        if guards < 2:  # A team-mate holds a lane alone; rivals hold it against each other.
            loss += risk
    return loss * rival_share(state, content)


@kernel
def standing(state: Record, content: Record, outlook: Outlook, place: int) -> float:
    seat = outlook.seat
    hero = state.heroes[seat]
    worth = -conceded(state, content, seat, place)
    if place == Place.BASE:
        healed = min(hero.full_life - hero.life, content.base_healing)
        return worth + weights.RESTING * healed * life_worth(hero, 1.0) / 2
    threat = offence = death = 0.0
    for index in range(state.seats):
        other = nth_seat(state, content, seat, index)  # Even the rounding of a sum can break a tie.
        enemy = state.heroes[other]
        if not are_enemies(state, seat, other):
            continue
        power = weights.THREAT + weights.THREAT_PER_CARD * (enemy.hand_size - 2 * enemy.tapped)
        power += weights.THREAT_PER_LEVEL * level_of(enemy)
        threat += power if enemy.zone == place else power * weights.THREAT_FROM_AFAR
        death = max(death, kill_worth(state, content, other))
        if enemy.zone == place and state.phase == Phase.ACTION:
            damage = outlook.direct + outlook.attack * hit_chance(state, outlook, other)
            offence = max(offence, harm(state, content, outlook, other, damage))
    if not enemies_in(state, seat, place):
        worth += weights.OWN_LANE * push_worth(state, content, seat)
    endurance = toughness(hero) + weights.LIFE_PER_BLOCK * min(outlook.blocks, 1.0)
    odds = (max(threat, 0.0) / endurance) ** 4
    risk = weights.DEATH * death * odds / (1 + odds) + weights.EXPOSURE * threat
    return worth + weights.ON_BATTLEFIELD + weights.OFFENCE * offence - risk


@kernel
def move_worth(state: Record, content: Record, outlook: Outlook, place: int, untapped: bool) -> float:
    """What a move gains, with the Push that it opens if the hero arrives `untapped`."""
    seat = outlook.seat
    hero = state.heroes[seat]
    worth = standing(state, content, outlook, place) - standing(state, content, outlook, place_of(hero))
    could_already = on_battlefield(hero) and not enemies_in(state, seat, hero.zone)
    opens_push = place != Place.BASE and not enemies_in(state, seat, place) and not could_already
    if untapped and opens_push and can_still_push(state, content, seat):
        worth += push_worth(state, content, seat) - weights.TAP
    return worth


@kernel
def best_move(state: Record, content: Record, outlook: Outlook, untapped: bool) -> tuple[int, float]:
    best, most = 0, -1e9
    for place in range(1 + content.battlefields):
        if place != place_of(state.heroes[outlook.seat]):
            worth = move_worth(state, content, outlook, place, untapped)
            if worth > most:
                best, most = place, worth
    return best, most
