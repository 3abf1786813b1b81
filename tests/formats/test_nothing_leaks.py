"""Random fights in which everything about the hidden, and only that, is spelt with "zq"."""

import json
import re
from random import Random

import pytest

from fracas.core.gm_commands import Configure, Damage, EndTurn, Heal, Note, SetCondition
from fracas.core.roster import DefineWeapon, Duplicate, Edit, Join, Remove, Reorder, RollInitiative
from fracas.core.schema import sheet_of
from fracas.formats.export import render
from fracas.formats.export.account import Account
from fracas.formats.export.text import chat
from fracas.games import GAMES
from fracas.session.session import Encounter
from support.logs import attack_or_pass, do, example


def disguised(system, rng):
    """An example with one who is hidden from the start, and one who will be hidden at the end."""
    encounter = example(system)
    first, late = rng.sample(encounter.fight.fighters, 2)
    weapon = sheet_of(encounter.fight.weapon(first.weapons[0])) | {"name": "Zqblade"}
    side = {"side": "Zqside"} if hasattr(first, "side") else {}
    for command in (
        DefineWeapon(figures=weapon),
        Edit(target=first.id, changes={"name": "Zqone", "hidden": True, "weapons": ["Zqblade"], **side}),
        Edit(target=late.id, changes={"name": "Zqlate"}),
        *(Edit(target=each.id, changes={"note": "zqnote"}) for each in encounter.fight.fighters),
    ):
        do(encounter, command, rng)
    return Encounter.new("The lair of Zqone", encounter.fight), late.id


def meddling(fight, rng, number):
    anyone, body = rng.choice(fight.fighters), rng.choice(fight.bodies())
    commands = [
        EndTurn(),
        RollInitiative(),
        Note(text=f"Beware of {body.name.upper()}!"),
        Damage(targets=tuple(each.id for each in rng.sample(fight.fighters, 2)), amount=rng.randint(1, 9)),
        Heal(target=anyone.id, amount=3),
        SetCondition(target=body.id, add="prone", ends="start", of=anyone.id),
        SetCondition(target=body.id, add=f"cursed by {anyone.name}", own=True, attack=-1, defense=-1),
        Reorder(order=tuple(each.id for each in rng.sample(fight.fighters, len(fight.fighters)))),
        Join(combatant={"name": f"Zqnew{number}", "hidden": True}),
    ]
    if anyone.hidden:
        commands += [Edit(target=anyone.id, changes={"name": f"Zqalias{number}"}), Duplicate(target=anyone.id)]
        commands += [Remove(target=anyone.id)] if len(fight.fighters) > 2 else []
    return rng.choice(commands)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("system", GAMES)
def test_nothing_hidden_leaks(system, seed):
    rng, see = Random(seed), ("numbers", "words", "nothing")[seed % 3]
    encounter, late = disguised(system, rng)
    for number in range(70):
        if rng.random() < 0.5:
            attack_or_pass(encounter, rng)
        else:
            do(encounter, meddling(encounter.fight, rng, number), rng)
    do(encounter, Edit(target=late, changes={"hidden": True}), rng)
    if seed % 2:
        do(encounter, Remove(target=late), rng)
    do(encounter, Configure(changes={"players_see": see}), rng)

    assert "zq" in render([encounter], "txt").lower()
    texts = {format: render([encounter], format, players=True) for format in ("md", "txt", "html", "csv", "json")}
    texts["chat"] = chat(Account(encounter, brief=True, players=True))
    for format, text in texts.items():
        assert re.findall(r"(?i).{0,40}(?:zq|hidden|(?<!#)\bc\d+\b).{0,40}", text) == [], format
        if see != "numbers":
            assert re.findall(r"(?i).{0,40}(?:\bhp\b|max_hp|damage.taken).{0,40}", text) == [], format
        if see == "nothing":
            assert re.findall(r"hurt\b|wounded|over time", text) == [], format

    (told,) = json.loads(texts["json"])["encounters"]
    names = {fighter["name"] for fighter in told["fighters"]}
    assert len(told["events"]) > 5
    assert {line["roll"]["who"] for event in told["events"] for line in event["lines"] if "roll" in line} <= names
    assert [event["number"] for event in told["events"]] == list(range(1, len(told["events"]) + 1))
