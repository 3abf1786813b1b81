"""Set Fracas up from the lock file, with only Python installed, and run it.

python packaging/launch.py [ARGUMENTS]        the window, or any `fracas` command
python packaging/launch.py test [ARGUMENTS]   the tests, with no display
python packaging/launch.py build              the standalone app, in dist/
"""

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
TOOLS = ROOT / "build" / "tools"
OLDEST_PYTHON = (3, 11)
SEE_ABOVE = "The installer gives the cause above; if that is a download, connect to the network and try again."
# The oldest systems that the lock file's Qt is built for, and the oldest that any Qt which Fracas can use is.
LOCKED_QT_NEEDS = {"macOS": (14, 0), "glibc": (2, 34), "glibc on ARM": (2, 39)}
ANY_QT_NEEDS = {"macOS": (12, 0), "glibc": (2, 28), "glibc on ARM": (2, 39)}
QT = "PySide6-Essentials>=6.9,!=6.12.0"
CHECK_QT = """
import sys
from fracas.errors import FracasError
from fracas_ui.platform.qt_libraries import check
try:
    check(window=False)
except FracasError as error:
    sys.exit(str(error))
"""


def program(environment: Path, name: str) -> Path:
    return environment / "Scripts" / f"{name}.exe" if os.name == "nt" else environment / "bin" / name


def step(failure: str, *command: object) -> None:
    """Run a step of the set-up. What it prints goes to standard error, which leaves the output to Fracas."""
    settings = dict(os.environ, UV_PROJECT_ENVIRONMENT=str(ENVIRONMENT), VIRTUAL_ENV=str(ENVIRONMENT))
    if subprocess.call([str(word) for word in command], cwd=ROOT, env=settings, stdout=sys.stderr):
        sys.exit(failure)


def uv() -> Path:
    """The installer that reads the lock file: the user's own, or else a copy under build/."""
    found = shutil.which("uv")
    if found and subprocess.run([found, "--version"], capture_output=True).returncode == 0:
        return Path(found)
    if not program(TOOLS, "uv").exists():
        no_venv = "Python could not make an environment. On Debian or Ubuntu: sudo apt-get install python3-venv"
        step(no_venv, sys.executable, "-m", "venv", "--clear", TOOLS)
        no_uv = "uv could not be installed. The first start needs the network."
        step(no_uv, program(TOOLS, "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "uv")
    return program(TOOLS, "uv")


def older_system() -> str:
    """This system's name, if it is too old for the lock file's Qt. Exits if it is too old for every Qt."""
    if sys.platform == "darwin":  # an old Python's platform.mac_ver() says 10.16 of them all
        name, version = (
            "macOS",
            subprocess.check_output(["sw_vers", "-productVersion"], env={"PATH": os.defpath}).decode(),
        )
    else:
        name, version = platform.libc_ver()
        name += " on ARM" if platform.machine() == "aarch64" else ""
    numbers = (*map(int, re.findall(r"\d+", version)), 0)
    if name not in LOCKED_QT_NEEDS or numbers >= LOCKED_QT_NEEDS[name]:
        return ""
    if numbers < ANY_QT_NEEDS[name]:
        oldest = ".".join(map(str, ANY_QT_NEEDS[name]))
        sys.exit(f"Qt, which draws Fracas's window, needs {name} {oldest} or later, and this is {version.strip()}.")
    return f"{name} {version.strip()}"


def install(*groups: str) -> None:
    older = older_system()
    # Naming a Python would make uv replace an environment that was made with another.
    python = [] if program(ENVIRONMENT, "python").exists() else ["--python", sys.executable]
    options = ["--frozen", "--inexact", "--no-default-groups", "--compile-bytecode", *python, *groups]
    if older:
        options += ["--no-install-package", "pyside6-essentials", "--no-install-package", "shiboken6"]
    step(f"Fracas could not be installed. {SEE_ABOVE}", uv(), "sync", *options)
    if older:
        no_qt = f"No Qt for {older} and Python {platform.python_version()} could be installed. {SEE_ABOVE}"
        step(no_qt, uv(), "pip", "install", "--compile-bytecode", "--only-binary", ":all:", QT)


def install_once() -> None:
    """Later starts go straight to the window, until the lock file changes or the folder moves."""
    sources = os.fsencode(ROOT) + (ROOT / "uv.lock").read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    stamp = ENVIRONMENT / f".installed-{hashlib.sha256(sources).hexdigest()[:16]}"
    if not (stamp.exists() and program(ENVIRONMENT, "python").exists()):
        print("Setting Fracas up. This happens once.", file=sys.stderr)
        install()
        for old in ENVIRONMENT.glob(".installed-*"):
            old.unlink()
        stamp.touch()


def become(*arguments: str) -> None:
    """Hand over to the environment's Python, so that signals and the exit code are its own."""
    command = [str(program(ENVIRONMENT, "python")), *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def main() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Fracas needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    task, rest = sys.argv[1:2], sys.argv[2:]
    if task not in (["test"], ["build"]):
        install_once()
        become("-P", "-m", "fracas_ui", *task, *rest)
    install("--group", "dev" if task == ["test"] else "build")
    os.chdir(ROOT)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    step("Then run this command again.", program(ENVIRONMENT, "python"), "-c", CHECK_QT)
    become(*(["-m", "pytest"] if task == ["test"] else ["packaging/standalone.py"]), *rest)


if __name__ == "__main__":
    main()
