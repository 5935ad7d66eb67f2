"""No clause, card or skill goes without a test of its own."""

import re
from pathlib import Path

from wartable.envs import make_game

CLAUSES = 52


def test_every_clause_card_and_skill_begins_the_name_of_a_test():
    sources = "".join(file.read_text(encoding="utf-8") for file in Path(__file__).parent.glob("test_*.py"))
    content = make_game("team_battle").content
    subjects = [*(f"t{number}" for number in range(1, CLAUSES + 1)), *content.cards, *content.skills]
    assert [each for each in subjects if not re.search(rf"def test_(t\d+_)*{each}_", sources)] == []
