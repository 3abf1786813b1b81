import pytest

from fracas.narration.shorten import brief, call_name, mark, token_letters


@pytest.mark.parametrize(
    ("names", "marks"),
    [
        (["Rat 1", "Rat 2", "Captain Orsk"], ["1", "2", "O"]),
        (["Salt raider 1", "Slinger 1", "Mira"], ["R1", "S1", "M"]),
        (["Guard 1", "Ghoul 1"], ["G1", "H1"]),
        (["The Lady in Red", "Sir Kay and Squire"], ["R", "K"]),
        (["Deep One 1", "Cult Thug 12"], ["D1", "T12"]),
        (["Ines Duarte", "Dr. Wen Li", "Grukk the Toll-keeper", "The Count", "King"], ["I", "W", "G", "C", "K"]),
        (["Agent Voss", "Agent Okafor", "“Élan”", "7", "?"], ["V", "O", "É", "7", ""]),
        (["Marcus Okafor", "Mira", "Milo"], ["MO", "Mr", "Mi"]),
    ],
)
def test_a_token_has_the_letter_that_one_is_called_by_and_no_two_are_alike(names, marks):
    assert [mark(name, token_letters(names)) for name in names] == marks


def test_a_kind_whose_letter_is_taken_has_that_of_another_of_its_words():
    assert token_letters(["Ghoul 1", "Temple guard 1"]) == {"Ghoul": "G", "Temple guard": "T"}


def test_reserves_have_letters_and_change_nobody_else_s():
    letters = token_letters(["Rat 1", "Mira"], ["Ghoul 1", "Milo"])
    assert [mark(name, letters) for name in ("Rat 1", "Mira", "Ghoul 1", "Milo")] == ["1", "M", "G1", "Mi"]


@pytest.mark.parametrize(
    ("name", "most", "short"),
    [
        ("Grukk the Toll-keeper", 21, "Grukk the Toll-keeper"),
        ("Grukk the Toll-keeper", 18, "Grukk the Toll…"),
        ("Grukk the Toll-keeper", 12, "Grukk…"),
        ("Cult Thug Enforcer 12", 16, "Cult Thug… 12"),
        ("Northern Raider Scout B", 18, "Northern Raider… B"),
        ("Dr. Wolfeschlegelstein", 12, "Dr. Wolfesc…"),
        ("Heavy Repeating Rifle, double shot", 26, "Heavy…, double shot"),
        ("Goblin 12", 5, "G… 12"),
    ],
)
def test_a_long_name_is_cut_at_the_end_of_a_word_and_keeps_its_number(name, most, short):
    assert brief(name, most) == short
    assert all(len(brief(name, length)) <= length for length in range(1, 40))


@pytest.mark.parametrize(
    ("name", "friend", "called"),
    [
        ("Marisol Quintero", True, "Marisol"),
        ("Agent Voss", True, "Voss"),
        ("Ancient Red Dragon", False, "Dragon"),
        ("Ben's Bog Goblins 2", True, "Goblins 2"),
        ("The masked man", True, "masked man"),
        ("The masked man", False, "masked man"),
        ("?", True, "?"),
    ],
)
def test_a_name_in_one_word(name, friend, called):
    assert call_name(name, friend=friend) == called


def test_a_foe_with_an_epithet_goes_by_its_name():
    assert [call_name(each, friend=False) for each in ("Grask the Tollkeeper", "Old Bog Hag")] == ["Grask", "Hag"]
