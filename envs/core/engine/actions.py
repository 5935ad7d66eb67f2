"""What the games' tables for the docs have in common."""

from collections.abc import Mapping


def action_table(runs: Mapping[int, str], count: int) -> list[list[str]]:
    """A row for each run of the `count` actions. `runs` gives each one's meaning by its first index."""
    ends = [*list(runs)[1:], count]
    rows = [
        [str(first) if end == first + 1 else f"{first}-{end - 1}", meaning]
        for (first, meaning), end in zip(runs.items(), ends, strict=True)
    ]
    return [["Index", "Meaning"], *rows]
