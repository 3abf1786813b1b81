"""What the table is told of a game in teams: on the player screen, in the turns' lines and in the recap."""

from fracas.dice.sources import Given
from fracas.formats.export.accounting import account_of
from fracas.formats.export.text import CHAT_LENGTH, chat
from fracas.gameplay.amendment import Amendment, Preview, differences
from fracas.gameplay.autoplay import AutoAction
from fracas.gameplay.next_step import next_step
from fracas.gameplay.pending import PendingAction
from fracas.gameplay.selection import Selection
from fracas.gameplay.under_way import waiting_for
from fracas.games.ludo.movement import Move
from fracas.narration.audience import Audience
from fracas.narration.log_text import log_line, summary
from fracas.narration.projection import project
from fracas.narration.recap import recap
from fracas.narration.turn_lines import MOST_ENTRIES, turn_lines
from support.logs import END, played

PIT = {"name": "Pit", "damage": "2d6", "save": "dexterity", "dc": 12}
LAST_STEP = [{"space": "home"}] * 3 + [{"space": "home-5"}]


def game(*steps, ann=None, bo=None, cy=None, **top):
    parties = [
        {"name": "Ann", "side": "Owls", "pieces": [{"space": 0}], "weapons": ["Longbow"]} | (ann or {}),
        {"name": "Bo", "side": "Foxes", "pieces": [{"space": 3}]} | (bo or {}),
        {"name": "Cy", "side": "Owls", "pieces": [{"space": 4, "facing": "back"}], "weapons": ["Whip"]} | (cy or {}),
    ]
    return played({"system": "ludo", "party": parties, **top}, *steps)


def trapped(*steps, **keys):
    trap = {"name": "Bear trap", "space": 2, "power": "Pit", "hidden": True}
    return game(*steps, power=[PIT], marker=[trap], **keys)


def move(by, roll, **dice):
    return {"do": "move", "by": by, "dice": {"move": [roll], **dice}}


def asked(encounter, command, *faces):
    pending = PendingAction.of(encounter, [command])
    for face in faces:
        pending.advance()
        pending.answer(Given(pending.question.purpose, pending.question.dice, (face,), real=True))
    assert pending.advance() is None
    return waiting_for(pending, Audience.of(encounter, players=True))


def test_a_player_is_told_which_save_to_roll_and_why():
    aim = asked(trapped(ann={"real_dice": True}), Move(by="c1.1"), 2)
    assert (aim.cause, aim.asked) == ("Ann 1 springs Bear trap", "Ann: roll 1d20 for your dexterity save")


def test_disadvantage_is_asked_for_in_words():
    encounter = game(ann={"real_dice": True}, bo={"pieces": [{"space": 3, "conditions": ["prone"]}]})
    aim = asked(encounter, encounter.game.options(encounter.fight, "c1.1", "c2.1")[0].deed)
    assert (aim.asked, aim.roll, aim.kept) == ("Roll 2d20 for attack, keep the lower", "2d20 +2", "lower")


def test_a_trap_has_one_name():
    shown = project(trapped(move("Ann 1", 2, damage=[1, 2], save=[5])))
    assert str(shown.story[-1]) == "Ann: moves 2; springs Bear trap; fails and takes 3 damage"


def test_a_move_is_shown_with_its_die_and_a_6_says_to_roll_again():
    moment = project(game({"do": "roll-move", "dice": {"move": [6]}}, {"do": "move", "by": "Ann 1"})).moment
    assert (moment.text, [each.total for each in moment.rolls]) == ("Ann 1 moves to space 6; roll again", [6])


def test_a_roll_that_no_piece_can_use_says_why():
    def told(roll, **parties):
        text = project(game({"do": "roll-move", "dice": {"move": [roll]}}, END, **parties)).moment.text
        return text.removeprefix(f"Ann rolls {roll}, and no piece moves")

    block = {"pieces": [{"space": 3}, {"space": 3}]}
    assert told(4, ann={"pieces": [{"space": 0, "conditions": ["stunned"]}]}) == "; Ann 1 is stunned"
    assert told(4, ann={"pieces": LAST_STEP}) == "; Ann 4 needs exactly 1 to reach home"
    assert told(4, ann={"pieces": [{"space": 0}, {"space": 1}]}, bo=block) == "; Bo's block on space 3 bars the way"
    assert told(4, ann={"pieces": [{"space": "yard"}]}) == ""
    assert told(4, bo=block | {"hidden": True}) == ""


