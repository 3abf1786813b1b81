import re

from fracas.formats.export.accounting import account_of
from fracas.formats.export.text import chat
from fracas.formats.play import play_file

FIGHT = """
system = "land-around"
title = "@here"
combatant = [{ name = "@everyone" }, { name = "<@123>" }]
step = [{ do = "end-turn" }]
"""


def test_a_name_mentions_nobody(tmp_path):
    (tmp_path / "a.toml").write_text(FIGHT)
    text = chat(account_of(play_file(tmp_path / "a.toml").encounter, brief=True, players=True))
    assert not re.search(r"@\w", text)
    assert "@here" in text.replace("\N{ZERO WIDTH SPACE}", "")
