"""Write each game's rulings and credit into its page, from the handbook that the window shows."""

import json
from pathlib import Path

from fracas.core.game import AnyGame
from fracas.games import GAMES

MARK = "<!-- make_rulings.py writes the rest of this page from the game's handbook.toml. -->"


def updated(page: str, game: AnyGame) -> str:
    defaults, rulings = game.blank().rulings, game.handbook.ruling
    lines = [
        MARK,
        "",
        "## Settings",
        "",
        "These rulings can be changed for each encounter, in the window or under `rulings` in an encounter file.",
        "",
        "| key | default | ruling |",
        "|---|---|---|",
        *(
            f"| `{each.setting}` | `{json.dumps(getattr(defaults, each.setting))}` | **{each.topic}.** {each.text} |"
            for each in rulings
            if each.setting
        ),
        "",
        "## Our other rulings",
        "",
        "These are ours, made where the chapter that we have is silent or unclear.",
        "",
        *(f"- **{each.topic}.** {each.text}" for each in rulings if not each.setting),
        "",
        "## Credit",
        "",
        game.handbook.credit,
    ]
    return page.partition(MARK)[0] + "\n".join(lines) + "\n"


if __name__ == "__main__":
    for game in GAMES.values():
        path = Path(__file__).with_name(f"{game.id}.md")
        path.write_text(updated(path.read_text(encoding="utf-8"), game), encoding="utf-8", newline="\n")
