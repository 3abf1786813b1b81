"""`fracas play`."""

import json
import subprocess
import sys

import pytest

from fracas.session import file
from fracas_ui.cli import main

FIGHT = """
system = "land-around"
title = "At the ford"
combatant = [{ name = "Ñancu", weapons = ["Axe"] }, { name = "Beto", max_hp = 90 }]
step = [
  { do = "attack", by = "Ñancu", target = "Beto", dice = { attack = [15], damage = [6] } },
  { do = "stand", by = "Beto" },
  { do = "roll", formula = "20d20" },
]
"""


@pytest.fixture
def good(tmp_path):
    path = tmp_path / "good.toml"
    path.write_text(FIGHT, encoding="utf-8")
    return path


@pytest.fixture
def bad(tmp_path):
    path = tmp_path / "bad.toml"
    path.write_text(FIGHT.replace("max_hp", "max_ph"), encoding="utf-8")
    return path


@pytest.fixture
def run(capsys):
    def run(*words):
        return main(["play", *map(str, words)]), *capsys.readouterr()

    return run


def test_it_prints_the_log_with_its_dice_and_refusals(run, good):
    status, out, err = run(good)
    assert (status, err) == (0, "")
    for words in ("Ñancu hits Beto for 6", "[15]", "not Beto's"):
        assert words in out


def test_json_is_one_line_for_each_file(run, good):
    status, out, _ = run(good, "--json", good)
    lines = [json.loads(line) for line in out.splitlines()]
    assert (status, len(lines)) == (0, 2)
    assert [step["outcome"] for step in lines[0]["steps"]] == ["hit", "refused", "done"]
    assert lines[0]["who"]["Beto"]["hp"] == 84


def test_a_bad_file_is_named_and_the_others_still_run(run, good, bad):
    status, out, err = run(bad, good)
    assert status == 2
    assert "bad.toml, combatant 2 (Beto)" in err
    assert "did you mean “max_hp”?" in err
    assert "Ñancu hits Beto" in out


def test_with_json_a_bad_or_missing_file_is_a_line_too(run, good, bad, tmp_path):
    status, out, err = run(bad, tmp_path / "none.toml", tmp_path, good, "--json")
    lines = [json.loads(line) for line in out.splitlines()]
    assert (status, err) == (2, "")
    assert [list(line) for line in lines[:3]] == [["error"]] * 3
    assert "none.toml" in lines[1]["error"]
    assert lines[3]["turn"] == "Ñancu"


def test_a_seed_fixes_the_dice(run, good):
    assert run(good, "--seed", 0) == run(good, "--seed", 0) != run(good, "--seed", 1)


def test_save_writes_a_session_that_can_be_undone(run, good, bad, tmp_path):
    status, _, _ = run(good, bad, good, "--save", tmp_path / "evening.fracas")
    session = file.load(tmp_path / "evening.fracas")
    assert (status, [each.title for each in session.encounters]) == (2, ["At the ford"] * 2)
    history = session.current.history
    assert history.fight.order[1].hp == 84
    history.seek(0)
    assert history.fight.order[1].hp == 90


def test_a_save_that_fails_says_so(run, good):
    status, _, err = run(good, "--save", good / "evening.fracas")
    assert status == 2
    assert "evening.fracas" in err


def test_it_imports_no_qt(good, tmp_path):
    script = (
        "import sys; from fracas_ui.cli import main; status = main(sys.argv[1:]);"
        "sys.exit(status or any(name.startswith(('PySide6', 'pyqtgraph')) for name in sys.modules))"
    )
    words = ["play", good, "--save", tmp_path / "evening.fracas"]
    done = subprocess.run([sys.executable, "-c", script, *words], capture_output=True, encoding="utf-8", check=False)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Ñancu hits Beto" in done.stdout
