"""The public API gives what the commands print. Its names and parameters are a promise: they may only grow."""

import inspect
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import fracas
from fracas.games import GAMES
from fracas.session import file
from fracas.session.session import Session
from fracas_ui.cli import COMMANDS, main
from support.logs import END, alley, hit

GUIDE = (Path(__file__).parents[1] / "docs" / "commands.md").read_text(encoding="utf-8")
DUEL = """
system = "land-around"
combatant = [{ name = "Ñu", weapons = ["Axe"] }, { name = "Bob", weapons = ["Axe"] }]
step = [{ do = "attack", by = "Ñu", target = "Bob", odds = true }, { do = "attack", by = "Ñu", target = "Bob" }]
"""


@pytest.fixture
def duel(tmp_path):
    path = tmp_path / "duel.toml"
    path.write_text(DUEL, encoding="utf-8")
    return path


@pytest.fixture
def session(tmp_path):
    path = tmp_path / "evening.fracas"
    file.save(Session(alley(hit("Ann", "Bob", 5), END, END, hit("Lord Vex", "Ann", 3)), alley(END, title="Roof")), path)
    return path


@pytest.fixture
def printed(capsysbinary):
    def run(*words):
        assert main(list(map(str, words))) == 0
        return capsysbinary.readouterr().out.decode()

    return run


def test_the_names_and_parameters_stand():
    def parameters(function):
        found = inspect.signature(function)
        bare = [each.replace(annotation=each.empty) for each in found.parameters.values()]
        return str(inspect.Signature(bare))

    assert fracas.__all__ == ["FracasError", "balance", "export", "play", "roll", "simulate"]
    assert [parameters(getattr(fracas, name)) for name in fracas.__all__[1:]] == [
        "(file, side, win, *, seed=None, workers=1, output=None)",
        "(session, format='md', *, brief=False, players=False, recap=False, encounter=None)",
        "(file, *, seed=None, save=None)",
        "(text, *, seed=None)",
        "(file, *, fights=1000, seed=None, workers=1, tactics=None)",
    ]


def test_play_gives_the_commands_json(printed, duel):
    for path in (duel, *(path for game in GAMES.values() for path in game.examples())):
        assert fracas.play(str(path), seed=3) == json.loads(printed("play", path, "--json", "--seed", 3))


def test_what_is_played_can_be_saved_and_exported(duel, tmp_path):
    report = fracas.play(duel, save=tmp_path / "duel.fracas")
    assert report["steps"][1]["summary"] in fracas.export(tmp_path / "duel.fracas", "txt")


def test_simulate_gives_the_commands_json(printed, duel, session):
    for path in (duel, session):
        command = printed("simulate", path, "--fights", 30, "--seed", 3, "--workers", 1, "--json")
        assert fracas.simulate(path, fights=30, seed=3) == json.loads(command)
    assert fracas.simulate(duel, fights=30, seed=3, workers=2) == fracas.simulate(duel, fights=30, seed=3)
    assert fracas.simulate(duel, fights=2)["fights"] == 2


@pytest.mark.parametrize("format", ["md", "txt", "html", "csv", "json"])
def test_export_gives_the_commands_text(printed, session, format):
    assert fracas.export(session, format) == printed("export", session, "--format", format)
    sifted = printed("export", session, "--format", format, "--brief", "--players", "--encounter", 1)
    assert fracas.export(session, format, brief=True, players=True, encounter=1) == sifted
    assert fracas.export(session, format, encounter="roof") == fracas.export(session, format, encounter=2)


@pytest.mark.parametrize("text", ["2d6+1", "d20", "4d6kh3-1d4", "7"])
def test_roll_gives_the_commands_json(printed, text):
    assert fracas.roll(text, seed=3) == json.loads(printed("roll", text, "--json", "--seed", 3))


def test_bad_input_raises_the_one_error(duel, session, tmp_path):
    for call, cause in (
        (lambda: fracas.play(tmp_path / "missing.toml"), "missing.toml"),
        (lambda: fracas.play(duel, save=tmp_path / "missing" / "duel.fracas"), "folder"),
        (lambda: fracas.simulate(duel, fights=0), "fights"),
        (lambda: fracas.export(duel), "duel.toml"),
        (lambda: fracas.export(session, "pdf"), "pdf"),
        (lambda: fracas.export(session, encounter=3), "no encounter 3"),
        (lambda: fracas.roll("banana"), "banana"),
    ):
        with pytest.raises(fracas.FracasError, match=cause):
            call()


def python(program, folder):
    done = subprocess.run([sys.executable, "-c", program], cwd=folder, capture_output=True, check=True, text=True)
    return done.stdout


def test_importing_it_loads_no_engine(tmp_path):
    loaded = python("import sys, fracas; print(*sys.modules)", tmp_path).split()
    assert {name for name in loaded if name.startswith(("fracas", "msgspec", "PySide6"))} == {"fracas", "fracas.errors"}


def test_the_guides_example_runs_without_qt(duel):
    (example,) = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)
    said = python(f"{example}\nimport sys; print('PySide6' in sys.modules)", duel.parent).splitlines()
    assert said[-1] == "False"
    assert any(line.startswith("# duel") for line in said)


@pytest.mark.parametrize("command", COMMANDS)
def test_the_guide_has_every_flag(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    flags = set(re.findall(r"--[a-z-]+", capsys.readouterr().out)) - {"--help"}
    section = GUIDE.split(f"## `fracas {command}`")[1].split("\n## ")[0]
    assert flags == set(re.findall(r"--[a-z][a-z-]+", section))


@pytest.mark.parametrize("wrong", [None, "a\0b", b"x", [1], object()], ids=lambda each: type(each).__name__)
def test_an_argument_of_the_wrong_kind_raises_the_one_error(duel, session, wrong):
    calls = [fracas.play, fracas.simulate, fracas.export, fracas.roll, lambda each: fracas.export(session, each)]
    calls += [lambda each, key=key: fracas.simulate(duel, **{key: each}) for key in ("fights", "workers")]
    calls += [lambda each: fracas.balance(duel, each, 50), lambda each: fracas.balance(duel, "Bob", each)]
    if wrong is not None:
        calls.append(lambda each: fracas.play(duel, save=each))
    if isinstance(wrong, list):
        calls += [lambda each: fracas.roll("d6", seed=each), lambda each: fracas.play(duel, seed=each)]
    for call in calls:
        with pytest.raises(fracas.FracasError):
            call(wrong)
