"""The options of Team Battle, and what follows from them."""

from collections.abc import Sequence, Set
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, field_validator, model_validator

from ..core import Game, Options, Problem, between, one_of, split_commas
from .content.schema import TeamBattleContent
from .state import TEAMS
from .vocabulary import MAX_SEATS

TEAM_MODES = {"2v2": 4, "3v3": 6}
DEFAULT_FREE_FOR_ALL = 4
RANDOM, PICK = "random", "pick"  # in place of a hero's id


class TeamBattleOptions(Options):
    mode: Annotated[str, one_of(*TEAM_MODES, "ffa")] = "2v2"
    players: Annotated[int, between(2, MAX_SEATS)] | None = None
    heroes: Annotated[tuple[str, ...], BeforeValidator(split_commas)] = (RANDOM,)

    @field_validator("heroes", mode="before")
    @classmethod
    def _in_order(cls, heroes: Any) -> Any:
        if isinstance(heroes, Set):
            raise ValueError("must be a list, in the order of the seats; a set has no order")
        return (PICK,) if heroes in ([], ()) else heroes  # With no hero named, every seat picks.

    @model_validator(mode="after")
    def _players_fit_the_mode(self) -> Self:
        if self.players not in (None, self.seats):
            raise Problem(
                ("players",), f'{self.mode} has {self.seats} players; mode "ffa" takes 2 to {MAX_SEATS}'
            )
        return self

    @property
    def seats(self) -> int:
        return TEAM_MODES.get(self.mode, self.players or DEFAULT_FREE_FOR_ALL)

    @property
    def heroes_by_seat(self) -> tuple[str, ...]:
        return self.heroes * self.seats if self.heroes in ((RANDOM,), (PICK,)) else self.heroes


class TeamBattleBase(Game):
    """The part of the game that its views read. `TeamBattle` adds the rules and the views to it."""

    options: TeamBattleOptions
    content: TeamBattleContent

    @property
    def free_for_all(self) -> bool:
        return self.options.mode not in TEAM_MODES

    @property
    def sides(self) -> Sequence[int]:
        """T10: even seats against odd seats. T50: or everyone alone."""
        return [seat if self.free_for_all else seat % TEAMS for seat in range(self.options.seats)]

    @property
    def default_max_turns(self) -> int:
        """T5: the game is a draw after a set number of rounds."""
        return self.content.rules.rounds * self.seats
