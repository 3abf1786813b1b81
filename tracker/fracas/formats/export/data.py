"""The log for programs: CSV for a spreadsheet, and JSON. Both are described in docs/exports.md."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec

from fracas.analysis.statistics import Tally
from fracas.formats.cells import guard
from fracas.formats.export.account import Account, Cell
from fracas.narration.log_text import Detail, LogLine

FORMAT, VERSION = "fracas-log", 1
COLUMNS = (
    "encounter", "event", "round", "turn", "actor", "targets", "weapon", "outcome", "effect", "summary",
    "damage", "healing", "health", "dice", "remarks",
)  # fmt: skip
Object = dict[str, Any]


def table(accounts: Sequence[Account]) -> str:
    """The byte order mark is what makes a spreadsheet read the file as UTF-8."""
    out = io.StringIO()
    out.write("\ufeff")
    writer = csv.writer(out)
    writer.writerow(COLUMNS)
    for account in accounts:
        for number, told in enumerate(account.lines, 1):
            row = (account.title, number, *_cells(told))
            writer.writerow([guard(cell) if isinstance(cell, str) else cell for cell in row])
    return out.getvalue()


def _cells(told: LogLine) -> tuple[Cell, ...]:
    changes = [
        each.after - each.before for each in told.health if isinstance(each.after, int) and isinstance(each.before, int)
    ]
    return (
        told.round,
        told.turn,
        told.actor,
        ", ".join(told.targets),
        told.weapon,
        told.outcome,
        told.effect,
        told.summary,
        -sum(change for change in changes if change < 0) or "",
        sum(change for change in changes if change > 0) or "",
        " | ".join(told.hp),
        " | ".join(map(str, told.rolls)),
        " | ".join(line for line in told.lines if isinstance(line, str)),
    )


def document(accounts: Sequence[Account]) -> str:
    """A line for each fighter, side and event. Each is encoded as it is made, so a long log is copied only once."""
    pieces = [f'{{"format": "{FORMAT}", "version": {VERSION}, "encounters": [']
    for index, account in enumerate(accounts):
        pieces.append(", {" if index else "{")
        for place, (key, value) in enumerate(_encounter(account).items()):
            pieces.append(f'{"," if place else ""}\n "{key}": ')
            pieces += _listed(value) if isinstance(value, list | Iterator) else [_encoded(value)]
        pieces.append("\n}")
    pieces.append("]}\n")
    return "".join(pieces)


def _listed(items: Iterable[Object]) -> Iterator[str]:
    yield "["
    for index, item in enumerate(items):
        yield f"{',' if index else ''}\n  {_encoded(item)}"
    yield "\n ]"


def _encoded(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _encounter(account: Account) -> Object:
    statistics, stored = account.statistics, account.stored
    told: Object = {
        "title": account.title,
        "system": account.system,
        "game": account.game,
        "credit": account.credit,
        "for_players": account.for_players,
        "brief": account.brief,
        "health_as": account.health_as,
        "round": account.end.round,
        "winner": account.end.winner,
        "fighters": [_fighter(account, each) for each in statistics.tallies],
        "sides": [
            {"name": name, "fighters": len(side), "standing": sum(each.standing for each in side)}
            | account.totals(side)
            for name, side in statistics.sides().items()
        ],
        "events": (_event(account, number, each) for number, each in enumerate(account.lines, 1)),
    }
    return told | ({"start": stored.start, "end": stored.end} if stored else {})


def _fighter(account: Account, tally: Tally) -> Object:
    fighter = tally.fighter
    told: Object = {
        "name": fighter.name,
        "side": fighter.side,
        "weapons": fighter.weapons,
        "conditions": account.conditions(tally),
        "standing": tally.standing,
        "left": tally.left,
        **account.totals([tally]),
        "damage_by_weapon": dict(tally.by_weapon),
        "luck": {"rolls": tally.rolls, "rolled": tally.rolled, "expected": round(tally.expected, 3)},
    }
    if fighter.health:
        told["health"] = fighter.health
    if fighter.hp is not None:
        told |= {"hp": fighter.hp, "max_hp": fighter.max_hp}
    if not account.for_players:
        told |= {"id": fighter.id, "hidden": fighter.hidden, "note": fighter.note}
    return told


def _event(account: Account, number: int, told: LogLine) -> Object:
    event: Object = {"number": number} | msgspec.structs.asdict(told)
    event["lines"] = [_line(line) for line in told.lines]
    if account.stored:
        event["command"], event["changes"] = account.stored.records[number - 1]
    return event


def _line(line: Detail) -> Object:
    if isinstance(line, str):
        return {"text": line}
    roll = {key: value for key, value in msgspec.structs.asdict(line).items() if key not in ("side", "arithmetic")}
    roll["modifiers"] = [msgspec.structs.asdict(modifier) for modifier in line.modifiers]
    return {"text": str(line), "roll": roll}
