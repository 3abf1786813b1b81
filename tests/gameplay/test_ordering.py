"""What the GM's gestures on the turn order come to, with no window."""

from functools import reduce

from fracas.gameplay.ordering import reinforcements
from fracas.session.new_fight import after
from support.arenas import land


def test_reinforcements_that_were_hidden_arrive_hidden():
    fight, others = land({"name": "Ana"}), land({"name": "Wolf"}, {"name": "Lurker", "hidden": True})
    joined = reduce(after, reinforcements(fight, others), fight)
    assert {each.name: each.hidden for each in joined.fighters} == {"Ana": False, "Wolf": False, "Lurker": True}
