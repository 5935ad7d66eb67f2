"""The tables of the game's docs, made from its code and content."""

from ..content.schema import FrontlineContent, Skill, Unit
from ..vocabulary import Army, Do, Kind, Source

Table = list[list[str]]

EFFECTS = {
    Do.REINFORCE: "brings in: {unit}",
    Do.SMOKE: "smoke{area}",
    Do.HASTEN: "own pieces have {amount} more MP this turn",
    Do.SLOW: "enemy vehicles have {amount} fewer MP this turn",
    Do.BLITZ: "Assaults have no penalty this turn",
    Do.DIG_IN: "own personnel are dug in this turn",
    Do.BLAST: "blast ({dice}, {penetration}){area}",
    Do.HEAL: "own personnel{area} regain {amount} strength",
    Do.REPAIR: "all own damage markers are removed",
    Do.SUPPRESS: "enemy personnel{area} are suppressed",
    Do.READ_ORDERS: "see this turn's enemy orders",
    Do.READ_AIMS: "see enemy aims for {amount} turns, counting this one",
}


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


def skill_effect(content: FrontlineContent, skill: Skill) -> str:
    area = f" within {skill.radius}" if skill.radius else " on the hex" * skill.aimed
    unit = skill.unit and content.units[skill.unit].name
    text = EFFECTS[skill.do].format(**{**dict(skill), "area": area, "unit": unit})
    return text + "; needs a depot when played" * skill.needs_depot
