"""The party as it last stood, through a session's encounters and into the next session."""

from random import Random

import pytest

from fracas.core.characters import Character
from fracas.core.gm_commands import Damage, EndTurn, Heal, Note, SetCondition
from fracas.core.rest import Rest
from fracas.core.roster import DefineWeapon, Duplicate, Edit, Join, Remove
from fracas.core.schema import sheet_of
from fracas.core.use import Use
from fracas.formats.encounter_file import read
from fracas.gameplay.corrections import corrected
from fracas.games import GAMES
from fracas.narration.audience import Audience
from fracas.session import file, new_fight
from fracas.session.party import bringing, next_session, party_of, stale_copies
from fracas.session.session import Encounter, Push, Seek, Session
from support.commands import EXAMPLES, example, wander
from support.evenings import push_of

SECRET = GAMES["secret-wars"]
ZAP = {"name": "Zap", "uses": 2, "damage": "1"}
ANA = {"name": "Ana", "player": True, "side": "Agents", "max_hp": 20, "max_wounds": 10, "weapons": ["Baton"]}


def prepared(*combatants, **top):
    return Encounter.new("Fight", read({"system": "secret-wars", "combatant": list(combatants), **top}).start)


def do(session, encounter, *commands):
    for command in commands:
        session.apply(push_of(encounter, command))


def bring(session, encounter):
    do(session, encounter, bringing(encounter.fight, party_of(session, encounter.game)))


def health(session):
    return {each.name: each.sheet.get("hp", "full") for each in party_of(session, SECRET)}


def stale(session, encounter):
    return {each.here.name: each.keys for each in stale_copies(encounter.fight, party_of(session, encounter.game))}


@pytest.fixture
def session():
    """Ana is wounded in the first encounter. The second has an old copy of her, and the third has none."""
    session = Session(
        prepared(ANA | {"powers": ["Zap"]}, {"name": "Thug"}, power=[ZAP]),
        prepared({"name": "Ghoul"}, ANA | {"side": "Heroes", "initiative": 4}),
        prepared({"name": "Wolf"}),
    )
    do(session, session.current, Use(by="c1", power="Zap", target="c2"), Damage(target="c1", amount=12))
    return session


def test_what_lasts_follows_and_what_is_fleeting_does_not(session):
    first, _, third = session.encounters
    do(session, first, Damage(target="c1", amount=3, wounds=True), Edit(target="c1", changes={"ac": 14}))
    for keys in ({"add": "prone"}, {"add": "Blessed", "own": True, "rounds": 5}, {"add": "Cursed", "attack": -1}):
        do(session, first, SetCondition(target="c1", **keys))
    bring(session, third)
    ana = third.fight.fighters[-1]
    assert (ana.name, ana.hp, ana.wound_track, ana.ac, ana.player, ana.has_spent) == (
        "Ana",
        8,
        (7, 10),
        14,
        True,
        False,
    )
    assert ([each.name for each in ana.conditions], ana.uses_left(third.fight.power("Zap"))) == (["Cursed"], 1)


def test_a_stale_copy_is_known_and_keeps_its_place_when_it_is_brought_up_to_date(session):
    second = session.encounters[1]
    assert set(stale(session, second)["Ana"]) == {"hp", "powers", "used"}
    bring(session, second)
    (ana, _), seat = second.fight.order, second.fight.seats[0]
    assert (ana.hp, ana.side, seat.initiative, stale(session, second)) == (8, "Heroes", 4, {})


def test_a_renamed_character_is_still_itself_and_another_of_its_old_name_is_not(session):
    first, second, _ = session.encounters
    do(session, first, Edit(target="c1", changes={"name": "Agent A"}), Join(combatant=ANA), Duplicate(target="c1"))
    assert health(session) == {"Agent A": 8, "Ana": "full", "Agent A 1": "full"}
    bring(session, second)
    assert {each.name: each.id for each in second.fight.order}["Agent A"] == "c2"
    assert len(second.fight.order) == 4


def test_the_order_of_play_counts_and_not_the_order_of_the_list(session):
    first, second, third = session.encounters
    bring(session, third)
    do(session, third, EndTurn(), Damage(target="c2", amount=1))
    bring(session, second)
    do(session, second, EndTurn(), Damage(target="c2", amount=1))
    do(session, first, Note(text="An afterthought"))
    assert health(session) == health(file.decode(file.encode(session))) == {"Ana": 6}


def test_a_rest_on_the_way_counts_but_an_edit_of_a_stale_copy_does_not(session):
    _, second, third = session.encounters
    do(session, second, Edit(target="c2", changes={"real_dice": True}))
    assert health(session) == {"Ana": 8}
    bring(session, third)
    do(session, third, Rest(targets=("c2",), long=True))
    assert (health(session), stale(session, third)) == ({"Ana": "full"}, {})


def test_a_stale_copy_that_only_waits_in_reserve_does_not_count(session):
    later = prepared({"name": "Ghoul"}, {"name": "Wolf"}, ANA | {"reserve": True})
    session.encounters.append(later)
    do(session, later, EndTurn())
    assert later.fight.begun
    assert health(session) == {"Ana": 8}


def test_an_undo_or_a_correction_changes_the_party_unless_it_has_fought_since(session):
    first, second, _ = session.encounters
    session.apply(Seek(first.id, 1))
    assert health(session) == {"Ana": "full"}
    session.apply(Seek(first.id, 2))
    bring(session, second)
    do(session, second, EndTurn(), Heal(target="c2", amount=1))
    session.apply(Push(first.id, corrected(first, 1).step))
    assert health(session) == {"Ana": 9}


