import re
import runpy

import pytest
import typer
from games import ROOT, run_python

from wartable.cli.main import app

GENERATOR = runpy.run_path(str(ROOT / "docs" / "generate.py"))
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *GENERATOR["PAGES"]]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


@each_page
def test_generated_tables_are_up_to_date(page):
    text = page.read_text(encoding="utf-8")
    assert text == GENERATOR["filled"](text), "run `make docs`"


@each_page
def test_links_lead_somewhere(page):
    for file, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / (file or page.name)
        assert target.exists(), file
        if heading:
            titles = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]


@each_page
def test_the_commands_shown_have_those_flags(page):
    commands = typer.main.get_command(app)
    blocks = re.findall(r"```(?:sh|console|text)\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    text = "".join(blocks).replace("\\\n", "")
    for name, rest in re.findall(r"^(?:\w*\$)? *wartable (\w+)(.*)", text, re.MULTILINE):
        command = commands.commands[name]
        known = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}
        assert set(re.findall(r" (--[\w-]+)", rest)) <= known, (name, rest)


@each_page
def test_python_examples_run(page, tmp_path):
    """A page's blocks run in order, as one program, beside the files that it shows by name."""
    text = page.read_text(encoding="utf-8")
    for shown, name in re.findall(r"```\w+\n(# (\w+\.(?:toml|py))\n.*?)```", text, re.DOTALL):
        (tmp_path / name).write_text(shown, encoding="utf-8")
    run_python("-c", "\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL)), cwd=tmp_path)