def test_the_speed_save_is_told_with_its_reason_and_its_result():
    def after_two_sixes(*steps, **keys):
        return game(move("Ann 1", 6), move("Ann 1", 6), *steps, rulings={"sixes_goal": 10}, **keys)

    aim = asked(after_two_sixes(ann={"real_dice": True}), Move(by="c1.1"), 6)
    assert (aim.cause, aim.asked) == ("Three 6s: 10 or more to move again", "Ann: roll 1d20 for your Speed save")
    assert project(after_two_sixes(move("Ann 1", 6, save=[10]))).moment.text == "Ann 1 moves to space 18; roll again"
    failed = project(after_two_sixes(move("Ann 1", 6, save=[9])))
    assert failed.moment.text == "Ann 1 moves to space 18; Ann fails the Speed save, and stops"
    assert str(failed.story[-1]) == "Ann: moves 6, then 6, then 6; fails the Speed save, and stops"


def test_the_recap_tells_the_end_of_a_turn_that_takes_two_lines():
    turning = [{"do": "face", "by": "Ann 2"}] * (MOST_ENTRIES - 1)
    steps = *turning, move("Ann 1", 6), move("Ann 1", 6), move("Ann 1", 6, save=[9]), END, move("Bo 2", 6)
    pieces = {"ann": {"pieces": [{"space": 0}, {"space": 30}]}, "bo": {"pieces": [{"space": 6}]}}
    log = game(*steps, rulings={"sixes_goal": 10}, **pieces).history.log
    assert [*map(str, recap(log).lines)] == [
        "Ann: moves 6, captures Bo 1",
        "Ann: moves 6, then 6; fails the Speed save, and stops",
    ]


def test_of_a_turn_that_the_app_played_the_attack_is_shown():
    dice = {"attack": [15], "defense": [3], "damage": [4], "stun": [2], "resist": [15], "move": [1]}
    moment = project(game({"do": "auto", "dice": dice})).moment
    assert (moment.outcome, moment.damage) == ("hit", 5)


def test_a_reaction_and_the_move_after_it_are_each_put_down_to_their_own_party():
    miss = {"do": "attack", "by": "Cy 1", "target": "Bo 1", "reaction": True, "dice": {"attack": [3], "defense": [15]}}
    assert project(game(miss)).story[-1].by == "Cy"
    assert str(project(game(miss, move("Ann 1", 1))).story[-1]) == "Ann: Cy 1 misses Bo 1 (Whip); Ann 1 moves 1"


def test_two_pieces_out_are_told_once():
    assert project(game(move("Ann 2", 6), move("Ann 3", 6))).story[-1].text == "brings a piece out, and another"


def test_the_result_names_the_team_and_the_round_in_which_it_won():
    steps = move("Ann 4", 1), END, move("Bo 1", 1), END, move("Bo 1", 1)
    account = account_of(game(*steps, ann={"pieces": LAST_STEP}, cy={"pieces": [{"space": "home"}] * 4}), recap=True)
    assert (account.end.round, account.result) == (2, "Victory to Owls (Ann and Cy), in round 1.")
    assert [each.text for each in account.recap.turning_points] == ["Ann 4 reaches home: victory to Owls"]


def test_a_correction_says_which_piece_stands_elsewhere():
    was, now = (game(move("Ann 1", roll), END).fight for roll in (1, 2))
    assert list(differences(was, now)) == ["Ann: piece 1 from space 1 to space 2"]


def test_a_roll_amended_to_a_6_tells_of_the_move_that_was_never_made():
    encounter = game(move("Ann 1", 1), END, END, END, END)

    def unfinished(face):
        amendment = Amendment(encounter, 0)
        amendment.set_dice(0, face)
        return Preview.of(encounter, 0, amendment.resolved({}), keep_turns=True, seed=1).unfinished

    assert unfinished("6") == ["Round 1: Ann has not made the extra move that its 6 earned."]
    assert unfinished("2") == []


def test_a_teams_place_reads_well_whatever_its_name():
    encounter = game(move("Ann 4", 1), ann={"pieces": LAST_STEP}, cy={"pieces": [{"space": "home"}] * 4})
    line = log_line(encounter.history.log[-1], Audience.of(encounter, players=True))
    assert "Ann has finished, taking first place for Owls" in " ".join(map(str, line.lines))


def test_moves_that_are_alike_share_a_line_on_the_player_screen():
    choices = project(game({"do": "roll-move", "dice": {"move": [6]}})).aside.choices
    assert [(number, text.split(":")[0]) for number, text in choices] == [
        ("1", "to 6"),
        ("2", "or 3 or 4 out of the yard"),
    ]


def test_the_app_plays_nothing_after_its_winning_blow():
    encounter = game(bo={"hp": 1, "real_dice": True}, ann={"real_dice": True})
    action = AutoAction.playing(encounter)
    while (step := action.advance()) is None:
        question = action.question
        action.answer(Given(question.purpose, question.dice, (15 if question.purpose == "attack" else 2,), real=True))
    encounter.history.push(step)
    assert (encounter.fight.winner(), encounter.fight.turn, len(encounter.history.log)) == ("Owls", "c1", 1)


