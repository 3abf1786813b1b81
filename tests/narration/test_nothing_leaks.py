"""Random fights in which everything about the hidden, and only that, is spelt with "zq"."""

import json
import re
from random import Random

import msgspec
import pytest

from fracas.core.fighter import Combatant
from fracas.core.gm_commands import Configure, Damage, EndTurn, Heal, Note, SetCondition
from fracas.core.roster import DefineWeapon, Duplicate, Edit, Join, Remove, Reorder, RollInitiative
from fracas.core.schema import sheet_of
from fracas.core.turn_commands import Delay, GiveTurn
from fracas.formats.encounter_file import document_of
from fracas.formats.export import render
from fracas.formats.export.accounting import account_of
from fracas.formats.export.text import chat
from fracas.games import GAMES
from fracas.ids import owner
from fracas.narration.projection import project
from fracas.session.session import Encounter
from support.logs import attack_or_pass, do, example, played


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


def values(data):
    """All that a structure holds, without its keys."""
    parts = data.values() if isinstance(data, dict) else data if isinstance(data, list | tuple) else None
    return [data] if parts is None else [value for part in parts for value in values(part)]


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
    commands += [GiveTurn(target=anyone.id), RollInitiative(targets=(anyone.id,))]
    if isinstance(anyone, Combatant):
        reserve = {"name": f"Zqwolf{number}", "side": "Zqpack", "group": "Zqwolves", "reserve": True}
        commands += [Delay(after=anyone.id), Join(combatant=reserve, count=2, hp_dice="2d6")]
        commands += [Join(combatant={"name": f"Guard{number}"}, hp_dice="2d6", roll=True)]
    if fight.reserves:
        waiting = rng.choice(fight.reserves)
        commands += [Note(text=f"Soon, {waiting.name}"), Remove(target=waiting.id), Duplicate(target=waiting.id)]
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
    do(encounter, Configure(changes={"players_see": see, "players_see_own": "same"}), rng)

    assert "zq" in render([encounter], "txt").lower()
    texts = {format: render([encounter], format, players=True) for format in ("md", "txt", "html", "csv", "json")}
    texts |= {f"recap.{each}": render([encounter], each, players=True, recap=True) for each in ("md", "txt", "html")}
    texts["chat"] = chat(account_of(encounter, recap=True, players=True))
    texts["screen"] = json.dumps(values(msgspec.to_builtins(project(encounter))))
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


@pytest.mark.parametrize("system", GAMES)
def test_the_projection_has_no_exact_hp_unless_the_players_see_numbers(system):
    encounter, rng = example(system), Random(1)
    do(encounter, Configure(changes={"players_see": "words", "players_see_own": "same"}), rng)
    for each in encounter.fight.fighters:
        do(encounter, Edit(target=each.id, changes={"max_hp": 7919, "hp": 7907}), rng)
    for _ in range(12):
        attack_or_pass(encounter, rng)
    assert re.findall(r"\b7[89]\d\d\b", str(project(encounter)) + str(account_of(encounter, players=True))) == []
    do(encounter, Configure(changes={"players_see": "numbers"}), rng)
    assert "7919" in str(project(encounter))


def with_lurkers(system, rng, count):
    """An example in which hidden ones who touch nobody sit at random places, and so shift everyone's ids."""
    document = document_of("The same", example(system, 0).fight)
    key = GAMES[system].fighter_key
    seen = [each for each in document[key] if not each.get("hidden")][: 2 if system == "ludo" else None]
    fighters = [{name: value for name, value in each.items() if name not in ("initiative", "acted")} for each in seen]
    free = [each for each in ("red", "green", "yellow", "blue") if all(each != one.get("colour") for one in seen)]
    for number in range(count):
        lurker = {"name": f"Zq{rng.randrange(999)}x{number}", "hidden": True, "max_hp": rng.randint(5, 50)}
        lurker |= {"colour": free[number]} if system == "ludo" else {}
        fighters.insert(rng.randint(0, len(fighters)), lurker)
    figures = {each: document.get(each, []) for each in ("weapon", "power")}
    return played({"system": system, "title": "The same", key: fighters} | figures)


def play_in_sight(encounter, dice, whim):
    """One step by whoever is in sight, after the hidden have had their turns and the GM has fussed over them."""
    while encounter.fight.fighter(encounter.fight.turn).hidden:
        lurker = encounter.fight.turn
        for command in (Damage(target=lurker, amount=1), Heal(target=lurker, amount=1), Note(text="psst", secret=True)):
            if whim.random() < 0.5:
                do(encounter, command, whim)
        do(encounter, EndTurn(), whim)
    fight = encounter.fight
    attacks = [each for each in encounter.game.attacks(fight) if not fight.fighter(owner(each.deed.target)).hidden]
    do(encounter, dice.choice(attacks).deed if attacks else EndTurn(), dice)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("system", GAMES)
def test_fights_that_differ_only_in_what_is_hidden_look_the_same(system, seed):
    whim = Random(seed)
    twins = [(with_lurkers(system, whim, count), Random(seed)) for count in (1, 2)]
    for _ in range(25):
        if any(project(encounter).fight.winner for encounter, _ in twins):
            break
        for encounter, dice in twins:
            play_in_sight(encounter, dice, whim)
            while encounter.fight.fighter(encounter.fight.turn).hidden:
                do(encounter, EndTurn(), whim)
        one, other = (project(encounter) for encounter, _ in twins)
        assert one == other
    for format in ("json", "html"):
        assert render([twins[0][0]], format, players=True) == render([twins[1][0]], format, players=True)
    assert len({render([encounter], "html", players=True, recap=True) for encounter, _ in twins}) == 1
