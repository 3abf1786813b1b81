import pytest

from fracas.core.gm_commands import Damage, EndTurn, SetCondition
from fracas.core.roster import Join, Reorder
from fracas.errors import FracasError
from fracas.formats.play import play_file
from fracas.games import GAMES
from fracas.session.new_fight import after, sequel, started
from fracas.session.session import Encounter


def example(game):
    return play_file(GAMES[game].examples()[0]).encounter.fight


@pytest.mark.parametrize("game", GAMES)
def test_a_sequel_carries_the_chosen_and_can_be_stored(game):
    fight = example(game)
    first, second = fight.order[:2]
    body = second.bodies()[0].id
    for command in (Damage(target=second.id, amount=3), SetCondition(target=body, add="prone", rounds=3), EndTurn()):
        fight = after(fight, command)
    following = sequel(fight, {second.id})
    carried = following.fighter(second.id)
    assert following.find(first.id) is None
    assert (following.round, following.turn, following.setting_up) == (1, second.id, True)
    assert carried.hp == second.max_hp - 3
    assert following.body(body).conditions == ()
    assert len(following.fighters) == max(1, fight.fewest)
    assert Encounter.of(Encounter.new("Next", following).record()).fight == following


def test_a_new_ludo_fight_has_two_parties_and_no_room_for_five():
    assert [each.name for each in started(GAMES["ludo"]).fighters] == ["Red", "Green"]
    with pytest.raises(FracasError, match="room for 4"):
        started(GAMES["ludo"], [Join(combatant={"name": "Band"}, count=5)])


def test_a_side_is_one_side_in_any_letter_case():
    fight = after(example("land-around"), Join(combatant={"name": "Late", "side": "raiders"}))
    assert fight.fighters[-1].side == "Raiders"


@pytest.mark.parametrize("game", GAMES)
def test_a_sequel_renews_the_actions(game):
    fresh = after(example(game), EndTurn())
    attacker = fresh.fighter(fresh.turn)
    fight = after(fresh, next(GAMES[game].attacks(fresh)).command)
    assert fight.fighter(attacker.id).spent != attacker.spent
    fight = after(fight, Reorder(order=tuple(sorted((each.id for each in fight.order), key=attacker.id.__eq__))))
    following = sequel(fight, {each.id for each in fight.fighters})
    assert following.turn != attacker.id  # the start of its turn would renew them anyway
    assert following.fighter(attacker.id).spent == attacker.spent
