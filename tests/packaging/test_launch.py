"""The launcher on systems that are older than the lock file's Qt."""

import importlib.util
import re
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def launch():
    spec = importlib.util.spec_from_file_location("launch", ROOT / "packaging" / "launch.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


def installed_on_macos(launch, version):
    commands = []
    launch.sys = SimpleNamespace(platform="darwin", executable="python", exit=launch.sys.exit)
    launch.subprocess = SimpleNamespace(check_output=lambda *_, **__: f"{version}\n".encode())
    launch.uv, launch.step = lambda: "uv", lambda _, *command: commands.append(" ".join(command))
    launch.install()
    return commands


def test_a_recent_system_gets_the_lock_file_alone(launch):
    (sync,) = installed_on_macos(launch, "14")
    assert "--no-install-package" not in sync


def test_an_older_one_gets_the_newest_qt_that_is_built_for_it(launch):
    sync, qt = installed_on_macos(launch, "13.6.1")
    assert "--no-install-package pyside6-essentials" in sync
    assert qt.endswith(f"--only-binary :all: {launch.QT}")


def test_one_that_is_too_old_is_told_so(launch):
    with pytest.raises(SystemExit, match=r"needs macOS 12\.0 or later, and this is 11\.7"):
        installed_on_macos(launch, "11.7")


def test_its_figures_are_those_of_the_project_and_the_lock_file(launch):
    assert launch.QT in tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    wheels = re.findall(r"pyside6_essentials-\S+(?:macosx|manylinux)_(\d+)_(\d+)_(\w+)", (ROOT / "uv.lock").read_text())
    systems = {"universal2": "macOS", "x86_64": "glibc", "aarch64": "glibc on ARM"}
    assert {systems[kind]: (int(major), int(minor)) for major, minor, kind in wheels} == launch.LOCKED_QT_NEEDS
