import re
import runpy

import pytest
from games import ROOT, run_python

GENERATOR = runpy.run_path(str(ROOT / "docs" / "generate.py"))
each_page = pytest.mark.parametrize(
    "page", [ROOT / "README.md", *GENERATOR["PAGES"]], ids=lambda page: page.name
)


@each_page
def test_generated_tables_are_up_to_date(page):
    text = page.read_text(encoding="utf-8")
    assert text == GENERATOR["filled"](text), "run `make docs`"


@each_page
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


@each_page
def test_python_examples_run(page, tmp_path):
    """A page's blocks run in order, as one program, beside the TOML files that it shows by name."""
    text = page.read_text(encoding="utf-8")
    for toml, name in re.findall(r"```toml\n(# (\w+\.toml)\n.*?)```", text, re.DOTALL):
        (tmp_path / name).write_text(toml, encoding="utf-8")
    run_python("-c", "\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL)), cwd=tmp_path)
