import pytest
from games import played
from team_battle.cases import check


@pytest.mark.parametrize("pile", ["spent", "discards", "draw_pile"])
def test_the_soak_notices_a_card_that_changes(pile):
    batch, _ = played("team_battle", 3, 20)
    check(batch.game, batch.states)
    cards = batch.states[pile]["titles"] if pile == "draw_pile" else batch.states[pile]
    cards[2, 0] += 1
    with pytest.raises(AssertionError, match="not conserved"):
        check(batch.game, batch.states)
