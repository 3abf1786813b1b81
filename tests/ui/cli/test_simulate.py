import json
import subprocess
import sys

import pytest

from fracas.session import file
from fracas.session.session import Session
from fracas_ui.cli import main

DUEL = """
system = "land-around"
combatant = [{ name = "Ñu", weapons = ["Axe"], side = "A&B" }, { name = "Beto", weapons = ["Axe"] }]
"""
FELLED = DUEL + 'step = [{ do = "damage", target = "Beto", amount = 10 }]'


def written(folder, text):
    path = folder / "duel.toml"
    path.write_text(text, encoding="utf-8")
    return str(path)


def test_workers_give_the_same_json_and_qt_is_never_imported(tmp_path, capsys):
    words = ["simulate", written(tmp_path, DUEL), "--fights", "60", "--seed", "-3", "--json"]
    command = [sys.executable, "-X", "importtime", "-m", "fracas_ui", *words, "--workers", "2"]
    done = subprocess.run(command, capture_output=True, text=True, check=True, timeout=60)
    assert "fracas.analysis.workers" in done.stderr
    assert "PySide6" not in done.stderr
    assert main([*words, "--workers", "1"]) == 0
    assert capsys.readouterr().out == done.stdout
    report = json.loads(done.stdout)
    assert (list(report), list(report["wins"])) == (["fights", "wins", "undecided"], ["A&B", "Beto"])
    assert sum(report["wins"].values()) + report["undecided"] == report["fights"] == 60


def test_a_file_is_simulated_after_its_steps_and_a_session_where_it_stands(tmp_path, capsys):
    path, session = written(tmp_path, FELLED), str(tmp_path / "night.fracas")
    main(["play", path, "--save", session])
    capsys.readouterr()
    for each in (path, session):
        assert main(["simulate", each, "--fights", "5", "--workers", "1", "--json"]) == 0
        assert json.loads(capsys.readouterr().out) == {"fights": 5, "wins": {"A&B": 5, "Beto": 0}, "undecided": 0}


def test_the_report_gives_shares_margins_rounds_and_hp(tmp_path, capsys):
    assert main(["simulate", written(tmp_path, FELLED), "--fights", "100", "--seed", "4", "--workers", "1"]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[0] == "Fights: 100. Seed: 4."
    assert lines[2:5] == ["A&B 100.0% ± 3.7% 10.0 of 10", "Beto 0.0% ± 3.7% 0.0 of 10", "Undecided 0.0% ± 3.7%"]
    assert lines[5].startswith("Rounds to a win: 0.0")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["duel.toml", "--fights", "0"], "fights: must be from 1"),
        (["duel.toml", "--workers", "0"], "workers: must be from 1"),
        (["missing.toml"], "could not be read"),
        (["empty.fracas"], "no encounter"),
    ],
)
def test_bad_input_names_its_cause(tmp_path, monkeypatch, capsys, words, cause):
    written(tmp_path, DUEL)
    file.save(Session(), tmp_path / "empty.fracas")
    monkeypatch.chdir(tmp_path)
    assert main(["simulate", *words]) == 2
    assert cause in capsys.readouterr().err
