"""Asking which file to read or write. A dialog opens in the folder that the last one ended in."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from fracas import folders
from fracas_ui.platform.settings import Preference
from fracas_ui.widgets import plain

_LAST_FOLDER = Preference("files/folder", b"")


def usual_folder() -> Path:
    known = (os.fsdecode(_LAST_FOLDER.get()), folders.documents())
    return next((Path(each) for each in known if os.path.isdir(each)), Path.home())  # noqa: PTH112 (it never raises)


def _chosen(name: str) -> Path | None:
    if not name:
        return None
    _LAST_FOLDER.set(os.fsencode(Path(name).absolute().parent))
    return Path(name).absolute()


def ask_open_path(parent: QWidget, title: str, kinds: str, folder: Path | None = None) -> Path | None:
    return _chosen(QFileDialog.getOpenFileName(parent, title, str(folder or usual_folder()), kinds)[0])


def ask_save_path(
    parent: QWidget, title: str, stem: str, suffix: str, kind: str, folder: Path | None = None, also: Sequence[str] = ()
) -> Path | None:
    """The name ends in `suffix`, or one of `also`. Nothing is replaced without a question. `stem` may be any text."""
    name = " ".join(re.sub(r"[^\w'()&,-]", " ", stem[:60]).split()) or "Untitled"
    offered = (folder or usual_folder()) / f"{name}{suffix}"
    chosen, _ = QFileDialog.getSaveFileName(parent, title, str(offered), f"{kind} (*{suffix})")
    if not chosen or chosen.lower().endswith((suffix, *also)):
        return _chosen(chosen)
    path = Path(chosen + suffix).absolute()  # the dialog has not asked about this name
    if os.path.lexists(path) and not plain.ask(parent, f"“{path.name}” exists. Replace it?", "Replace"):
        return None
    return _chosen(str(path))
