# PyInstaller's recipe for the standalone app. standalone.py draws the icons, then runs it.
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

here, icons = Path(SPECPATH), Path(workpath).parent
icon = {"win32": str(icons / "fracas.ico"), "darwin": str(icons / "fracas.icns")}.get(sys.platform)

analysis = Analysis(
    [str(here / "app.py")],
    datas=collect_data_files("fracas_resources") + collect_data_files("fontpkg_inter") + copy_metadata("fracas"),
    # Commands and each game's views are imported by name. Icons are SVG, which needs Qt's plugin for it.
    hiddenimports=[*collect_submodules("fracas"), *collect_submodules("fracas_ui"), "PySide6.QtSvg"],
    excludes=["tkinter", "pytest", "hypothesis", "mypy", "setuptools", "pygments"],
)
modules = PYZ(analysis.pure)


def program(name, console):
    return EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)


# A Windows program either has a console or has none, so the window gets a second one, as with pythonw.
programs = [program("fracas", console=sys.platform != "darwin")]
if sys.platform == "win32":
    programs.append(program("fracasw", console=False))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="fracas", upx=False)

if sys.platform == "darwin":
    session = {"CFBundleTypeName": "Fracas session", "CFBundleTypeExtensions": ["fracas"], "LSHandlerRank": "Owner"}
    encounter = {"CFBundleTypeName": "Encounter", "CFBundleTypeExtensions": ["toml"], "LSHandlerRank": "Alternate"}
    documents = [session | {"CFBundleTypeRole": "Editor"}, encounter | {"CFBundleTypeRole": "Viewer"}]
    BUNDLE(
        folder,
        name="Fracas.app",
        icon=icon,
        bundle_identifier="fracas",
        version=version("fracas"),
        info_plist={"CFBundleDocumentTypes": documents},
    )
