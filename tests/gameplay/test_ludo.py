"""A Ludo turn with no window: what is offered, what a click means, and what happens by itself."""

from functools import reduce
from random import Random

import pytest

from fracas.core.command import resolve
from fracas.core.gm_commands import Configure, EndTurn
from fracas.core.markers import Mark
from fracas.core.roster import Reorder
from fracas.dice.formula import D6, D20
from fracas.dice.sources import Given, Script
from fracas.gameplay.ludo import ROLL, clicked, follow_up
from fracas.gameplay.ludo_setup import BY_THE_BOOK, QUICK, SEATING, Player, new_game
from fracas.gameplay.next_step import next_step
from fracas.gameplay.offers import END_TURN, AimAt, Do, Open
from fracas.gameplay.pending import PendingAction
from fracas.gameplay.selection import Selection
from fracas.games.ludo.attack import Attack
from fracas.games.ludo.movement import Face, Move, Place, RollMove
from fracas.games.ludo.preview import previews
from fracas.games.ludo.supplies import Supply, usual_supply
from fracas.narration.audience import Audience
from fracas.narration.board_view import gm_board
from fracas.narration.log_text import log_line, summary
from fracas.narration.projection import project
from fracas.session.history import perform
from fracas.session.new_fight import after, sequel
from fracas.session.records import Step
from fracas.session.session import Encounter
from support.arenas import ludo

BOW = {"weapons": ["Longbow"]}


def at(*spaces):
    return {"pieces": [each if isinstance(each, dict) else {"space": each} for each in spaces]}


def rolled(fight, face):
    return resolve(fight, RollMove(), Script({"move": [face]})).fight


def step_in(fight):
    return next_step(Selection.of(fight))


def keys_in(fight):
    return {offer.key: (offer.text, offer.intent) for offer in step_in(fight).others if offer.key}


def play(encounter, command, **dice):
    encounter.history.push(Step((perform(encounter.fight, command, Script(dice, Random(1))),)))
    return encounter.history.log[-1]


def roll_on(fight, *faces):
    """The log of the one step that a roll makes, with all that follows it by itself."""
    encounter = Encounter.new("Race", fight)
    pending = PendingAction.of(encounter, [RollMove()], then=follow_up)
    for face in faces:
        assert pending.advance() is None
        pending.answer(
            Given("move", D6, (face,)) if pending.question.purpose == "move" else Given("save", D20, (face,))
        )
    encounter.history.push(pending.advance())
    return [summary(entry) for entry in encounter.history.log]


REAL = {"real_dice": True}


def test_a_forced_move_and_the_end_of_the_turn_follow_the_roll():
    assert roll_on(ludo(REAL), 3) == ["Red rolls 3 to move", "Red 1 moves to space 3", "Red ends the turn"]


def test_pieces_that_stand_alike_leave_no_choice_and_a_6_keeps_the_turn():
    assert roll_on(ludo(REAL | at()), 6) == ["Red rolls 6 to move", "Red 1 moves to space 0"]


def test_a_choice_waits():
    assert roll_on(ludo(REAL), 6) == ["Red rolls 6 to move"]


def test_a_forced_move_stops_for_a_real_speed_save():
    fight = ludo(REAL | at() | {"spent": {"rolls": [6, 6], "phase": "move"}}, rulings={"sixes_goal": 10})
    assert roll_on(fight, 6, 9)[1:] == ["Red 1 moves to space 0", "Red ends the turn"]


def test_the_app_rolls_the_other_tries_but_not_for_a_real_die():
    never = {"tries": 3, "leave_yard_on": []}
    assert roll_on(ludo(REAL | at(), rulings=never), 2) == ["Red rolls 2, and no piece moves"]
    fight = resolve(ludo(at(), rulings=never), RollMove(), Script({"move": [2]})).fight
    assert follow_up(fight, RollMove()) == RollMove()


def test_enter_rolls_though_an_attack_is_possible_and_the_attack_has_its_key():
    fight = ludo(BOW)
    assert step_in(fight).default == ROLL
    assert keys_in(fight)["A"] == ("Attack Blue 1", AimAt("c1.1", "c2.1"))


