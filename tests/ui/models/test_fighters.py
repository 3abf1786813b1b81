import pytest

from fracas.core.gm_commands import Damage
from fracas.games import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_the_views_are_told_which_row_has_changed(gm, game):
    gm.example(game)
    model, told = gm.space.roster.model(), []
    model.dataChanged.connect(lambda first, last: told.extend(range(first.row(), last.row() + 1)))
    gm.window.context.do(Damage(target=gm.fight.order[1].id, amount=1))
    assert told == [1]
