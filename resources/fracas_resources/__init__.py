"""Weapon tables, glossaries, example encounters, icons and themes."""

import tomllib
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent


def read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))
