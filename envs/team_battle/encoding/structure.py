"""The structured observation: a row for each seat, skill, card and hero."""

from ...core import (
    Array,
    Entities,
    Group,
    ItemField,
    Layout,
    Record,
    Structure,
    flags,
    kernel,
    seat_after,
)
from ..content.packing import skill_in
from ..options import TeamBattleBase
from ..state import NO_HERO, Stage
from ..vocabulary import ATTRIBUTES, CARDS, HERO_ITEMS, MAX_SEATS, SKILL_SLOTS, Attribute
from .action_facts import FACTS, describe
from .observation import OF_EACH_SEAT
from .tactics import SEAT_TACTICS, TACTICS, observe_tactics, write_standing

SEAT = Layout(
    **SEAT_TACTICS.parts,
    hero=ItemField(),
    skills=ItemField(size=SKILL_SLOTS, about=OF_EACH_SEAT),
    declared=flags("the skill is declared", SKILL_SLOTS, OF_EACH_SEAT),
)
DETAILS = Layout(**TACTICS.parts, seats=Group("the observer, then each seat in turn order", MAX_SEATS, SEAT))
SEATS_AT, SEAT_AT, SEAT_SIZE = DETAILS["seats"].start, SEAT.offsets, SEAT.size


@kernel
def observe_details(state: Record, content: Record, observer: int, out: Array) -> None:
    reach = observe_tactics(state, content, observer, out)
    for places in range(state.seats):
        seat, start = seat_after(state, observer, places), SEATS_AT + places * SEAT_SIZE
        hero, declared = state.heroes[seat], state.declared
        if hero.identity != NO_HERO:
            write_standing(state, observer, seat, reach, out[start:])
            out[start + SEAT_AT.hero] = 1 + HERO_ITEMS + hero.identity
            for slot in range(content.heroes[hero.identity].skill_count):
                out[start + SEAT_AT.skills + slot] = 1 + skill_in(content, hero, slot).subject
                is_declared = declared.stage != Stage.NONE and declared.seat == seat and declared.slot == slot
                out[start + SEAT_AT.declared + slot] = is_declared


def _cards(game: TeamBattleBase, seat: int) -> list[str]:
    return [key for key in game.content.cards for _ in Attribute]


SKILLS = range(MAX_SEATS * SKILL_SLOTS)
STRUCTURE = Structure(
    tables={
        "seats": Entities("Each seat with its hero, round the table from the observer"),
        "skills": Entities(
            f"The {SKILL_SLOTS} skill slots of each of those seats",
            fixed={
                **{
                    f"seats={seat}": [row // SKILL_SLOTS == seat for row in SKILLS]
                    for seat in range(MAX_SEATS)
                },
                "slot": [row % SKILL_SLOTS for row in SKILLS],
            },
        ),
        "cards": Entities(
            "Each kind of card, in each attribute",
            of="cards",
            ids=_cards,
            fixed={
                f"attribute={each.word}": [card % ATTRIBUTES == each for card in range(CARDS)]
                for each in Attribute
            },
        ),
        "heroes": Entities("Each hero that may be picked", of="heroes"),
    },
    details=DETAILS,
    observe=observe_details,
    action=FACTS,
    describe=describe,
    unread=(
        *("skills.slot", "heroes.*", "cards.discards", "cards.spent", "cards.own_experience"),
        *("skills.item", "skills.uses", "skills.queued"),
        *("legal.card.*", "legal.with_potion.*", "legal.target.*"),
        *("privileged.draw_pile", "privileged.seats.0.*", "privileged.*.experience"),
    ),
)
