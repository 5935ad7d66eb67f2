import pytest
from nim import Nim

from wartable.envs import check_game

pytestmark = pytest.mark.filterwarnings("ignore:Observation")


def test_a_game_that_redraws_nothing_must_say_that_it_hides_nothing():
    with pytest.raises(AssertionError, match="pass perfect_information=True"):
        check_game(Nim())
    check_game(Nim(), perfect_information=True)


def test_the_games_own_invariants_are_checked():
    def many_stones(game, states):
        assert (states["stones"] > 5).all(), "too few stones"

    with pytest.raises(AssertionError, match="too few stones"):
        check_game(Nim(), invariants=many_stones, perfect_information=True)
