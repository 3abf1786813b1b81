"""At the table, a hold ends when those who made it have fallen."""

import pytest

from fracas.core.gm_commands import Damage, EndTurn, SetCondition
from fracas.core.roster import Remove
from fracas.dice import sources
from fracas.gameplay.autoplay import AutoAction
from fracas.gameplay.pending import PendingAction
from fracas.games.secret_wars.handling import is_held
from fracas.games.secret_wars.manoeuvres import Grapple
from fracas.narration.turn_lines import turn_lines
from fracas.session.session import Encounter
from support.arenas import secret

THUG, OTHER, ZOE, FRIEND = "c1", "c2", "c3", "c4"


@pytest.fixture
def brawl(monkeypatch):
    monkeypatch.setattr(sources.Generator, "face", lambda _, sides: min(sides, 15))
    thug, agent = {"side": "Thugs", "max_hp": 2}, {"side": "Agency", "weapons": ["Pistol"]}
    return Encounter.new("Brawl", secret(thug, thug | {"max_hp": 500}, agent, agent))


def do(encounter, *commands):
    encounter.history.push(PendingAction.of(encounter, commands).advance())
    return is_held(encounter.fight.fighter(ZOE))


@pytest.mark.parametrize("end", [Damage(target=THUG, amount=99), Remove(target=THUG)])
def test_it_ends_in_the_step_in_which_its_holder_goes(brawl, end):
    assert do(brawl, Grapple(by=THUG, target=ZOE))
    assert not do(brawl, end)
    assert len(brawl.history.entries_of(1)) == 2


def test_it_outlasts_the_fall_of_another(brawl):
    assert do(brawl, Grapple(by=THUG, target=ZOE), Damage(target=OTHER, amount=999))


def test_it_lasts_until_all_of_its_holders_have_fallen(brawl):
    do(brawl, Grapple(by=THUG, target=ZOE), EndTurn(), Grapple(by=OTHER, target=ZOE))
    assert do(brawl, Damage(target=OTHER, amount=999))
    assert not do(brawl, Damage(target=THUG, amount=99))


def test_one_that_the_gm_put_on_is_the_gms_to_end(brawl):
    do(brawl, Grapple(by=THUG, target=ZOE), SetCondition(target=ZOE, remove="grabbed"))
    assert do(brawl, SetCondition(target=ZOE, add="grabbed"), Damage(target=THUG, amount=99))


def test_it_ends_when_the_app_fells_the_holder(brawl):
    assert do(brawl, Grapple(by=THUG, target=ZOE), EndTurn(), EndTurn(), EndTurn())
    brawl.history.push(AutoAction.playing(brawl).advance())
    fight = brawl.fight
    assert (fight.fighter(THUG).out, is_held(fight.fighter(ZOE)), fight.round) == (True, False, 2)
    assert [line.name for line in turn_lines(brawl.history.log)] == ["N1", "N4"]  # its end does not split the turn


def test_the_victory_has_the_last_word(brawl):
    do(brawl, Grapple(by=THUG, target=ZOE), Damage(target=OTHER, amount=999), EndTurn(), EndTurn())
    brawl.history.push(AutoAction.playing(brawl).advance())
    assert not is_held(brawl.fight.fighter(ZOE))
    assert turn_lines(brawl.history.log)[-1].text.endswith("victory to Agency")
