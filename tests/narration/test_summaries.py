import pytest

from fracas.errors import BadInputError
from fracas.narration.log_text import log_line
from support.logs import played

BANDITS = [f"Bandit {number}" for number in range(1, 35)]


def camp(*steps, count=34):
    join = {"do": "join", "combatant": {"name": "Bandit"}, "count": count}
    return played({"system": "land-around", "setting_up": True}, join, *steps)


def last(encounter):
    told = log_line(encounter.history.log[-1])
    return told.summary, told.lines


def dice(targets, real=True):
    return {"do": "dice", "targets": targets, "real": real}


def test_a_few_are_named_and_a_crowd_is_counted():
    assert last(camp(count=4)) == ("Bandit 1, Bandit 2, Bandit 3, Bandit 4 join the fight", ())
    assert last(camp()) == ("34 join the fight", (", ".join(BANDITS),))


@pytest.mark.parametrize(("do", "wording"), [("damage", "3 damage to"), ("heal", "3 healing to")])
def test_damage_and_healing_count_a_crowd(do, wording):
    hurt = {"do": "damage", "targets": BANDITS[:5], "amount": 3}
    assert last(camp(hurt, {"do": do, "targets": BANDITS[:2], "amount": 3})) == (f"{wording} Bandit 1, Bandit 2", ())
    many = camp(hurt, {"do": do, "targets": BANDITS[:5], "amount": 3})
    assert last(many) == (f"{wording} each of 5", (", ".join(BANDITS[:5]),))


@pytest.mark.parametrize(
    ("targets", "said"),
    [
        (["Bandit 2"], "5 healing to Bandit 2: nothing regained"),
        (["Bandit 1"], "5 healing to Bandit 1: 3 regained"),
        (["Bandit 1", "Bandit 2"], "5 healing to Bandit 1, Bandit 2: 3 regained in all"),
    ],
)
def test_healing_says_what_was_really_regained(targets, said):
    hurt = {"do": "damage", "target": "Bandit 1", "amount": 3}
    assert last(camp(hurt, {"do": "heal", "targets": targets, "amount": 5}))[0] == said


@pytest.mark.parametrize(
    ("steps", "summary", "real"),
    [
        ([dice(BANDITS)], "Everyone rolls real dice", 34),
        ([dice(BANDITS[:1])], "Bandit 1 rolls real dice", 1),
        ([dice(BANDITS[:2])], "Bandit 1, Bandit 2 roll real dice", 2),
        ([dice(BANDITS[:9])], "9 roll real dice", 9),
        ([dice(BANDITS[:9]), dice(BANDITS[9:])], "Everyone rolls real dice", 34),
        ([dice(BANDITS), dice(BANDITS[:1], False)], "The app rolls for Bandit 1", 33),
        ([dice(BANDITS), dice(BANDITS, False)], "The app rolls for everyone", 0),
    ],
)
def test_choosing_the_dice_is_one_private_entry_of_the_set_up(steps, summary, real):
    encounter = camp(*steps)
    assert (last(encounter)[0], len(encounter.history.log)) == (summary, 1 + len(steps))
    assert sum(each.real_dice for each in encounter.fight.fighters) == real
    assert encounter.fight.setting_up
    assert encounter.history.log[-1].record.private


def test_choosing_the_dice_of_nobody_is_bad_input():
    with pytest.raises(BadInputError, match="name at least one"):
        camp(dice([]))
