"""A power typed as one line is read to its end, or refused with the part that failed."""

import pytest
from msgspec.structs import replace

from fracas.core.gm_commands import Damage, Heal
from fracas.core.powers import Power
from fracas.core.schema import read
from fracas.errors import BadInputError
from fracas.gameplay.power_line import MAX_LINE, health_command, read_power_line
from fracas.gameplay.power_stock import stock
from fracas.games import GAMES
from fracas.narration.power_text import power_text

FIGHT = GAMES["secret-wars"].blank()
FIRE = {"name": "Fire", "damage": "4d6", "damage_type": "fire", "save": "reflex", "dc": 16}
BURNING = {"name": "Burning", "own": True, "ongoing": "1d6", "damage_type": "fire", "rounds": 2}


@pytest.mark.parametrize(
    ("line", "sheet"),
    [
        ("4d6 fire reflex 16 half", FIRE),
        ("4D6 Fire damage, DC 16 Reflex save", FIRE),
        ("reflex dc 16; 4d6 fire", FIRE),
        ("4d6 fire damage, DC 16 reflex save for half", FIRE),
        ("4d6 fire (reflex 16, half damage).", FIRE),
        ("4d6 fire DC16 reflex", FIRE),
        ("4d6 fire, DC 16 basic Reflex, 2/day", FIRE | {"uses": 2}),
        ("4d6 fire, DC 16 Reflex saving throw, 2 per day", FIRE | {"uses": 2}),
        ("Fireball 4d6 fire Reflex save DC 16 for half", FIRE | {"name": "Fireball"}),
        ("Fire bolt 4d6 fire, 10-ft radius, reflex 16", FIRE | {"name": "Fire bolt", "area": "burst", "size": 10}),
        ("Cure heal 1d8", {"name": "Cure", "heal": "1d8"}),
        ("Burning 1d6 fire 2 rounds", {"name": "Burning", "condition": BURNING}),
        ("4d6 fire reflex 16 negates", FIRE | {"on_save": "none"}),
        ("Fireball: 4d6 fire reflex 16, 2 actions, 3 uses", FIRE | {"name": "Fireball", "actions": 2, "uses": 3}),
        ("4d6 fire reflex 16 burning 1d6 fire for 2 rounds", FIRE | {"condition": BURNING}),
        ("4d6 fire reflex 16 20 ft burst range 60", FIRE | {"area": "burst", "size": 20, "range": 60}),
        ("4d6 fire reflex 16 20-foot burst range 60ft", FIRE | {"area": "burst", "size": 20, "range": 60}),
        ("2d6 + 3 glitter", {"name": "Glitter", "damage": "2d6+3", "damage_type": "glitter"}),
        ("heal 1d8+2 bonus action", {"name": "Healing", "heal": "1d8+2", "cost": "bonus"}),
        ("1d8+2 healing", {"name": "Healing", "heal": "1d8+2"}),
        ("temp 5 reaction", {"name": "Ward", "temp": "5", "cost": "reaction"}),
        ("5 temp hp", {"name": "Ward", "temp": "5"}),
        ("will 14", {"name": "Will save", "save": "will", "dc": 14}),
        ("dex 12 prone", {"name": "Prone", "save": "dex", "dc": 12, "condition": "prone"}),
        ("Open the door:", {"name": "Open the door"}),
    ],
)
def test_a_line_is_read(line, sheet):
    assert read_power_line(FIGHT, line) == read(Power, sheet)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("4d6 fire reflex 16 hlaf", "could not read “hlaf”"),
        ("4d6 fire 2d6 cold", "could not read “2d6 cold”"),
        ("4d6 fire reflex", "“reflex” needs its DC"),
        ("4d6 DC 16", "“DC 16” needs its save"),
        ("4d6 fire 2 rounds", "only a condition lasts for rounds"),
        ("4d6 reflex 16 half none", "given twice"),
        ("heal", "“heal” needs dice"),
        ("4d6 9 actions", "actions"),
        ("4d", "4d"),
        ("1" * (MAX_LINE + 1), "at most 400"),
    ],
)
def test_a_line_is_refused_with_the_part_that_failed(line, said):
    with pytest.raises(BadInputError) as error:
        read_power_line(FIGHT, line)
    assert said in str(error.value)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_sample_reads_back_from_its_own_words(game):
    for power in stock(game.blank())["Samples"]:
        read_back = read_power_line(game.blank(), f"{power.name}: {power_text(power)}")
        assert power_text(read_back) == power_text(power)
        assert replace(read_back, sample=True, note=power.note, condition=power.condition) == power


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("−7", Damage(targets=("c1",), amount=7)),
        ("- 2d6 fire", Damage(targets=("c1",), amount="2d6", damage_type="fire")),
        ("-3 wounds", Damage(targets=("c1",), amount=3, wounds=True)),
        ("+1d8", Heal(targets=("c1",), amount="1d8")),
        ("+5 temp", Heal(targets=("c1",), amount=5, temp=True)),
    ],
)
def test_a_signed_line_damages_or_heals_each_party_once(line, command):
    assert health_command(FIGHT, line, ("c1.1", "c1.2")) == command
