"""A game that the product has never heard of gets everything, from its rules and one line of registration."""

import pytest

import fracas
from fracas.games import GAMES
from support.library import answering, file_named
from support.snowballs.game import Snowballs


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(GAMES, Snowballs.id, Snowballs())


def test_it_plays_shows_odds_saves_reopens_and_exports(gm, new_gm, dice):
    gm.press("The yard")
    gm.pick("Ben")
    odds = gm.card.attack.proposal.odds.toPlainText().replace("\xa0", " ")
    assert "67% to land · 1.7 damage expected · 17% to drop" in odds  # 4/6, 4/6 × 2.5, and 4/6 × 1/4
    dice += [3, 4]
    gm.key("Return")
    assert "Victory to Ada" in gm.reads()
    with answering(file_named(path := gm.folder / "yard.fracas")):
        gm.key("Ctrl+S")
    gm.window.close()

    later = new_gm()
    later.press("yard")
    assert later.log == ["Ada hits Ben for 4"]
    later.key("Ctrl+Z")
    assert later.who("Ben").hp == 4
    for form in ("md", "txt", "html", "csv", "json"):
        assert "Ada hits Ben for 4" in fracas.export(path, form)


def test_its_fighters_are_edited_in_the_window(gm):
    gm.press("The yard")
    gm.press("Add a combatant")
    gm.fill(Name="Cy", Aim=2, Search_the_weapons="ice")
    gm.key("Return")
    gm.press("Add")
    assert (gm.who("Cy").aim, gm.who("Cy").weapons) == (2, ("Iceball",))


def test_it_is_simulated():
    result = fracas.simulate(GAMES["snowballs"].examples()[0], fights=200, seed=1, workers=1)
    assert sum(result["wins"].values()) == 200
    assert all(result["wins"].values())


def test_it_gets_powers(gm, dice):
    gm.press("The yard")
    gm.key("0")
    gm.type("Slush: 1d4 cold reflex 11 half")
    gm.press("Keep for Ada")
    gm.pick("Ben")
    assert "50%" in gm.card.power.odds.toPlainText()
    dice += [3, 10]
    gm.key("Return")
    assert gm.log[-1] == "Ada uses Slush: Ben fails and takes 3 cold"
    assert (gm.who("Ben").hp, gm.who("Ada").spent) == (1, True)
