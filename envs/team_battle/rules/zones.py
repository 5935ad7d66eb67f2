"""T6-T8: where heroes stand, and who can reach whom."""

from ...core import Record, kernel
from ..state import NOBODY, Place, Zone


@kernel
def base_of(state: Record, seat: int) -> int:
    return Zone.BASE + state.side[seat]


@kernel
def zone_of(state: Record, seat: int, place: int) -> int:
    return base_of(state, seat) if place == Place.BASE else place


@kernel
def on_battlefield(hero: Record) -> bool:
    return hero.zone < Zone.BASE


@kernel
def place_of(hero: Record) -> int:
    return hero.zone if on_battlefield(hero) else Place.BASE.value


@kernel
def are_enemies(state: Record, seat: int, other: int) -> bool:
    return state.side[seat] != state.side[other]


@kernel
def share_zone(state: Record, seat: int, other: int) -> bool:
    """T7: a hero affects only heroes in its own zone."""
    return other != NOBODY and state.heroes[seat].zone == state.heroes[other].zone


@kernel
def enemies_in(state: Record, seat: int, zone: int) -> int:
    enemies = 0
    for other in range(state.seats):
        enemies += (state.heroes[other].zone == zone) & are_enemies(state, seat, other)
    return enemies


@kernel
def can_move_to(content: Record, hero: Record, place: int) -> bool:
    """T8: any other zone that the hero may enter."""
    return place <= content.battlefields and place != place_of(hero)
