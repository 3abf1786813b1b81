"""What a view remembers, to save work, never outlasts the fight that it was true of."""

from fracas.core.gm_commands import Configure
from fracas.core.roster import Join
from fracas.gameplay.power_line import health_command

ARCHERS = """
system = "ludo"
party = [{ name = "Ann" }, { name = "Bo", weapons = ["Longbow"], pieces = [{ space = 20 }] }]
"""
ON_A_MAP = """
system = "land-around"
map = { width = 9, height = 1 }
power = [{ name = "Jaws", damage = "3" }]
marker = [{ name = "Rope & pit", at = [2, 0], power = "Jaws" }]
combatant = [
  { name = "Mira", side = "Us", at = [0, 0], weapons = ["Axe"], initiative = 9 },
  { name = "Ogre", side = "Them", at = [5, 0], temp_hp = 5, initiative = 1 },
]
"""


def test_the_sheet_s_token_gains_a_letter_when_a_namesake_comes(gm):
    gm.start(ON_A_MAP)
    gm.sheet("Mira")
    gm.controller.submit(Join(combatant={"name": "Max", "initiative": 0}))
    assert gm.space.sheet.token.badge.mark == "Mi"


def test_the_sheet_follows_the_wind(gm):
    gm.start(ARCHERS)
    assert "+2 · 1d6+1" in gm.sheet("Bo")
    gm.controller.submit(Configure(changes={"wind": -2}))
    assert "+0 · 1d6+1" in gm.space.sheet.text.toPlainText()


def test_the_map_and_the_cards_both_show_a_blow_that_temporary_hp_take(gm):
    gm.start(ON_A_MAP)
    ogre = gm.who("Ogre").id
    gm.controller.submit(health_command(gm.fight, "-2", (ogre,)))
    assert gm.space.stage.hits == {ogre: -2}
    assert gm.space.map_tab.panel.map._hits == {(5, 0): -2}


def test_the_button_that_walks_names_a_marker_as_it_was_typed(gm):
    gm.start(ON_A_MAP)
    gm.window.context.selector.pick(gm.who("Ogre").id)
    assert gm.card.attack.roll.text().startswith("Walk as far as Rope && pit")