def test_a_bonus_attack_a_turn_about_looting_and_a_reaction_are_offered():
    fight = ludo({"weapons": ["Dagger", "Dagger"]})
    fight = resolve(fight, Attack(by="c1.1", target="c2.1"), Script({"attack": [2], "defense": [19]})).fight
    assert (step_in(fight).default, keys_in(fight)["A"][0]) == (ROLL, "Bonus attack on Blue 1")
    assert keys_in(ludo(at(2)))["A"] == ("Turn to face Blue 1", Do(Face(by="c1.1")))
    assert keys_in(ludo({}, BOW | {"hp": 0}, {"name": "Third"}))["L"] == ("Loot Blue 1", AimAt("c1.1", "c2.1"))
    assert keys_in(rolled(ludo(at(2)), 1))["R"] == ("Blue 1 reacts", AimAt("c2.1", "c1.1"))


def test_a_click_moves_a_piece_unless_a_reaction_is_being_aimed():
    selection = Selection.of(rolled(ludo(at(2, 9)), 1))
    assert clicked(selection, "c1.1") == Move(by="c1.1")
    assert clicked(selection, "c2.1") == ("c2.1", "")
    assert clicked(selection.aimed("c2.1"), "c1.1") == ("c2.1", "c1.1")
    assert next_step(selection.aimed("c2.1")).default is None


@pytest.mark.parametrize(
    ("red", "blue", "face", "text"),
    [
        (at(0), at(3), 3, "to 3: captures Blue 1"),
        (at(5), at(8), 3, "to 8: on a star"),
        (at(0, {"space": 3, "conditions": ["stunned"]}), at(), 3, "to 3: makes a block"),
        (at(49), at(), 3, "to home step 2: safe from now on"),
        (at("home-4"), at(), 2, "home"),
        (at("home-4", "home", "home", "home"), at(), 2, "home: finishes the race"),
        (at(0) | {"weapons": ["Axe"], "thrown": [{"slot": 0, "space": 1}]}, at(), 2, "to 2: fetches the Axe"),
        (at(0), at(4) | BOW, 1, "to 1: under fire from Blue 1"),
        (at(0), at(4) | BOW | {"ammo": [0]}, 1, "to 1"),
        (at(0), at(4) | BOW | {"side": "Red"}, 1, "to 1"),
        (at(0), at({"space": 4, "conditions": ["stunned"]}) | BOW, 1, "to 1"),
        (at(0), at(5) | BOW, 4, "to 4"),
        (at(0), at(2), 1, "to 1: under fire from Blue 1"),
    ],
)
def test_a_move_says_what_it_would_do(red, blue, face, text):
    assert [move.text for move in gm_board(rolled(ludo(red, blue), face)).moves] == [text]


def test_the_players_previews_know_nothing_of_a_hidden_party():
    encounter = Encounter.new("Race", rolled(ludo(at(0), at(3, 4) | BOW | {"hidden": True}, {"name": "Third"}), 3))
    assert gm_board(encounter.fight).moves[0].text == "to 3: captures Blue 1, under fire from Blue 2"
    assert [(move.piece, move.text) for move in project(encounter).fight.scene.moves] == [("p1.1", "to 3")]


def test_enter_takes_a_capture_and_shuns_a_trap_in_plain_sight():
    fight = rolled(ludo(at(20, 0), at(3)), 3)
    assert step_in(fight).default.text == "Piece 2 to 3: captures"
    assert step_in(after(fight, Move(by="c1.1"))).default == END_TURN
    pit = {"name": "Pit", "space": 3, "power": {"name": "Spikes", "damage": "1d6"}}
    trapped = after(fight, Mark(marker=pit))
    assert gm_board(trapped).moves[1].text == "to 3: captures Blue 1, springs Pit"
    assert step_in(trapped).default.text == "Piece 1 to 23"
    for harmless in ({"hidden": True}, {"owner": "Red"}):
        assert gm_board(after(fight, Mark(marker=pit | harmless))).moves == gm_board(fight).moves


