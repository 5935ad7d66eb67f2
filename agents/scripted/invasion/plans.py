"""What an ability would gain, from what its effects do to the things that they could reach."""

from wartable.envs.core import Record, kernel
from wartable.envs.invasion.rules.board import can_corrupt, can_move
from wartable.envs.invasion.rules.damage import lethal, movable_damage, remaining_hp
from wartable.envs.invasion.rules.resolving import actor_of
from wartable.envs.invasion.rules.selectors import Context, about, amount_of, context, selects, span, zone_of
from wartable.envs.invasion.rules.stack import ability_of
from wartable.envs.invasion.rules.targets import can_start_with, is_target
from wartable.envs.invasion.state import (
    CARD_THINGS,
    NOTHING,
    STACK_THINGS,
    TITLE_THINGS,
    ZONE_THINGS,
    Combat,
    Origin,
    Phase,
    Role,
)
from wartable.envs.invasion.vocabulary import MAX_TARGETS, TARGETED, Do, Kind, Word, Zone

from . import weights as w
from .card_values import burn_worth, card_worth, development_worth, entering_worth, placed_worth
from .fighting import attack_worth, fighting_power_worth, harm

HOPELESS = -1000.0


@kernel
def power_change(state: Record, content: Record, card: Record, amount: int) -> float:
    """Until the turn ends, power counts in combat and just before it is collected."""
    amount = max(amount, -card.power)
    zone = zone_of(card)
    if card.seat == state.active and state.phase == Phase.BEGINNING and zone != Zone.BATTLEFIELD:
        return w.BUILDING_RESOURCE * amount
    return fighting_power_worth(state, content, card, amount) + amount / 100


@kernel
def absence(state: Record, content: Record, card: Record) -> float:
    """What it costs its controller that a unit takes no part in this combat."""
    if card.role != Role.NONE:
        return -fighting_power_worth(state, content, card, -card.power)
    about_to_attack = card.seat == state.active and zone_of(card) == Zone.BATTLEFIELD
    if state.combat == Combat.ZONE and about_to_attack and not (card.corrupted or card.barred):
        return w.COMBAT_POINT * card.power
    if (
        state.combat == Combat.ATTACKERS
        and card.home == state.attacked
        and not (card.corrupted or card.barred)
    ):
        return w.COMBAT_POINT * (card.power + remaining_hp(card)) / 2
    return 0.0


@kernel
def move_worth(state: Record, content: Record, thing: int, zone: int) -> float:
    card = state.cards[thing]
    if card.kind == Kind.DEVELOPMENT:
        left = remaining_hp(state.cards[card.home])
        return (
            development_worth(state, content, zone)
            - w.DEVELOPMENT
            - harm(state, content, card.home, left == 1)
        )
    gain = placed_worth(state, content, card.title, zone, False)
    gain -= placed_worth(state, content, card.title, card.home, True)
    return gain - absence(state, content, card) * (card.role != Role.NONE)


