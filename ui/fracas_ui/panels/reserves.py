"""Those who wait outside the fight, each a click from entering it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from fracas.core.fighter import Fighter
from fracas.core.initiative import in_groups
from fracas.core.roster import Remove
from fracas.core.turn_commands import Enter
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.platform.theme import UNIT
from fracas_ui.widgets.layouts import STRETCH, FittedScroll, clear, column, holding, row
from fracas_ui.widgets.plain import Elided, button, caption, label, more_button

MOST_LINES = 3


def name_of(group: Sequence[Fighter]) -> str:
    return f"{getattr(group[0], 'group', '')} ×{len(group)}" if group[1:] else group[0].name


class Reserves(QWidget):
    """`edit` opens the sheet of one or of several together."""

    def __init__(self, context: EncounterContext, edit: Callable[[Sequence[Fighter]], object]) -> None:
        super().__init__()
        self._context, self._edit = context, edit
        self._shown: tuple[Fighter, ...] = ()
        self.hide()
        context.fight_changed.connect(self.refresh)

    def _build(self) -> None:
        self._lines, self._all = column(spacing=0), button("Bring in all", partial(self._context.do, Enter()), "link")
        self._scroll = FittedScroll(holding(self._lines))
        self.setLayout(column(row(label("In reserve", "section"), STRETCH, self._all), self._scroll, spacing=0))
        self.setContentsMargins(0, 4, 0, 0)

    def refresh(self) -> None:
        reserves = self._context.fight.reserves
        if reserves == self._shown:
            return
        if not self.layout():
            self._build()
        self._shown, groups = reserves, in_groups(reserves)
        clear(self._lines)
        for group in groups:
            self._lines.addWidget(self._line(group))
        self._scroll.setMaximumHeight((self.fontMetrics().height() + 3 * UNIT) * MOST_LINES)
        self._all.setVisible(len(groups) > 1)
        self.setVisible(bool(groups))

    def _line(self, group: list[Fighter]) -> QWidget:
        do, name, text = self._context.do, name_of(group), Elided()
        text.setText(name)
        enter = button("Bring in", partial(do, Enter(targets=tuple(each.id for each in group))), "chip")
        enter.setAccessibleName(f"Bring in {name}")
        more = more_button(f"Edit or remove {name}")
        more.setMenu(menu := QMenu(more))
        for each in group if group[1:] else ():
            menu.addAction(caption(f"Bring in only {each.name}"), partial(do, Enter(targets=(each.id,))))
        menu.addAction("Edit…", partial(self._edit, group))
        menu.addAction("Remove", partial(do, *(Remove(target=each.id) for each in group), label=f"Remove {name}"))
        line = holding(row(text, enter, more, grow=text, spacing=2))
        line.setContentsMargins(8, 1, 0, 1)
        return line
