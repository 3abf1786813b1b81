import pytest

import fracas
from fracas_ui.cli import main

RATS = """
system = "land-around"
title = "The cellar"
weapon = [{ name = "Bite", damage = "1d4" }]
combatant = [
  { name = "Ñu", side = "Heroes", weapons = ["Axe"], max_hp = 12 },
  { name = "Rat 1", side = "Rats", weapons = ["Bite"], max_hp = 6 },
  { name = "Rat 2", side = "Rats", weapons = ["Bite"], max_hp = 6 },
  { name = "Rat 3", side = "Rats", weapons = ["Bite"], max_hp = 6 },
]
"""


@pytest.fixture
def rats(tmp_path):
    path = tmp_path / "rats.toml"
    path.write_text(RATS, encoding="utf-8")
    return path


def balance(path, *words):
    return main(["balance", str(path), "--seed", "2", "--workers", "1", *map(str, words)])


def test_the_file_that_it_writes_is_won_that_often_when_simulated_afresh(rats, tmp_path, capsys):
    assert balance(rats, "--side", "heroes", "--win", "90%") == 0
    printed, tuned = capsys.readouterr(), tmp_path / "tuned.toml"
    assert printed.err.startswith("Rats: 3 → 2")
    assert fracas.balance(rats, "Heroes", 90, seed=2, output=tuned) == printed.out == tuned.read_text(encoding="utf-8")
    assert printed.out.startswith(f"# {printed.err.splitlines()[0]}\n")
    assert fracas.play(tuned)["who"]["Ñu"] == fracas.play(rats)["who"]["Ñu"]
    assert abs(fracas.simulate(tuned, fights=1500, seed=9)["wins"]["Heroes"] / 1500 - 0.9) <= 0.05


def test_a_goal_out_of_reach_says_how_near_it_came_and_writes_nothing(rats, tmp_path, capsys):
    rats.write_text(RATS.replace('weapons = ["Axe"], ', ""), encoding="utf-8")
    assert balance(rats, "--side", "Heroes", "--win", 60, "--output", tmp_path / "tuned.toml") == 2
    printed = capsys.readouterr()
    assert "The nearest gives <1%" in printed.err
    assert not (printed.out or (tmp_path / "tuned.toml").exists())


def test_a_session_is_tuned_but_never_written_over(rats, tmp_path, capsys):
    session = tmp_path / "night.fracas"
    fracas.play(rats, save=session)
    before = session.read_bytes()
    assert balance(session, "--side", "Rats", "--win", 100, "--output", session) == 2
    assert "the session itself" in capsys.readouterr().err
    assert balance(session, "--side", "Rats", "--win", 100) == 0
    assert 'title = "The cellar"' in capsys.readouterr().out
    assert session.read_bytes() == before