@kernel
def change_worth(state: Record, content: Record, do: int, thing: int, amount: int) -> float:
    """What an effect on a card or zone gives its controller."""
    card = state.cards[thing]
    if do == Do.DAMAGE or do == Do.REDIRECT or do == Do.INDIRECT_DAMAGE:
        cancelled = lethal(state, content, thing) - remaining_hp(card)
        points = card.pending + (1 if do == Do.INDIRECT_DAMAGE else amount) - cancelled
        return harm(state, content, thing, card.pending - cancelled) - harm(state, content, thing, points)
    if do == Do.DESTROY or do == Do.SACRIFICE or do == Do.RETURN or do == Do.REVEAL:
        if card.kind == Kind.DEVELOPMENT:
            return -w.DEVELOPMENT / 2 - harm(state, content, card.home, 1)
        doomed = card.kind == Kind.UNIT and card.assigned >= lethal(state, content, thing)
        lost = card_worth(content, card) * (not doomed) - w.CARD * (do == Do.RETURN)
        return -lost - absence(state, content, card)
    if do == Do.POWER:
        return power_change(state, content, card, amount)
    if do == Do.HP:
        return -card_worth(content, card) if remaining_hp(card) + amount <= 0 else amount / 10
    if do == Do.HEAL:
        return min(amount, card.damage) * (
            w.ZONE_DAMAGE + card.damage / 100 if card.kind == Kind.ZONE else w.UNIT_LIFE
        )
    if do == Do.CORRUPT:
        lasting = w.CORRUPTION * card.power * (1.0 if zone_of(card) == Zone.BATTLEFIELD else 0.3) / 2
        now = absence(state, content, card) * (card.role == Role.NONE)
        return -(lasting + now) * can_corrupt(state, content, thing)
    if do == Do.BAR:
        return -absence(state, content, card) * (card.role == Role.NONE)
    if do == Do.RESTORE:
        return card.corrupted * (w.CORRUPTION + card.power) * (1 + (zone_of(card) == Zone.BATTLEFIELD))
    if do == Do.DEVELOP:
        return (
            amount
            * development_worth(state, content, thing)
            * (state.players[card.seat].deck.length > 4 * amount)
        )
    if do == Do.DIVERT and state.combat == Combat.ATTACKERS:
        return attack_worth(state, content, state.attacked) - attack_worth(state, content, thing)
    return amount / 10


@kernel
def effect_worth(
    state: Record, content: Record, effect: Record, thing: int, view: Context, first: int
) -> float:
    """To the seat of `view`. `first` is the ability's first target."""
    do = effect.do
    if thing >= TITLE_THINGS:
        return w.CARD * (state.players[view.seat].deck.length < 2 * w.SAFE_TURNS)
    if thing >= STACK_THINGS:
        entry = state.stack[thing - STACK_THINGS]
        ability = ability_of(content, entry)
        paid = ability.resources + content.titles[entry.title].cost * (entry.origin == Origin.PLAYED)
        return (w.CARD + paid / 2) * (entry.seat != view.seat) * (do == Do.CANCEL or ability.target_count > 0)
    card = state.cards[thing]
    sign, amount = (
        (1 if card.seat == view.seat else -1),
        amount_of(state, content, effect.amount, view, thing),
    )
    if do == Do.ENTER:
        if view.origin == Origin.DEVELOPED:
            return development_worth(state, content, thing)
        return entering_worth(state, content, view.seat, view.title, thing)
    if do == Do.PICK:
        return 1.0 * (thing == state.attacked or zone_of(card) == Zone.BATTLEFIELD) + (
            thing == state.attacked
        )
    if do == Do.MOVE:
        best = HOPELESS
        for zone in range(ZONE_THINGS, CARD_THINGS):
            if can_move(state, content, thing, zone):
                best = max(best, sign * move_worth(state, content, thing, zone) - w.MOVE_MARGIN)
        return best
    if do == Do.MOVE_DAMAGE:
        origin = first if effect.from_target else view.source
        moved = movable_damage(state, origin, thing)
        healed = w.UNIT_LIFE * moved * (1 if state.cards[origin].seat == view.seat else -1)
        return healed - sign * harm(state, content, thing, moved)
    relief = 0.0
    if do == Do.REDIRECT:
        relief = w.UNIT_LIFE * (thing != view.that)
    return sign * change_worth(state, content, do, thing, amount) + relief


