"""Where Fracas keeps its own files. FRACAS_HOME puts them all under one folder instead."""

import os
from collections.abc import Callable
from pathlib import Path

import platformdirs


def _folder(name: str, usual: Callable[..., Path]) -> Path:
    home = os.environ.get("FRACAS_HOME")
    return Path(home, name) if home else usual("fracas", appauthor=False)


def settings() -> Path:
    return _folder("settings", platformdirs.user_config_path)


def data() -> Path:
    """The library, and earlier versions of saved sessions."""
    return _folder("data", platformdirs.user_data_path)


def state() -> Path:
    """Journals, and the log of unexpected errors."""
    return _folder("state", platformdirs.user_state_path)


def documents() -> Path:
    """Where sessions and exports are first offered to go."""
    return platformdirs.user_documents_path()
