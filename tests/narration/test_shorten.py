import pytest

from fracas.narration.shorten import kind_letters, mark


@pytest.mark.parametrize(
    ("names", "marks"),
    [
        (["Rat 1", "Rat 2", "Captain Orsk"], ["1", "2", "O"]),
        (["Salt raider 1", "Slinger 1", "Mira"], ["R1", "S1", "M"]),
        (["Guard 1", "Ghoul 1"], ["U1", "G1"]),
    ],
)
def test_two_kinds_never_share_a_token(names, marks):
    assert [mark(name, kind_letters(names)) for name in names] == marks


def test_a_kind_whose_letter_is_taken_has_that_of_another_of_its_words():
    assert kind_letters(["Ghoul 1", "Temple guard 1"]) == {"Ghoul": "G", "Temple guard": "T"}