@kernel
def player_worth(state: Record, content: Record, do: int, seat: int, amount: int) -> float:
    """What an effect on a player gives that player."""
    player = state.players[seat]
    building = seat == state.active and state.phase == Phase.CAPITAL
    if do == Do.DRAW:
        return w.CARD * amount if player.deck.length > amount + w.SAFE_TURNS else -w.BURN
    if do == Do.DISCARD:
        return -w.CARD * min(amount, player.hand.length)
    if do == Do.GAIN or do == Do.DISCOUNT_NEXT_UNIT:
        return amount * building * (player.hand.length > 1) * w.BUILDING_RESOURCE
    if do == Do.STEAL:
        in_time = building or (seat != state.active and state.phase == Phase.KINGDOM)
        return min(amount, state.players[1 - seat].resources) * in_time * (w.BUILDING_RESOURCE + w.CARD)
    if do == Do.COMMANDEER:
        return w.CARD * min(amount, state.players[1 - seat].hand.length) / 2
    if do == Do.TRUCE and state.combat == Combat.ASSIGN and not state.truce:
        result = 0.0
        for thing in range(ZONE_THINGS, state.card_count):
            card = state.cards[thing]
            if card.assigned > 0:
                lost = (
                    card_worth(content, card)
                    if card.kind == Kind.UNIT
                    else burn_worth(state, content, card.seat)
                )
                lost = w.UNIT_LIFE * card.assigned + lost * (card.assigned >= lethal(state, content, thing))
                result += lost if card.seat == seat else -lost
        return result
    return -amount * w.UNIT_LIFE * (do == Do.INDIRECT_DAMAGE or do == Do.LOSE or do == Do.DAMAGE_NEXT_UNIT)


@kernel
def untargeted_worth(state: Record, content: Record, effect: Record, view: Context) -> float:
    """To the seat that carries the effect out, which is that of `view`."""
    if effect.do > Do.ENTER:
        return player_worth(
            state, content, effect.do, view.seat, amount_of(state, content, effect.amount, view)
        )
    best, summed = HOPELESS, 0.0
    for thing in span(state, effect.selector, view):
        if selects(state, content, effect.selector, thing, view):
            worth = effect_worth(state, content, effect, thing, view, NOTHING)
            best, summed = max(best, worth), summed + worth
    return summed if not effect.chooses or best == HOPELESS else best


@kernel
def targets_worth(
    state: Record, content: Record, ability: Record, view: Context, first: int, second: int
) -> float:
    result = 0.0
    for index in range(ability.effect_count):
        effect = ability.effects[index]
        thing = second if effect.selector & Word.SECOND_TARGET else first
        if effect.selector & TARGETED and selects(state, content, effect.selector, thing, view):
            result += effect_worth(state, content, effect, thing, view, first)
    return result


@kernel
def first_target_worth(state: Record, content: Record, ability: Record, view: Context, first: int) -> float:
    """With the best second target, if there is to be one."""
    if ability.target_count < MAX_TARGETS:
        return targets_worth(state, content, ability, view, first, NOTHING)
    best, after = HOPELESS, about(view, first)
    for second in span(state, ability.targets[1].selector, after):
        if is_target(state, content, ability.targets[1], second, after):
            best = max(best, targets_worth(state, content, ability, view, first, second))
    return best


@kernel
def ability_worth(state: Record, content: Record, ability: Record, view: Context, budget: int) -> float:
    """With its best targets, less what it sacrifices. Resources are for the caller to count."""
    result, best, good = 0.0, 0.0, 0
    for index in range(ability.effect_count):
        effect = ability.effects[index]
        if not effect.selector & TARGETED:
            seat = actor_of(state, view.seat, effect)
            theirs = context(seat, view.source, view.that, view.x, view.title, view.origin)
            result += untargeted_worth(state, content, effect, theirs) * (1 if seat == view.seat else -1)
    if ability.target_count > 0:
        best = HOPELESS
        for thing in span(state, ability.targets[0].selector, view):
            if can_start_with(state, content, ability, thing, view, budget):
                worth = first_target_worth(state, content, ability, view, thing)
                best, good = max(best, worth), good + (worth > 0)
        best *= min(amount_of(state, content, ability.targets[0].count, view), max(good, 1))
    if ability.sacrifice:
        cheapest = HOPELESS
        for thing in span(state, ability.sacrifice, view):
            if selects(state, content, ability.sacrifice, thing, view):
                cheapest = max(cheapest, change_worth(state, content, Do.SACRIFICE, thing, 0))
        result += cheapest
    return result + best