def test_one_who_fled_is_in_the_party_and_one_who_is_unmarked_or_added_by_mistake_is_not(session):
    first, _, third = session.encounters
    do(session, third, Join(combatant={"name": "Oops", "player": True}), Remove(target="c2"))
    do(
        session,
        first,
        Join(combatant={"name": "Bo", "player": True}),
        Damage(target="c3", amount=1),
        Remove(target="c3"),
    )
    assert health(session) == {"Ana": 8, "Bo": 9}
    do(session, first, Edit(target="c1", changes={"player": False}))
    assert health(session) == {"Bo": 9}


def test_its_weapons_and_powers_come_with_it_and_leave_those_of_its_foes_alone(session):
    first = session.encounters[0]
    do(session, first, DefineWeapon(figures=sheet_of(first.fight.weapon("Baton")) | {"damage": "3d6"}))
    lair = prepared({"name": "Cop", "weapons": ["Baton"], "powers": ["Zap"]}, power=[ZAP | {"damage": "9"}])
    session.encounters.append(lair)
    bring(session, lair)
    cop, ana = lair.fight.order
    assert [lair.fight.weapon(each.weapons[0]).damage for each in (cop, ana)] == ["1d6", "3d6"]
    assert (ana.powers, ana.used, stale(session, lair)) == (("Zap (2)",), ("Zap (2)",), {})


def test_ludo_parties_take_the_seats_of_a_new_game_with_their_ammunition_and_colours():
    parties = [
        {"name": "Ravens", "player": True, "colour": "green", "weapons": ["Longbow"], "ammo": [3], "hp": 9},
        {"name": "Toads", "player": True, "colour": "red", "pieces": [{"space": 7, "conditions": ["prone"]}]},
    ]
    game = Encounter.new("New", new_fight.started(GAMES["ludo"]))
    session = Session(Encounter.new("Old", read({"system": "ludo", "party": parties}).start), game)
    bring(session, game)
    ravens, toads = game.fight.order
    assert (ravens.colour, ravens.ammo, ravens.hp, toads.colour) == ("green", (3,), 9, "red")
    assert (toads.pieces[0].space, toads.pieces[0].conditions) == ("yard", ())


def test_the_next_session_has_the_party_and_what_was_not_played(session):
    this_week = file.encode(session)
    following = file.decode(file.encode(next_session(session)))
    assert file.encode(session) == this_week
    assert [[each.name for each in encounter.fight.order] for encounter in following.encounters] == [
        ["Ana", "Ghoul"],
        ["Wolf"],
    ]
    assert health(following) == health(next_session(following)) == {"Ana": 8}
    assert "hp" in stale(following, following.current)["Ana"]


def test_with_nothing_left_to_play_the_next_session_opens_on_the_party(session):
    del session.encounters[1:]
    fight = next_session(session).current.fight
    assert ([(each.name, each.hp) for each in fight.order], fight.begun) == ([("Ana", 8)], False)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_after_any_play_the_party_arrives_as_it_stood(path, seed):
    played = example(path)
    list(wander(played, seed, 120))
    session = Session(played)
    do(session, played, *(Edit(target=each.id, changes={"player": True}) for each in played.fight.fighters[:2]))
    party = [Character.of(played.fight, each) for each in played.fight.fighters[:2]]
    for target in (
        Encounter.new("New", new_fight.started(played.game)),
        Encounter.new("Again", played.history.prepared),
    ):
        pieces = {body.name for body in target.history.prepared.bodies() if "." in body.id}  # Red 1 cannot join Red
        clash = target.title == "Again" and pieces & {each.name for each in party}
        if len(target.fight.everyone) < target.fight.most - 1 and not clash:
            target.history.push(push_of(target, bringing(target.fight, party), Random(seed)).step)
            assert stale_copies(target.fight, party) == []
            assert {each.name for each in party} <= {each.name for each in target.fight.everyone}


def test_holds_and_stances_stay_behind_and_a_curse_comes_along():
    held = ["grabbed", "restrained", "flat-footed", "defending", "concealed", "stabilized", "loose-grip", "prone"]
    first, second = prepared(ANA | {"conditions": held}), prepared({"name": "Rat"})
    session = Session(first, second)
    do(session, first, SetCondition(target="c1", add="Cursed", own=True), EndTurn())
    bring(session, second)
    assert [each.name for each in second.fight.fighter("c2").conditions] == ["Cursed"]


@pytest.mark.parametrize(("entry", "save"), [("Ref", "reflex"), ("reflex", "REF"), ("fort", "Fortitude")])
def test_a_save_is_found_by_its_short_name_or_its_long_one(entry, save):
    ana = prepared(ANA | {"saves": {entry: 4}}).fight.fighter("c1")
    assert [each.value for each in ana.save_modifiers(save)] == [4]
    assert not ana.save_modifiers("will")


def test_a_copy_sits_with_its_group_before_initiative_is_rolled():
    encounter = prepared({"name": "Rat 1", "side": "Vermin", "group": "Rats"}, ANA)
    do(Session(encounter), encounter, Duplicate(target="c1"))
    assert [seat.id for seat in encounter.fight.seats] == ["c1", "c3", "c2"]


def test_players_see_their_own_health_in_numbers_however_they_came():
    first, second = prepared(ANA), prepared({"name": "Rat"})
    bring(Session(first, second), second)
    audience = Audience.players(second)
    assert (audience.health_of("c1"), audience.health_of("c2")) == ("words", "numbers")
