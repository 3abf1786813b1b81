"""A damaged settings file never stops the window."""

import pytest

from fracas import folders
from fracas_ui.platform.settings import ANIMATIONS, TEXT_SIZE, THEME, Preference

KEYS = ("layout/geometry", "layout/columns", "layout/rows", "files/recent", THEME.key, TEXT_SIZE.key, ANIMATIONS.key)


def write(text):
    folders.settings().mkdir(parents=True)
    (folders.settings() / "fracas.ini").write_text(text)


@pytest.mark.parametrize("value", [r"@ByteArray(\x1\xd9\xd0\xcb\0\x3", "a, b", "@Invalid()", "@Size(1 2)", "1.5", '"'])
def test_the_window_opens_with_its_defaults(new_gm, value):
    write("[General]\n" + "".join(f"{key.replace('/', chr(92))}={value}\n" for key in KEYS))
    gm = new_gm()
    gm.example("ludo")
    assert (gm.window.width(), TEXT_SIZE.get(), ANIMATIONS.get()) == (1280, 100, True)


def test_values_are_read_as_the_file_spells_them():
    write("[General]\nflag=false\nnumber=120\nword=dark\none=a\ntwo=a, b\nstate=@ByteArray(\\x1z)\n")
    defaults = {"flag": True, "number": 0, "word": "", "one": [], "two": [], "state": b""}
    found = [Preference(*each).get() for each in defaults.items()]
    assert found == [False, 120, "dark", ["a"], ["a", "b"], b"\x01z"]
