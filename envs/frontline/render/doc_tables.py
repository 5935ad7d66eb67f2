"""The tables of the game's docs, made from its code and content."""

from ..content.schema import FrontlineContent, Unit
from ..vocabulary import Army, Kind, Source
from .descriptions import skill_effect

Table = list[list[str]]


def unit_table(content: FrontlineContent, army: Army) -> Table:
    header = ["Slots", "Unit", "Class", "Source", "MP", "Body", "Range", "Dice", "Pen", "Traits"]
    units = [unit for unit in content.units.values() if unit.army == army]
    return [header, *map(_unit_row, units)]


def _unit_row(unit: Unit) -> list[str]:
    source = "skill" if unit.source == Source.SKILL else f"{unit.source.word}, {unit.cost}"
    body = f"{unit.front}/{unit.flank}" if unit.kind == Kind.ARMOUR else str(unit.strength)
    reach = f"{unit.min_range}-{unit.range}" if unit.min_range else str(unit.range)
    weapon = [reach, str(unit.dice), str(unit.penetration)] if unit.dice else ["", "unarmed", ""]
    slots, traits = ", ".join(map(str, unit.slots)), ", ".join(trait.word for trait in unit.traits)
    return [slots, unit.name, unit.kind.word, source, str(unit.movement), body, *weapon, traits]


def skill_table(content: FrontlineContent, army: Army) -> Table:
    rows = [["Slot", "Skill", "Cost", "Delay", "Uses", "Effect"]]
    for skill in content.skills.values():
        if skill.army == army:
            figures = map(str, (skill.cost, skill.delay, skill.uses))
            rows.append(
                [str(skill.slot), skill.name + " †" * skill.aimed, *figures, skill_effect(content, skill)]
            )
    return rows
