import pytest

from fracas.core.gm_commands import Damage, Note
from fracas.errors import BadInputError
from fracas_ui.controller.session_controller import WAITING, Controller
from support.arenas import land


@pytest.fixture
def controller(qapp):
    controller = Controller()
    controller.add_encounter("Duel", land({"weapons": ["Knife"], "real_dice": True}, {}))
    return controller


def test_a_command_with_a_bad_field_changes_nothing(controller):
    with pytest.raises(BadInputError):
        controller.submit(Damage(target="c2", amount=-5))
    assert controller.encounter.history.log == []


def test_undo_cancels_a_waiting_attack_before_it_takes_anything_back(controller):
    controller.submit(Note(text="one"))
    for _ in range(2):
        controller.submit(next(controller.game.attacks(controller.fight)).command)
        assert controller.submit(Note(text="two")) == WAITING
        controller.undo_group.undo()
        assert (controller.pending, len(controller.encounter.history.log)) == (None, 1)
    controller.undo_group.undo()
    assert controller.encounter.history.log == []


def test_undo_works_on_the_current_encounter(controller):
    first = controller.encounter
    controller.submit(Damage(target="c2", amount=1))
    controller.add_encounter("Other", land({}, {}))
    assert not controller.undo_group.canUndo()
    controller.switch(first.id)
    controller.undo_group.undo()
    assert first.history.log == []
