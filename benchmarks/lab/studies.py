"""What the lab's four studies share. Each is checked whole when it is planned, before any game is played."""

import math
from collections.abc import Callable, Iterable
from typing import Any, Protocol, TypeVar

from wartable.agents import NamedAgent
from wartable.agents.pretrained import Trained

from ..crew import Crew, hire

FORMAT = 1  # of the lab's JSON and tables
Progress = Callable[[float], None]
"""It is told the share of the work that is done."""

Found_co = TypeVar("Found_co", covariant=True)
Result = TypeVar("Result")


class Study(Protocol[Found_co]):
    def warm_up(self) -> None:
        """Compile all that it will run."""

    def run(self, crew: Crew, progress: Progress) -> Found_co: ...


def conduct(study: Study[Result], workers: int, cluster: str | None, progress: Progress | None) -> Result:
    study.warm_up()
    with hire(workers, cluster) as crew:
        return study.run(crew, progress or (lambda done: None))


def untrained_for(agents: Iterable[NamedAgent]) -> list[str]:
    """A warning for each trained agent, which is about to judge changed content."""
    return [
        f"{named.label} is a trained bot, and misjudges content that it never saw. Check with ismcts:200, "
        "which searches the rules as they are, or train it on the variant with `wartable train --init`."
        for named in agents
        if isinstance(named.agent, Trained)
    ]


def for_json(row: dict[str, Any]) -> dict[str, Any]:
    """JSON has no infinity, so a bound that is not yet known becomes null."""
    return {key: None if value in (math.inf, -math.inf) else value for key, value in row.items()}
