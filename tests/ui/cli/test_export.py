import json
import os
import subprocess
import sys

import pytest

import fracas
from fracas.formats.export import render
from fracas.session import file
from fracas.session.session import Session
from fracas_ui.cli import main
from support.logs import END, alley, hit


@pytest.fixture
def encounters():
    return [alley(hit("Ann", "Bob", 5)), alley(END, title="Ñu at dawn"), alley(title="Twin"), alley(title="twin")]


@pytest.fixture
def session(tmp_path, encounters):
    file.save(Session(*encounters), tmp_path / "evening.fracas")
    return str(tmp_path / "evening.fracas")


def test_everything_goes_to_standard_output_as_markdown(session, encounters, capsys):
    assert main(["export", session]) == 0
    assert capsys.readouterr().out == render(encounters, "md")


def test_the_outputs_suffix_chooses_the_format(session, encounters, tmp_path):
    assert main(["export", session, "--output", str(tmp_path / "log.CSV"), "--brief", "--players"]) == 0
    assert (tmp_path / "log.CSV").read_bytes() == render(encounters, "csv", brief=True, players=True).encode()


def test_a_recap_by_command_and_by_the_api(session, encounters, capsys):
    assert main(["export", session, "--recap", "--players"]) == 0
    wanted = render(encounters, "md", players=True, recap=True)
    assert capsys.readouterr().out == fracas.export(session, players=True, recap=True) == wanted
    assert "**Ann**: hits Bob for 5" in wanted
    assert main(["export", session, "--recap", "--format", "csv"]) == 2
    assert "cannot be csv" in capsys.readouterr().err


@pytest.mark.parametrize("wanted", ["2", "ñu  AT dawn"])
def test_one_encounter_by_number_or_name(session, wanted, capsys):
    assert main(["export", session, "--format", "json", "--encounter", wanted]) == 0
    assert [each["title"] for each in json.loads(capsys.readouterr().out)["encounters"]] == ["Ñu at dawn"]


@pytest.mark.parametrize(
    ("wanted", "message"), [("0", "this session has 4"), ("The ally", "did you mean “The alley”"), ("Twin", "3 or 4")]
)
def test_an_encounter_that_cannot_be_found(session, wanted, message, capsys):
    assert main(["export", session, "--encounter", wanted]) == 2
    assert message in capsys.readouterr().err


def test_bad_places_are_refused_and_the_session_is_whole(session, tmp_path, capsys):
    before = (tmp_path / "evening.fracas").read_bytes()
    assert main(["export", session, "--output", session]) == 2
    assert main(["export", session, "--output", str(tmp_path / "gone" / "log.md")]) == 2
    assert "folder does not exist" in capsys.readouterr().err
    assert (tmp_path / "evening.fracas").read_bytes() == before


def run_without_display(code):
    bare = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and not key.startswith("QT_")}
    return subprocess.run([sys.executable, "-c", code], env=bare, capture_output=True, check=True).stdout


def test_the_text_formats_import_no_qt(session):
    out = run_without_display(
        "import sys; from fracas_ui.cli import main\n"
        f"codes = [main(['export', {session!r}, '--format', each]) for each in ('md', 'txt', 'html', 'csv', 'json')]\n"
        "print(codes, 'PySide6' in sys.modules, end='')"
    )
    assert out.endswith(b"[0, 0, 0, 0, 0] False")


def test_a_pdf_needs_no_display(session):
    out = run_without_display(f"from fracas_ui.cli import main; main(['export', {session!r}, '--format', 'pdf'])")
    assert out.startswith(b"%PDF")
    assert out.rstrip().endswith(b"%%EOF")
    assert b"/FontFile2" in out  # with no font, as on Windows' offscreen platform, each letter is a black box


def test_play_prints_the_log_and_what_it_does_not_hold(tmp_path, capsys):
    (tmp_path / "duel.toml").write_text("""
        system = "secret-wars"
        weapon = [{ name = "Cudgel", damage = "1d6" }]
        combatant = [{ name = "Ann", weapons = ["Cudgel"] }, { name = "Bob", weapons = ["Cudgel"] }]
        step = [
            { do = "attack", by = "Ann", target = "Bob", odds = true },
            { do = "attack", by = "Ann", target = "Bob", dice = { attack = [5], damage = [3] } },
            { do = "attack", by = "Bob", target = "Ann" },
        ]
    """)
    assert main(["play", str(tmp_path / "duel.toml")]) == 0
    out = capsys.readouterr().out
    assert "      Ann attacks Bob, AC 10: 1d20 [5] = 5\n" in out
    assert "Step 1 asks for the odds:\n  Outcome: hit 50.0%, miss 40.0%," in out
    assert "Step 2 (“Ann misses Bob”) did not need these dice: damage 3." in out
    assert "Step 3 (after “Ann misses Bob”) was refused: It is Ann's turn, not Bob's." in out
