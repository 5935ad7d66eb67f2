"""No clause or skill goes without a test of its own."""

import re
from pathlib import Path

from wartable.envs import make_game

CLAUSES = 51


def test_every_clause_and_skill_is_in_the_name_of_a_test():
    files = Path(__file__).parent.glob("test_*.py")
    names = " ".join(
        name for file in files for name in re.findall(r"def test(_\w+)", file.read_text("utf-8"))
    )
    subjects = [*(f"f{number}" for number in range(1, CLAUSES + 1)), *make_game("frontline").content.skills]
    assert [each for each in subjects if f"_{each}_" not in names] == []
