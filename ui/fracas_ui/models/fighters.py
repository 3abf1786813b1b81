"""The fighters in turn order: for the initiative list, the cards and the party list."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Protocol

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont

from fracas.core.fight import AnyFight
from fracas.core.game import AnyGame
from fracas.core.roster import Edit, Reorder
from fracas.ids import Id, owner
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.models.reorder import ReorderModel
from fracas_ui.models.rows import Index, Role
from fracas_ui.platform import theme
from fracas_ui.widgets.badge import Badge, badge_icon
from fracas_ui.widgets.editors import typed_number
from fracas_ui.widgets.plain import tip

INITIATIVE, NAME = 0, 1


@dataclass(frozen=True)
class Fact:
    """A line of a fighter's card. `tone` names a colour of the theme."""

    text: str
    help: str = ""
    tone: str = "text"
    aside: str = ""  # at the right edge
    lines: int = 1


@dataclass(frozen=True)
class FighterRow:
    id: Id
    name: str
    badge: Badge
    health: str
    share: float | None  # of its HP bar
    turn: bool
    out: bool
    side: str = ""
    initiative: int | None = None
    acted: bool = False
    mark: str = ""
    focused: bool = False
    hp: int | None = None  # None where it may not be known
    hidden: bool = False
    facts: tuple[Fact, ...] = ()


class FighterModel(ReorderModel[FighterRow]):
    headers = ("Init", "Name", "HP")

    def cell(self, row: FighterRow, column: int, role: int) -> Any:
        if role in (Role.DisplayRole, Role.EditRole):
            initiative = "" if row.initiative is None else str(row.initiative)
            name = f"({row.name})" if row.hidden else row.name
            return (initiative, f"▸ {name}" if row.turn else name, row.health)[column]
        if role == Role.AccessibleTextRole and column == NAME:
            status = ["has the turn"] * row.turn + ["out of the fight"] * row.out
            facts = (f"{fact.text} {fact.aside}".strip() for fact in row.facts)
            return ", ".join(filter(None, (row.name, row.side, row.health, *status, *facts)))
        if role == Role.ToolTipRole:
            return tip(
                "Double-click to type its initiative."
                if column == INITIATIVE
                else f"{row.name}\n{row.side}\nDrag to change the order."
            )
        if role == Role.DecorationRole and column == NAME:
            return badge_icon(row.badge)
        if role == Role.FontRole and (row.turn or row.out):
            font = QFont()
            font.setBold(row.turn)
            font.setStrikeOut(row.out and column == NAME)
            return font
        if role == Role.ForegroundRole and not row.turn and (row.out or row.acted):
            return QColor(theme.colours().muted)
        if role == Role.TextAlignmentRole and column != NAME:
            return Qt.AlignmentFlag.AlignCenter
        return None


class FighterLooks(Protocol):
    """What the model uses of a game's views."""

    def badges(self, fight: Any) -> dict[str, Badge]: ...
    def facts(self, game: AnyGame, fight: Any, fighter: Any) -> Iterable[Fact]: ...


class LiveFighterModel(FighterModel):
    """The GM's fighters. Typing an initiative and dragging a row each send a command."""

    def __init__(self, context: EncounterContext, looks: FighterLooks) -> None:
        self.context = context
        super().__init__(_rows_of(context, looks), context)
        context.fight_or_selection_changed.connect(self.refresh)
        context.selector.caught_changed.connect(self.refresh)

    def flags(self, index: Index) -> Qt.ItemFlag:
        editable = index.isValid() and index.column() == INITIATIVE
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if editable else super().flags(index)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if not index.isValid() or role != Role.EditRole or index.column() != INITIATIVE or value == self.data(index):
            return False
        return self.context.do(Edit(target=self.rows[index.row()].id, changes={"initiative": typed_number(str(value))}))

    def reorder(self, row_id: str, place: int) -> None:
        row_id = Id(row_id)
        ids = [row.id for row in self.rows if row.id != row_id]
        self.context.do(Reorder(order=(*ids[:place], row_id, *ids[place:])))


def _rows_of(context: EncounterContext, looks: FighterLooks) -> Callable[[], list[FighterRow]]:
    described: AnyFight | None = None
    facts: dict[str, tuple[Fact, ...]] = {}

    def rows() -> list[FighterRow]:
        nonlocal described, facts
        fight, selection = context.fight, context.selection
        if fight is not described:  # and not each time that the selection changes
            described, facts = (
                fight,
                {each.id: tuple(looks.facts(context.game, fight, each)) for each in fight.fighters},
            )
        seats, badges = {seat.id: seat for seat in fight.seats}, looks.badges(fight)
        return [
            FighterRow(
                id=fighter.id,
                name=fighter.name,
                badge=badges[fighter.id],
                health=f"{fighter.hp}/{fighter.max_hp}",
                share=fighter.hp / fighter.max_hp,
                turn=fighter.id == fight.turn,
                out=fighter.out,
                side=", ".join(
                    [fighter.team] * (fighter.team != fighter.name)
                    + ["hidden"] * fighter.hidden
                    + ["real dice"] * fighter.real_dice
                ),
                initiative=seats[fighter.id].initiative,
                acted=seats[fighter.id].acted,
                mark=selection.mark(fighter.id),
                focused=owner(selection.focus) == fighter.id,
                hp=fighter.hp,
                hidden=fighter.hidden,
                facts=facts[fighter.id],
            )
            for fighter in fight.order
        ]

    return rows
