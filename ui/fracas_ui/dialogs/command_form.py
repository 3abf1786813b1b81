"""A form of the keys of any command, so that any entry of the log can be amended."""

import json
from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import reduce
from operator import getitem
from typing import Any

from msgspec import inspect
from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit

from fracas.core.command import AnyCommand, Deed
from fracas.core.fight import AnyFight
from fracas.core.roster import Edit, Join, Reorder
from fracas.core.schema import Field, Sheet, fields, sheet_of
from fracas.core.use import Use
from fracas.errors import fold
from fracas.ids import owner
from fracas.narration.shorten import brief
from fracas.narration.wording import words
from fracas_ui.widgets.editors import Editor, one_of, some_of, suggesting
from fracas_ui.widgets.form import Form

TITLES = {
    "modifier": "Your modifier to the roll",
    "damage_modifier": "Your modifier to damage",
    "force": "Override the rules",
    "dc": "DC",
    "hp_dice": "HP dice",
    "of": "Counts the turns of",
    "roll": "Roll initiative",
    "order": "Order (names, with commas between)",
}
Path = tuple[str, ...]


class CommandForm(Form):
    """Each key of a table inside the command, such as an edit's changes, is a field of its own."""

    def __init__(self, fight: AnyFight, command: AnyCommand) -> None:
        self._fight, self._command, self._start = fight, command, sheet_of(command)
        self._paths: dict[str, Path] = {}
        shown, editors, sheet = [], {}, {}
        for path, field, value in sorted(
            self._parts(), key=lambda part: (part[1].kind == "flag", part[0] == ("force",))
        ):
            key, title = ".".join(path), self._title(path, field)
            self._paths[key], sheet[key] = path, value
            shown.append(replace(field, key=key, title=title, role="" if field.role == "name" else field.role))
            if editor := self._editor(path, field, value):
                editors[key] = editor
        super().__init__(shown, sheet, columns=2, editors=editors)
        self._first = self.sheet()

    def changes(self) -> Sheet:
        """The command's keys that the GM has changed."""
        changed: Sheet = {}
        for key, value in self.sheet().items():
            if value != self._first[key]:
                *tables, last = self._paths[key]
                if tables:
                    changed.setdefault(tables[0], deepcopy(self._start[tables[0]]))
                reduce(getitem, tables, changed)[last] = value
        return changed

    def _title(self, path: Path, field: Field) -> str:
        """An improvised power and its condition have keys in common, so each title says whose it is."""
        title = TITLES.get(path[-1]) or field.title or words(path[-1].replace("_", " "))
        match path:
            case ("targets",) if isinstance(self._command, Use) and self._command.target:
                return "Other targets"
            case (*_, "power" | "condition" as table, "name"):
                return words(table)
            case ("power", "condition", _):
                return f"Condition: {title.lower()}"
        return title

    def _parts(self) -> Iterator[tuple[Path, Field, Any]]:
        command, sheet = self._command, self._start
        several = isinstance(command, Deed) and command.target and command.at_several(self._fight, (command.target,))
        for key, field in fields(type(command)).items():
            if isinstance(sheet.get(key), dict):
                known = fields(self._fight.fighter_type if isinstance(command, Join | Edit) else type(self._fight))
                yield from _table_parts((key,), sheet[key], known, field)
            elif key in ("figures", "characters", "replacing", "number"):
                continue
            elif key in sheet or (key == "targets" and (several or "target" not in sheet)):
                yield (key,), field, sheet.get(key, field.default)
            elif (
                key not in ("target", "targets") and field.kind != "list" and (field.kind != "other" or _choices(field))
            ):
                yield (key,), field, field.default

    def _editor(self, path: Path, field: Field, value: Any) -> Editor | None:
        """Any but the usual editor of a field."""
        fight = self._fight
        if field.role in ("fighter", "body"):
            present = [*fight.order, *fight.reserves]
            named = [(each.name, each.id) for each in (present if field.role == "fighter" else fight.bodies())]
            if isinstance(self._command, Reorder):
                return _order(named)
            if field.kind == "list":
                return some_of([(brief(name), who) for name, who in named])
            return one_of([*([("Nobody", "")] if field.default is not None else []), *named])
        if field.role == "weapon" and field.kind == "text" and len(path) == 1:
            by = fight.find(owner(self._start.get("by", "")))
            names = by.carried if by and isinstance(self._command, Deed) and (not value or value in by.carried) else ()
            names = names or tuple(name for each in fight.fighters for name in each.carried)
            return one_of([("The usual", ""), *((name, name) for name in dict.fromkeys(filter(None, (*names, value))))])
        if path in (("add",), ("remove",)) and field.kind == "text":
            return suggesting(fight.condition_names, "")
        if field.kind == "list" and not all(isinstance(each, str) for each in value or ()):
            return _any_value()
        if field.kind == "other":
            choices = _choices(field)
            return (
                one_of([("The usual", None), *((words(each), each) for each in choices)]) if choices else _any_value()
            )
        return None


def _table_parts(path: Path, table: Sheet, known: dict[str, Field], holder: Field) -> Iterator[tuple[Path, Field, Any]]:
    for key, value in table.items():
        plain = replace(holder, title="", help="", kind="flag" if isinstance(value, bool) else "other", role="")
        if isinstance(value, dict):
            yield from _table_parts((*path, key), value, {}, holder)
        else:
            tables = isinstance(value, list) and any(isinstance(each, dict) for each in value)
            described = key in known and known[key].title and known[key].kind != "other" and not tables
            yield (*path, key), known[key] if described else replace(plain, info=inspect.AnyType()), value


def _choices(field: Field) -> list[Any]:
    """The words that a key takes, where it may also be left open."""
    members = field.info.types if isinstance(field.info, inspect.UnionType) else ()
    kinds = [each for each in members if not isinstance(each, inspect.NoneType)]
    return list(kinds[0].values) if len(kinds) == 1 and isinstance(kinds[0], inspect.LiteralType) else []


def _any_value() -> Editor:
    """A number, a word, dice or a list in square brackets."""
    line = QLineEdit()

    def typed() -> Any:
        try:
            return json.loads(line.text().replace("−", "-"))
        except (ValueError, RecursionError):
            return line.text().strip() or None

    def show(value: Any) -> None:
        line.setText(
            "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        )

    return Editor(line, typed, show, [line.textChanged])


def _order(named: Sequence[tuple[str, str]]) -> Editor:
    line = QLineEdit()
    ids, names = {fold(name.replace(",", "")): who for name, who in named}, {who: name for name, who in named}
    return Editor(
        line,
        lambda: [ids.get(fold(name), "") for name in line.text().split(",") if name.strip()],
        lambda order: line.setText(", ".join(names.get(who, "").replace(",", "") for who in order)),
        [line.textChanged],
    )