def test_a_long_game_is_one_message_in_chat():
    dice = {"attack": [15], "defense": [3], "damage": [4], "stun": [2], "resist": [15]}
    hit = {"do": "attack", "by": "Ann 1", "target": "Bo 1", "dice": dice}
    rounds = [move("Ann 1", 1), END, move("Bo 1", 1), END, move("Cy 1", 1), END]
    seats = {"bo": {"colour": "blue"}, "cy": {"colour": "yellow", "pieces": [{"space": 26}]}}
    pray = {"do": "use", "by": "Ann 1", "power": {"name": "A prayer for the long road home", "cost": "free"}}
    games = (game(hit, *[pray, *rounds] * count, **seats) for count in (1, 35))
    short, long = (chat(account_of(each, recap=True, players=True)) for each in games)
    assert "## Round 1" in short
    assert len(long) <= CHAT_LENGTH
    assert "Ann 1 hits Bo 1 for 5" in long
    assert "- **Owls**: attacks 1, damage dealt 5" in long


def test_leaving_a_party_to_the_app_is_logged_in_words():
    steps = ({"do": "edit", "target": "Bo", "changes": {"autoplay": each}} for each in (True, False))
    assert list(map(summary, game(*steps).history.log)) == ["Bo is left to the app", "Bo is taken back from the app"]


def test_after_a_knockout_the_result_has_the_round_of_the_blow_and_the_second_place():
    dice = {"attack": [15], "defense": [3], "damage": [4]}
    encounter = game({"do": "attack", "by": "Ann 1", "target": "Bo 1", "dice": dice}, END, END, bo={"hp": 1})
    account = account_of(encounter, recap=True, players=True)
    assert (account.end.round, account.result) == (2, "Victory to Owls (Ann and Cy), in round 1. Second: Foxes (Bo).")


def test_the_recap_leaves_out_plain_moves_and_the_player_screen_keeps_them():
    encounter = game(move("Ann 1", 1), END, move("Bo 2", 6), move("Bo 1", 1), END, move("Cy 2", 6))
    assert len(project(encounter).story) == 3
    lines = account_of(encounter, recap=True).recap.lines
    assert list(map(str, lines)) == ["Bo: brings a piece out; moves 1, captures Cy 1"]
    assert not account_of(game(move("Ann 1", 1)), recap=True).empty


def test_it_is_the_party_that_finishes_and_not_its_piece():
    encounter = game(move("Ann 4", 1), ann={"pieces": LAST_STEP})
    assert project(encounter).moment.text == "Ann 4 comes home; Ann has finished, and waits for the team"
    [point] = account_of(encounter, recap=True).recap.turning_points
    assert point.text == "Ann 4 reaches home: Ann has finished, and waits for the team"


def test_a_marker_is_not_put_down_to_whoever_has_the_turn():
    encounter = game(move("Ann 1", 6), {"do": "mark", "marker": {"name": "Well", "space": 9}}, move("Ann 1", 1))
    assert [line.name for line in turn_lines(encounter.history.log)] == ["Ann", "", "Ann"]


def test_play_can_go_on_only_while_somebody_has_turns_to_take():
    home, last = {"pieces": [{"space": "home"}] * 4}, {"pieces": LAST_STEP}
    hints = [next_step(Selection(game(move("Ann 4", 1), ann=last, cy=home).fight)).hint]
    hints += [next_step(Selection(game(move("Ann 4", 1), END, move("Bo 4", 1), ann=last, bo=last, cy=home).fight)).hint]
    assert hints == ["Victory to Owls. Play can go on, if you wish.", "Victory to Owls. The game is over."]


def test_a_spell_on_two_says_which_of_them_saved():
    use = {"do": "use", "by": "Bo 1", "power": "Pit", "targets": ["Ann 1", "Cy 1"]}
    encounter = game(END, use | {"dice": {"damage": [4, 4], "save": [17, 5]}}, power=[PIT], bo={"powers": ["Pit"]})
    (line,) = turn_lines(encounter.history.log)
    assert str(line) == "Bo: uses Pit: Ann 1 saves and takes 4 damage, Cy 1 fails and takes 8 damage"
    assert project(encounter).moment.text == f"Bo 1 {line.text}"


def test_every_try_for_a_six_is_told():
    tries = [{"do": "roll-move", "dice": {"move": [face]}} for face in (3, 1, 5)]
    encounter = game(*tries, ann={"pieces": []}, rulings={"tries": 3})
    assert [str(line) for line in turn_lines(encounter.history.log)] == ["Ann: rolls 3, 1, 5, no move"]


def test_the_totals_of_a_race_give_places_and_no_standing_to_mistake_for_one():
    encounter = game(move("Ann 4", 1), ann={"pieces": LAST_STEP}, cy={"pieces": [{"space": "home"}] * 4})
    totals = account_of(encounter, recap=True, players=True).sides().columns
    assert (totals["Side"], totals["Place"], "Standing" in totals) == (["Owls", "Foxes"], ["First", "Second"], False)
    assert "Standing" in account_of(encounter).sides().columns
