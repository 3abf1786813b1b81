"""The step `auto`, and Play it for me with no window."""

from random import Random

import pytest
from msgspec.structs import replace

from fracas.analysis.tactics import with_tactics
from fracas.core.command import Deed, Refusal
from fracas.core.events import TurnEnded
from fracas.dice.notation import parse
from fracas.dice.roller import Choice, Roll
from fracas.dice.sources import Generator, Given
from fracas.formats.encounter_file import read
from fracas.formats.play import play
from fracas.gameplay.autoplay import NOTHING_TO_PLAY, AutoAction, suggestion, wish_text
from fracas.games import GAMES
from fracas.session.session import Encounter
from support.arenas import land, ludo, secret
from support.cases import line_of
from support.commands import example, wander
from support.ladder import LADDER

EXAMPLES = [path for game in GAMES.values() for path in game.examples()]
SHOOTER = {"weapons": ["Pistol"], "max_hp": 99}
BOLT = {"name": "Bolt", "damage": "9d6", "save": "dex", "dc": 12}


def steps(*steps, **top):
    pair = [{"name": name, "side": name} | SHOOTER for name in "AB"]
    return play(read({"system": "secret-wars", "combatant": pair, "step": list(steps)} | top), 1)


def auto(**dice):
    return {"do": "auto", "dice": dice}


def test_auto_plays_the_turn_with_the_steps_dice_and_ends_it():
    played = steps(auto(attack=[15, 1, 1], damage=[7, 3]))
    report, history = played.report(), played.encounter.history
    assert (report["turn"], report["who"]["B"]["hp"], len(history.log), len(history.steps)) == ("B", 92, 4, 1)
    assert report["steps"][0] == {
        "outcome": "done",
        "summary": "A: attacks B: hit 7, critical miss, critical miss (Pistol)",
        "unused_dice": {"damage": [3]},
    }


def test_auto_takes_up_a_turn_where_it_stands_and_is_one_undo_step():
    attack = {"do": "attack", "by": "A", "target": "B", "dice": {"attack": [15], "damage": [2]}}
    assert len(steps(attack, auto()).encounter.history.log) == 4
    report = steps(attack, auto(attack=[19, 19]), {"do": "undo"}).report()
    assert (report["turn"], report["who"]["B"]["hp"]) == ("A", 97)


def test_striking_auto_strikes_all_of_it_and_amending_gives_it_new_dice():
    hits = auto(attack=[15, 15, 1], damage=[7, 3])
    struck = steps(hits, {"do": "strike", "step": 1})
    assert (struck.encounter.history.log, struck.steps[1]["dropped"]) == ([], [])
    amended = steps(hits, {"do": "amend", "step": 1, "dice": {"damage": [1, 2]}}).report()
    assert (amended["who"]["B"]["hp"], amended["turn"], amended["steps"][1]["outcome"]) == (96, "B", "done")


def test_a_later_auto_is_played_again_with_its_own_dice():
    damage = {"do": "damage", "target": "B", "amount": 5}
    report = steps(damage, auto(attack=[15, 15, 1], damage=[7, 3]), {"do": "strike", "step": 1}).report()
    assert report["who"]["B"]["hp"] == 89


def test_auto_with_nobody_is_refused():
    assert steps(auto(), combatant=[]).steps[0]["outcome"] == "refused"


def finish(encounter, *, play_on=False, rng=None):
    """Play, answering whatever is asked. Gives the step's entries and the questions."""
    action, asked = AutoAction.playing(encounter, play_on=play_on), []
    while (step := action.advance()) is None:
        asked.append(question := action.question)
        if isinstance(question, Choice):
            action.answer(question.options[-1])
        else:
            action.answer(Given(question.purpose, question.dice, Generator(rng).throw(question.dice), real=True))
    assert not isinstance(step, Refusal), step
    encounter.history.push(step)
    return encounter.history.entries_of(encounter.history.cursor - 1), asked