def test_enter_plays_on_until_the_places_are_settled():
    fight = after(ludo(at("home"), {}, {"name": "Third"}, rulings={"pieces_to_win": 1}), EndTurn())
    assert (step_in(fight).default, step_in(fight).hint[:31]) == (ROLL, "The race is on for second place")
    last = after(fight, Place(target="c2.1", space="home"))
    assert (last.turn, step_in(last).default) == ("c3", ROLL)  # the last to run has the turn, and plays on
    over = step_in(after(fight, Place(target="c3.1", space="home")))
    assert (over.default, over.others[0].intent) == (None, Open("review"))


def test_night_does_not_fall_in_mid_round_when_the_first_party_finishes():
    fight = reduce(after, [EndTurn()] * 3, ludo(at("home-4"), {}, {"name": "Third"}, rulings={"pieces_to_win": 1}))
    assert fight.at_night
    fight = after(after(rolled(fight, 2), Move(by="c1.1")), EndTurn())
    assert (fight.turn, fight.at_night) == ("c2", False)
    assert after(after(fight, EndTurn()), EndTurn()).at_night


def test_a_party_keeps_its_colour_in_the_next_encounter():
    fight = after(ludo({}, {"colour": "blue"}), Reorder(order=("c2", "c1")))
    assert [party.colour for party in sequel(fight, {"c1", "c2"}).order] == ["blue", "red"]


def test_the_night_phase_has_its_own_heading_and_a_choice_of_weapon_is_remembered():
    encounter = Encounter.new("Race", ludo({"weapons": ["Sling", "Longbow"], "ammo": [0, 0]}))
    assert usual_supply(encounter.fight, encounter.fight.fighters[0]) == "Sling"
    assert log_line(play(encounter, Supply(party="c1", weapon="Longbow"))).heading == ""
    assert usual_supply(encounter.fight, encounter.fight.fighters[0]) == "Longbow"
    play(encounter, EndTurn())
    play(encounter, EndTurn())
    assert [log_line(play(encounter, each)).heading for each in (Supply(), Configure(changes={"wind": 1}))] == [
        "Night phase"
    ] * 2
    assert log_line(play(encounter, RollMove(), move=[1])).heading == ""


@pytest.mark.parametrize(
    ("attack", "defense", "line"),
    [
        (4, 1, "The totals tie, but Blue 1's natural 1 decides."),
        (2, 1, "Blue 1's natural 1 decides, whatever the totals."),
        (20, 19, "Red 1's natural 20 decides, whatever the totals."),
        (15, 1, None),
        (10, 7, None),
    ],
)
def test_the_log_says_when_a_natural_overrules_the_totals(attack, defense, line):
    encounter = Encounter.new("Duel", ludo({"weapons": ["Dagger", "Axe"]}, {"armor": 3}, rulings={"stun": "never"}))
    entry = play(encounter, Attack(by="c1.1", target="c2.1"), attack=[attack], defense=[defense])
    assert [each for each in log_line(entry, Audience()).lines if "decides" in str(each)] == ([line] if line else [])


@pytest.mark.parametrize("style", [QUICK, BY_THE_BOOK], ids=lambda style: style.title)
@pytest.mark.parametrize("count", SEATING)
def test_a_new_game_is_raced_to_the_last_place_and_each_preview_comes_true(style, count):
    fight, opening = new_game([Player(colour) for colour in SEATING[count]], style, draw_weapons=True)
    dice = Script({}, Random(count))
    for command in opening:
        fight = resolve(fight, command, dice).fight
    assert all(len(party.weapons) == 2 and party.has_piece_out == style.piece_out for party in fight.fighters)
    assert fight.turn == fight.order[0].id
    while not fight.nobody_left:
        party, standings = fight.fighter(fight.turn), fight.standings()
        if moves := previews(fight):
            move = max(moves, key=lambda each: each.merit)
            result = resolve(fight, Move(by=move.token.id), dice)
            assert (result.event.space, result.targets) == (move.landing, tuple(each.id for each in move.captures))
        else:
            over = party.spent.phase == "done" or fight.finished(party)
            result = resolve(fight, EndTurn() if over else RollMove(), dice)
            assert not result.fight.finished(result.fight.fighter(result.fight.turn))
        fight = result.fight
        assert fight.standings()[: len(standings)] == standings
    assert sorted(party.place for party in fight.fighters) == list(range(1, count + 1))
