from fractions import Fraction
from random import Random

from msgspec.structs import replace

from fracas.analysis.odds import odds
from fracas.core.gm_commands import Damage, EndTurn, Note
from fracas.core.roster import Remove
from fracas.dice.sources import Recorder
from fracas.gameplay.selection import Selection
from fracas.games import game_of
from fracas.session.history import entry_of, perform
from fracas.session.new_fight import after
from support.arenas import land, ludo, secret

ARMED = {"weapons": ["Knife"], "max_hp": 10}


def trio():
    return land(ARMED | {"side": "A"}, ARMED | {"side": "B"}, ARMED | {"side": "B"})


def aim(selection):
    return selection.by, selection.target


def test_whoever_has_the_turn_attacks_the_one_clicked():
    selection = Selection.of(trio())
    assert (aim(selection), selection.ready, selection.fighter.id) == (("c1", ""), False, "c1")
    selection = selection.picked("c3")
    assert (aim(selection), selection.ready, selection.fighter.id) == (("c1", "c3"), True, "c3")
    assert [selection.mark(each) for each in ("c1", "c2", "c3")] == ["attacker", "legal", "target"]


def test_pieces_are_picked_in_either_order_and_released_one_at_a_time():
    fight = ludo()
    red, blue = (fight.order[place].bodies()[0].id for place in (0, 1))
    start = Selection.of(fight)
    both = start.picked(red).picked(blue)
    assert aim(both) == aim(start.picked(blue).picked(red)) == (red, blue)
    assert (aim(both.released()), aim(both.released().released())) == ((red, ""), ("", ""))
    assert aim(start.with_next_target()) == (red, blue)


def test_one_who_reacts_is_released_with_its_target():
    reacting = Selection.of(secret({}, {})).picked("c2").swapped()
    assert (aim(reacting), aim(reacting.released())) == (("c2", "c1"), ("c1", ""))


def test_a_target_that_falls_or_leaves_is_released_but_one_that_is_hurt_is_not():
    fight = trio()
    selection = Selection.of(fight).picked("c2")
    assert selection.following(after(fight, Damage(target="c2", amount=9))).target == "c2"
    assert selection.following(after(fight, Damage(target="c2", amount=10))).target == ""
    gone = selection.following(after(fight, Remove(target="c2")))
    assert (gone.target, gone.focus) == ("", "c1")


def test_a_target_that_was_already_down_stays_selected():
    fight = after(trio(), Damage(target="c2", amount=10))
    assert Selection.of(fight).picked("c2").following(after(fight, Damage(target="c3", amount=1))).target == "c2"


def test_a_new_turn_starts_afresh_and_nothing_is_legal_when_looking_back():
    fight = trio()
    selection = Selection.of(fight).picked("c3")
    assert aim(selection.following(after(fight, EndTurn()))) == ("c2", "")
    past = selection.following(fight, looking_back=True)
    assert (aim(past), past.legal_targets) == (("c1", ""), [])


def test_an_attack_releases_all_and_damage_by_hand_only_the_aim():
    fight = trio()
    selection, attack = Selection.of(fight).picked("c2"), next(game_of(fight).attacks(fight)).deed

    def done(command):
        now = selection.after(entry_of(fight, perform(fight, command, Recorder(Random(1)))))
        return (*aim(now), now.chosen)

    assert done(attack) == ("c1", "", ())
    assert done(Damage(target="c2", amount=1)) == ("c1", "", ("c2",))
    assert done(Note(text="It snarls")) == ("c1", "c2", ("c2",))


def test_a_reaction_is_over_even_if_somebody_else_was_selected_while_it_waited_for_dice():
    fight = trio()
    reaction = game_of(fight).options(fight, "c2", "c1")[0].deed
    entry = entry_of(fight, perform(fight, replace(reaction, force=True), Recorder(Random(1))))
    assert aim(Selection.of(fight).aimed("c2", "c1").focused("c3").after(entry)) == ("c1", "")


def test_a_friend_is_only_selected_until_a_weapon_is_picked():
    fight = land(ARMED | {"side": "A"}, ARMED | {"side": "A"}, ARMED | {"side": "B"})
    selection, knife = Selection.of(fight).picked("c2"), next(game_of(fight).attacks(fight)).deed
    assert (selection.ready, selection.chosen) == (False, ("c2",))
    assert selection.with_option(knife).target == Selection.of(fight).with_option(knife).picked("c2").target == "c2"


def test_several_are_aimed_at_only_with_a_weapon_that_takes_several():
    fight = secret({"weapons": ["Knife", "Shotgun"], "feats": ["longarms"]}, {}, {})
    both = Selection.of(fight).picked("c2").toggled("c3")
    assert (both.ready, [each.id for each in both.fighters]) == (False, ["c2", "c3"])
    knife, shotgun = (
        next(each.deed for each in game_of(fight).attacks(fight) if each.label == name) for name in ("Knife", "Shotgun")
    )
    assert both.with_option(shotgun).deed.aimed_at == ("c2", "c3")
    assert both.with_option(knife).chosen == ("c2",)


def test_stepping_goes_round_the_legal_targets_and_each_has_its_chance():
    fight = trio()
    first = Selection.of(fight).with_next_target()
    second = first.with_next_target()
    assert [each.target for each in (first, second, second.with_next_target())] == ["c2", "c3", "c2"]
    assert Fraction(0) < first.chance("c2") == odds(fight, next(game_of(fight).attacks(fight)).deed)[0].lands
    assert first.chance("c1") is None