def check_turns(encounter, count, rng):
    """No step is refused or overridden, each turn ends or wins, and every die of one on real dice is asked for."""
    for _ in range(count):
        if encounter.fight.nobody_left:
            return
        real = {each.id for each in encounter.fight.fighters if each.real_dice}
        wish = suggestion(encounter.fight, encounter.history.log)
        assert wish.reason
        if wish.first or not isinstance(wish.command, Deed):
            assert wish_text(encounter.fight, wish)
        if AutoAction.playing(encounter) == NOTHING_TO_PLAY:
            assert encounter.fight.winner()
            return
        entries, asked = finish(encounter, rng=rng)
        ended = [isinstance(each.event, TurnEnded) for each in entries]
        won = [each.after.is_over and not each.before.is_over for each in entries]
        assert [any(each) for each in zip(ended, won, strict=True)] == [False] * (len(entries) - 1) + [True]
        assert not any(each.overridden for each in entries)
        rolls = [roll for each in entries for roll in each.rolls]
        assert [roll.real for roll in rolls] == [roll.who in real for roll in rolls]
        thrown = [sides for roll in rolls if roll.real for sides in parse(roll.dice).sides]
        assert [sides for each in asked if isinstance(each, Roll) for sides in each.dice.sides] == thrown


@pytest.mark.parametrize("name", LADDER)
def test_auto_is_never_refused_always_ends_and_asks_for_real_dice(name):
    fight = LADDER[name].fight("smart", "simple")
    fighters = [replace(each, real_dice=index % 3 == 1) for index, each in enumerate(fight.fighters)]
    check_turns(Encounter.new(name, replace(fight, fighters=tuple(fighters))), 14, Random(name))


@pytest.mark.parametrize("tactics", ["simple", "smart"])
@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_auto_copes_with_whatever_the_gm_has_done(path, tactics):
    encounter = example(path)
    for number, _ in enumerate(wander(encounter, path.stem, 90)):
        if number % 10 == 0 and encounter.fight.fighters:
            check_turns(Encounter.new("Copy", with_tactics(encounter.fight, tactics)), 2, Random(number))


def test_playing_on_stops_at_a_players_turn_and_sums_the_foes_up(monkeypatch):
    monkeypatch.setattr(Generator, "face", lambda self, sides: 14 if sides == 20 else 2)
    foes = [{"name": f"Cultist {number}", "side": "Cult", "weapons": ["Knife"]} for number in (1, 2, 3)]
    encounter = Encounter.new("", secret(*foes, SHOOTER | {"name": "Okafor", "player": True, "ac": 12}))
    finish(encounter, play_on=True)
    assert [step.label for step in encounter.history.steps] == ["Cultists: 3 hits, 6 on Okafor; 6 misses"]
    assert encounter.fight.turn == "c4"
    assert AutoAction.playing(encounter, play_on=True) == Refusal("It is Okafor's turn, and that is a player's.")


def test_playing_on_stops_at_a_victory(monkeypatch):
    monkeypatch.setattr(Generator, "face", lambda self, sides: sides - 1)
    foe = {"side": "Cult", "weapons": ["Axe"]}
    encounter = Encounter.new("", land(foe, foe, foe, {"player": True, "hp": 1}))
    finish(encounter, play_on=True)
    assert (encounter.fight.winner(), encounter.fight.turn, encounter.fight.round) == ("Cult", "c1", 1)
    assert AutoAction.playing(encounter) == AutoAction.playing(encounter, play_on=True) == NOTHING_TO_PLAY


def test_turns_pass_after_a_victory_while_somebody_waits_in_reserve():
    encounter = Encounter.new("", land({"side": "x"}, {"side": "x"}, {"hp": 0}, {"reserve": True}))
    assert encounter.fight.winner() == "x"
    finish(encounter)
    assert encounter.fight.turn == "c2"


@pytest.mark.parametrize(
    ("sheets", "turn"),
    [
        ([{"side": "x"}, {"side": "x"}, {}, {}], "c3"),
        ([{}, {}, {"real_dice": True}, {}], "c3"),
        ([{}, {"player": True, "autoplay": True}, {"real_dice": True}, {"player": True}], "c4"),
        ([{}, {}, {"player": True, "hp": 0}], "c1"),
    ],
)
def test_who_counts_as_a_player(sheets, turn):
    encounter = Encounter.new("", land(*sheets))
    finish(encounter, play_on=True)
    assert encounter.fight.turn == turn


