"""The site's settings, for Sphinx: `make site`.

The source folder is the repository's root, so that a link between two files works both on the site and
on a git host. For the same reason the pages hold no Sphinx directives, and the sidebar is listed here.
"""

import inspect

from sphinx.application import Sphinx

from wartable import envs
from wartable.envs import core

SIDEBAR = {
    "Tutorials": [
        "tutorials/training_a_bot",
        "tutorials/balancing_a_hero",
        "tutorials/benchmarking_an_agent",
        "tutorials/adding_a_game",
    ],
    "Guides": [
        "guides/environments",
        "guides/agents",
        "guides/training",
        "guides/arena",
        "guides/balance",
        "guides/playing",
        "guides/results",
    ],
    "Games": ["games/team_battle/index", "games/invasion/index", "games/frontline/index"],
    "Reference": [
        "reference/glossary",
        "reference/api",
        "reference/figures",
        "reference/architecture",
        "reference/game_contract",
    ],
    "Project": ["/CONTRIBUTING", "/CHANGELOG"],
}
SUBPAGES = {
    **{f"docs/{game}": ["rules", "content"] for game in SIDEBAR["Games"]},
    "docs/reference/api": ["api/envs", "api/agents", "api/training", "api/benchmarks", "api/core"],
}

project = "wartable"
copyright = "the wartable authors"
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.viewcode"]

root_doc = "docs/index"
include_patterns = ["docs/**", "CHANGELOG.md", "CONTRIBUTING.md"]
exclude_patterns = [".*", "build"]  # Sphinx would otherwise walk through .venv.

myst_heading_anchors = 3
smartquotes = False  # It would turn the two hyphens of a flag into a dash.

default_role = "code"  # Docstrings put code in single backticks.
autodoc_default_options = {"members": True, "undoc-members": True, "exclude-members": "model_config"}
autodoc_member_order = "bysource"
autodoc_inherit_docstrings = False
autoclass_content = "both"
add_module_names = False
python_use_unqualified_type_names = True
maximum_signature_line_length = 100
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = "wartable"
html_extra_path = ["site/index.html"]
html_copy_source = False


def toctree(pages: list[str], caption: str = "") -> str:
    options = [":hidden:", *([f":caption: {caption}"] if caption else [])]
    return "\n".join(["", "```{toctree}", *options, "", *pages, "```", ""])


def add_navigation(app: Sphinx, page: str, source: list[str]) -> None:
    if page == root_doc:
        source[0] += "".join(toctree(pages, caption) for caption, pages in SIDEBAR.items())
    elif page in SUBPAGES:
        title, _, body = source[0].partition("\n")  # Under the title, or they would belong to a section.
        source[0] = title + toctree(SUBPAGES[page]) + body


def add_core_api(app: Sphinx, page: str, source: list[str]) -> None:
    """Document each name of the core that `wartable.envs` lacks, and each module that the core exports."""
    if page != "docs/reference/api/core":
        return
    shared = sorted({*core.__all__} & {*envs.__all__})
    links = ", ".join(f":py:obj:`~wartable.envs.{name}`" for name in shared)
    source[0] += f"   :exclude-members: +{', '.join(shared)}\n\n   It also exports {links}.\n"
    for name in core.__all__:
        if inspect.ismodule(module := getattr(core, name)):
            source[0] += f"\n{name}\n{'-' * len(name)}\n\n.. automodule:: {module.__name__}\n"


def setup(app: Sphinx) -> None:
    app.connect("source-read", add_core_api)
    app.connect("source-read", add_navigation)
