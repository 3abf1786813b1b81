"""Asking where to write a file."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from fracas import folders
from fracas_ui.widgets import plain


def ask_save_path(
    parent: QWidget, title: str, stem: str, suffix: str, kind: str, folder: Path | None = None, also: Sequence[str] = ()
) -> Path | None:
    """The name ends in `suffix`, or one of `also`. Nothing is replaced without a question. `stem` may be any text."""
    name = " ".join(re.sub(r"[^\w'()&,-]", " ", stem[:60]).split()) or "Untitled"
    offered = (folder or folders.documents()) / f"{name}{suffix}"
    chosen, _ = QFileDialog.getSaveFileName(parent, title, str(offered), f"{kind} (*{suffix})")
    if not chosen or chosen.lower().endswith((suffix, *also)):
        return Path(chosen).absolute() if chosen else None
    path = Path(chosen + suffix).absolute()  # the dialog has not asked about this name
    if os.path.lexists(path) and not plain.ask(parent, f"“{path.name}” exists. Replace it?", "Replace"):
        return None
    return path