def test_in_ludo_every_other_party_is_a_players_unless_it_plays_itself():
    encounter = Encounter.new("", ludo({"side": "x"}, {"autoplay": True}, {"name": "Green", "side": "x"}))
    finish(encounter, play_on=True)
    assert encounter.fight.turn == "c3"


def test_a_foes_power_waits_for_the_players_save_and_says_what_went_before():
    foes = [SHOOTER | {"side": "x"}, {"side": "x", "powers": ["Bolt"]}]
    encounter = Encounter.new("", secret(*foes, SHOOTER | {"real_dice": True}, power=[BOLT]))
    action = AutoAction.playing(encounter, play_on=True)
    assert action.advance() is None
    assert (action.question.purpose, action.question.who, encounter.history.log) == ("save", "c3", [])
    assert action.so_far.startswith("N1: attacks N3")


@pytest.mark.parametrize(("keys", "asked"), [({}, 0), ({"player": True}, 1), ({"player": True, "autoplay": True}, 0)])
def test_only_a_player_is_asked_to_choose(monkeypatch, keys, asked):
    monkeypatch.setattr(Generator, "face", lambda self, sides: 1 if sides == 20 else 5)
    assert len(finish(Encounter.new("", land({"weapons": ["Mace"]} | keys, {})))[1]) == asked


@pytest.mark.parametrize("tactics", ["simple", "smart"])
def test_a_power_that_costs_nothing_is_used_once_in_a_turn(tactics):
    caster = {"name": "A", "powers": ["Zap"], "tactics": tactics}
    top = {"combatant": [caster, {"name": "B"}], "power": [{"name": "Zap", "cost": "free", "damage": "1"}]}
    zap = {"do": "use", "by": "A", "power": "Zap", "target": "B"}
    assert [steps(*before, auto(), **top).report()["who"]["B"]["hp"] for before in ([], [zap])] == [9, 9]


HOME, ONE_TO_GO = [{"space": "home"}] * 4, [{"space": "home"}] * 3 + [{"space": "home-5"}]


def test_the_apps_move_that_settles_a_race_keeps_the_turn_and_the_last_side_can_finish_too(monkeypatch):
    monkeypatch.setattr(Generator, "face", lambda self, sides: 1)
    encounter = Encounter.new("", ludo({"pieces": ONE_TO_GO}, {"pieces": ONE_TO_GO}))
    finish(encounter)
    assert (encounter.fight.standings(), encounter.fight.turn, encounter.fight.is_over) == (("Red",), "c1", True)
    finish(encounter)
    finish(encounter)
    assert encounter.fight.standings() == ("Red", "Blue")


@pytest.mark.parametrize(("ruled", "winner"), [(True, "Moon"), (False, None)])
def test_teams_that_wait_only_for_the_unconscious_can_win_by_how_far_they_have_come(monkeypatch, ruled, winner):
    monkeypatch.setattr(Generator, "face", lambda self, sides: 1)
    green = {"name": "Green", "side": "Sun", "hp": 0}
    yellow = {"name": "Yellow", "side": "Moon", "hp": 0, "pieces": [{"space": 5}]}
    red, blue = {"side": "Sun", "pieces": ONE_TO_GO}, {"side": "Moon", "pieces": HOME}
    fight = ludo(red, blue, green, yellow, rulings={"furthest_wins": ruled})
    assert fight.winner() is None
    finish(encounter := Encounter.new("", fight))
    assert (encounter.fight.winner(), encounter.fight.ranking()) == (winner, ("Moon", "Sun"))


def test_in_a_file_auto_ends_the_turn_that_settles_a_race():
    parties = [{"name": name, "pieces": ONE_TO_GO} for name in ("Red", "Blue")]
    line = line_of({"system": "ludo", "party": parties, "step": [{"do": "auto", "dice": {"move": [1]}}]})
    assert (line["standings"], line["turn"]) == (["Red"], "Blue")
