"""Print pip constraints that hold each dependency at its floor in pyproject.toml. `make floors` uses them."""

import itertools
import re
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
extras = [listed for name, listed in project["optional-dependencies"].items() if name != "dev"]
for requirement in itertools.chain(project["dependencies"], *extras):
    floor = re.match(r"([\w.-]+)>=([\w.]+)", requirement)
    assert floor, f"{requirement} needs a floor, as in name>=1.2"
    print("==".join(floor.groups()))
