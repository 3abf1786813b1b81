import pytest
from msgspec.structs import replace

from fracas.core.events import DamageSum
from fracas.dice.sources import Rolled
from fracas.event import event_types
from fracas.formats.export.accounting import account_of
from fracas.narration.health import health_text
from fracas.narration.log_text import log_line
from fracas.narration.projection import RECENT, project
from fracas.narration.sentences import say
from support.logs import END, alley, hit, played


def for_players(encounter):
    return account_of(encounter, players=True).lines


def summaries(encounter):
    return [told.summary for told in for_players(encounter)]


def note(text):
    return {"do": "note", "text": text}


def edit(target, **changes):
    return {"do": "edit", "target": target, "changes": changes}


def test_the_gm_is_told_everything():
    told = log_line(alley(hit("Ann", "Bob", 5)).history.log[0])
    assert (told.round, told.turn, told.summary, told.outcome) == (1, "Ann", "Ann hits Bob for 5 (Cudgel)", "hit")
    assert [roll.faces for roll in told.rolls] == [(12,), (5,)]
    assert told.hp == ("Bob: 20 → 15 HP",)


def test_an_override_and_an_amendment_are_marked():
    entry = alley(hit("Bob", "Ann", 5, force=True)).history.log[0]
    told = log_line(replace(entry, record=replace(entry.record, amended=True)))
    assert told.summary == "Bob hits Ann for 5 (Cudgel) [overridden] [amended]"
    assert told.lines[0] == "Overridden: It is Ann's turn, not Bob's."


@pytest.mark.parametrize(
    ("see", "summary", "hp"),
    [
        ("numbers", "Ann loses 6 HP", ("Ann: 20 → 14 HP",)),
        ("words", "Ann takes damage", ("Ann: unhurt → hurt",)),
        ("nothing", "Ann takes damage", ()),
    ],
)
def test_a_hidden_attack_is_only_what_befell_its_target(see, summary, hp):
    told = for_players(alley(END, END, hit("Lord Vex", "Ann", 6), END, players_see=see))[-2]
    assert (told.summary, told.hp) == (summary, hp)
    assert (told.turn, told.actor, told.weapon, told.lines, told.outcome) == ("Bob", "", "", (), "done")


def test_an_attack_on_a_hidden_one_is_left_out():
    assert summaries(alley(hit("Ann", "Lord Vex", 6))) == []


def test_an_override_that_names_a_hidden_one_leaves_no_mark():
    told = for_players(alley(END, END, hit("Ann", "Bob", 1, force=True)))[-1]
    assert (told.summary, told.overridden) == ("Ann hits Bob for 1 (Cudgel)", ())


@pytest.mark.parametrize("text", ["LORD  VEX waits", "vex's dagger", "Two Vexes?", "The zqcult stirs", "影Lord Vexが"])
def test_a_note_that_mentions_a_hidden_one_is_left_out(text):
    assert summaries(alley(note(text), note("A convex mirror falls"))) == ["Note: A convex mirror falls"]


def test_one_of_a_series_is_hidden_without_hiding_the_others():
    bandits = [{"name": "Bandit 1", "hidden": True}, {"name": "Bandit 10"}, {"name": "Bandit 1 Slayer"}]
    texts = ["Bandit 1 lurks", "Bandit 10 yawns", "The bandits shout", "Bandit 1 Slayer waits"]
    encounter = played({"system": "land-around", "combatant": bandits}, *map(note, texts))
    assert summaries(encounter) == [f"Note: {text}" for text in texts[1:]]


def test_a_revealed_one_is_told_from_then_on():
    encounter = alley(
        END, END, hit("Lord Vex", "Ann", 1), edit("Lord Vex", hidden=False), hit("Lord Vex", "Ann", 2, 17)
    )
    assert summaries(encounter)[1:] == ["Ann takes damage", "Bob ends the turn", "Lord Vex hits Ann for 2 (Zqfang)"]


def test_one_hidden_later_and_then_removed_was_never_there():
    encounter = alley(END, hit("Bob", "Ann", 1), edit("Bob", hidden=True), {"do": "remove", "target": "Bob"})
    assert summaries(encounter) == ["Ann takes damage"]  # and her turn seems to be going on


def test_a_name_borne_only_in_hiding_stays_secret():
    encounter = alley(edit("Lord Vex", name="Stranger"), edit("Stranger", hidden=False), note("It is Lord Vex"))
    assert summaries(encounter) == []


def test_initiative_and_the_order_skip_the_hidden():
    rolled, reordered = for_players(
        alley(
            {"do": "initiative", "dice": {"initiative": [9, 5, 1]}},
            {"do": "reorder", "order": ["Lord Vex", "Bob", "Ann"]},
        )
    )
    assert [roll.label for roll in rolled.rolls] == ["Ann's initiative", "Bob's initiative"]
    assert reordered.lines == ("Bob, Ann",)


def test_a_hidden_winner_is_not_announced():
    fall = {"do": "damage", "targets": ["Ann", "Bob"], "amount": 20}
    encounter = alley(edit("Lord Vex", side="Thugs"), fall)
    assert "Victory to Thugs." in log_line(encounter.history.log[-1]).lines
    assert for_players(encounter)[-1].lines == ("Ann is defeated.", "Bob is defeated.")


@pytest.mark.parametrize(
    ("hp", "words"),
    [(20, "unhurt"), (19, "hurt"), (11, "hurt"), (10, "wounded"), (5, "badly wounded"), (0, "defeated")],
)
def test_health_in_words(hp, words):
    ann = alley().fight.fighters[0].with_hp(hp)
    assert [health_text(ann, see) for see in ("numbers", "words", "nothing")] == [f"{hp}/20 HP", words, ""]


def test_the_player_screens_audience_reads_only_the_end_of_the_log():
    encounter = alley(*[END] * (RECENT + 9))
    encounter.history.log[:2] = [None] * 2
    assert [each.name for each in project(encounter).fight.fighters] == ["Ann", "Bob"]


def every_kind_of_event():
    parents = {base for kind in event_types() for base in kind.__bases__ if kind is not base}
    return [kind for kind in event_types() if kind is not Rolled and (kind not in parents or kind is DamageSum)]


@pytest.mark.parametrize("kind", every_kind_of_event(), ids=lambda kind: kind.__name__)
def test_every_event_has_words(kind):
    assert say.dispatch(kind) is not say.dispatch(object)
