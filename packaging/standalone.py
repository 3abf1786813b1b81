"""Build the standalone app in dist/. Run it as `python packaging/launch.py build`."""

import shutil
import subprocess
import sys
from pathlib import Path

from PySide6.QtGui import QGuiApplication, QIcon

import fracas_resources

HERE = Path(__file__).resolve().parent
BUILD = HERE.parent / "build" / "standalone"
DIST = HERE.parent / "dist"
ICON = fracas_resources.ROOT / "icons" / "fracas.svg"
ICON_FILES = {"fracas.ico": 256, "fracas.icns": 512}


def draw_icons() -> None:
    """Windows and macOS want the icon in formats of their own, and Qt writes both."""
    application = QGuiApplication([])
    for name, size in ICON_FILES.items():
        if not QIcon(str(ICON)).pixmap(size, size).save(str(BUILD / name)):
            sys.exit(f"{ICON} could not be drawn as {name}.")
    application.shutdown()


def main() -> None:
    BUILD.mkdir(parents=True, exist_ok=True)
    draw_icons()
    folders = ["--workpath", str(BUILD), "--distpath", str(DIST)]
    options = ["--noconfirm", "--log-level", "WARN", *folders]
    if subprocess.call([sys.executable, "-m", "PyInstaller", *options, str(HERE / "fracas.spec")]):
        sys.exit("The build failed.")
    if sys.platform == "linux":
        for file in (ICON, *(HERE / "linux").iterdir()):
            shutil.copy(file, DIST / "fracas")
    print(f"The app is in {DIST}.")


if __name__ == "__main__":
    main()
