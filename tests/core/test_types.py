"""The types of shared code catch what they are meant to."""

import os
import subprocess
import sys
from pathlib import Path

MISTAKES = """
from fracas.core.fight import AnyFight

def wrong(fight: AnyFight) -> None:
    fight.fighter(fight.turn).hpp
    fight.fighter(fight.fighters[0].name)
"""


def test_a_misspelt_attribute_and_a_name_for_an_id_fail_mypy(tmp_path):
    (tmp_path / "mistakes.py").write_text(MISTAKES, encoding="utf-8")
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "mistakes.py"]
    engine = {"MYPYPATH": str(Path(__file__).parents[2] / "tracker")}
    found = subprocess.run(command, cwd=tmp_path, env=os.environ | engine, capture_output=True, text=True).stdout
    assert '"Fighter" has no attribute "hpp"' in found
    assert 'incompatible type "str"; expected "Id"' in found
