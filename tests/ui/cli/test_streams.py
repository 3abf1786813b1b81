"""Commands whose output is cut off, or that are stopped: each ends quietly, with a code that says so."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from fracas.session import file
from fracas_ui.cli import main

FRACAS = [sys.executable, "-m", "fracas_ui"]
linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's devices, limits or signals")


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    steps = '{ do = "roll", formula = "20d20" },' * 100
    fighters = '{ name = "A", weapons = ["Axe"] }, { name = "B", weapons = ["Axe"] }'
    Path("long.toml").write_text(f'system = "land-around"\ncombatant = [{fighters}]\nstep = [{steps}]')
    assert main(["play", "long.toml", "--save", "long.fracas"]) == 0
    capsys.readouterr()


def run(words, **options):
    done = subprocess.run([*FRACAS, *words.split()], stderr=subprocess.PIPE, text=True, **options)
    return done.returncode, done.stderr


@pytest.mark.parametrize("words", ["play long.toml --save new.fracas", "export long.fracas", "roll d6"])
def test_a_closed_pipe_is_quiet_and_loses_no_save(words):
    reader, writer = os.pipe()
    os.close(reader)
    assert run(words, stdout=writer) == (141, "")
    os.close(writer)
    if "--save" in words:
        assert file.load(Path("new.fracas")).actions == 100


@linux
@pytest.mark.parametrize("words", ["export long.fracas", "roll d6", "--help"])
def test_a_full_disk_is_named(words):
    with Path("/dev/full").open("wb") as full:
        assert run(words, stdout=full) == (2, "fracas: The output could not be written: the disk is full.\n")


@linux
@pytest.mark.parametrize("words", ["export long.fracas", "play long.toml --json"])
def test_a_short_write_is_a_failure_even_unbuffered(words):
    import resource

    with Path("cut").open("wb") as cut:
        code, said = run(
            words,
            stdout=cut,
            env=os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        )
    assert (code, "could not be written" in said) == (2, True)


@linux
def test_a_closed_output_is_a_failure():
    assert run("roll d6", preexec_fn=lambda: os.close(1)) == (
        2,
        "fracas: The output could not be written: it is closed.\n",
    )


@pytest.mark.parametrize("words", ["play long.toml", "export long.fracas", "import long.toml --system ludo"])
def test_ctrl_c_is_quiet(words, monkeypatch, capsys):
    monkeypatch.setattr(Path, "open", lambda *_, **__: signal.default_int_handler(signal.SIGINT, None))
    assert main(words.split()) == 130
    assert capsys.readouterr() == ("", "")


@linux
def test_ctrl_c_is_quiet_while_workers_load():
    Path("caller.py").write_text(
        "import os, signal, sys\n"
        "from fracas_ui.cli import main\n"
        "if __name__ == '__main__':\n"
        "    signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "    sys.exit(main())\n"
        "os.killpg(0, signal.SIGINT)\n"  # as a worker imports it
    )
    words = [sys.executable, "caller.py", "simulate", "long.toml", "--workers", "2", "--fights", "1000000"]
    done = subprocess.run(words, capture_output=True, start_new_session=True, timeout=120)
    assert (done.returncode, done.stderr) == (130, b"")


def test_play_expands_a_pattern_that_the_shell_left(capsys):
    Path("[2] long.toml").write_bytes(Path("long.toml").read_bytes())
    assert main(["play", "*.toml", "[2]*", "--json"]) == 0
    assert len(capsys.readouterr().out.splitlines()) == 3
    assert main(["play", "*.tmol"]) == 2
