"""Choosing powers: the menu of those on offer, and the list of a fighter's own in its form."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from fracas.core.command import Refusal
from fracas.core.fight import AnyFight
from fracas.core.powers import Power
from fracas.core.schema import Sheet, sheet_of
from fracas.errors import fold
from fracas.narration.power_text import power_help, power_text
from fracas_ui.widgets.editors import Editor
from fracas_ui.widgets.layouts import Flow, clear, holding, row
from fracas_ui.widgets.menus import SEPARATOR, Action, Menu, MenuEntry, Submenu
from fracas_ui.widgets.plain import button, icon_button, pop_up, short, tip

Stock = Mapping[str, Sequence[Power]]
Taker = Callable[[Power], Refusal | None]


def edit_power(fight: AnyFight, power: Power | None, stock: Stock, save: Taker, parent: QWidget) -> None:
    from fracas_ui.dialogs.power_editor import PowerEditor  # it loads the charts

    pop_up(PowerEditor(fight, power, stock, save, parent))


def power_entries(fight: AnyFight, stock: Stock, take: Taker, parent: QWidget) -> list[MenuEntry]:
    """A submenu for each place that powers come from, and a way to make a new one."""

    def listed(powers: Sequence[Power]) -> list[Action]:
        return [Action(f"{each.name}: {power_text(each)}".removesuffix(": "), partial(take, each)) for each in powers]

    return [
        Action("New power…", partial(edit_power, fight, None, stock, take, parent)),
        SEPARATOR,
        *(Submenu(place, partial(listed, powers)) for place, powers in stock.items()),
    ]


class PowerList(QWidget):
    """A chip for each power, which opens its editor. With `single` a new one takes the place of the old."""

    changed = Signal()

    def __init__(self, fight: AnyFight, stock: Stock, *, single: bool = False) -> None:
        super().__init__()
        self._fight, self._stock, self._single = fight, stock, single
        self.powers: list[Power] = []
        self._chips = Flow(spacing=6)
        self.setLayout(self._chips)
        self._menu = Menu(Submenu("Powers", partial(power_entries, fight, stock, self.put, self)), self)
        self._lay_out()

    def editor(self) -> Editor:
        """Its value is as a sheet has it: a name for each power that the fight has, and a table for each other."""
        return Editor(self, self._values, self._show, [self.changed])

    def _values(self) -> list[str | Sheet]:
        return [each.name if each in self._fight.powers else sheet_of(each) for each in self.powers]

    def _show(self, names: Sequence[str] | None) -> None:
        self.powers = list(filter(None, map(self._fight.power, names or ())))
        self._lay_out()

    def put(self, power: Power, old: Power | None = None) -> None:
        gone = {fold(each.name) for each in (*(self.powers if self._single else ()), power, old) if each}
        place = next((index for index, each in enumerate(self.powers) if fold(each.name) in gone), len(self.powers))
        self.powers = [each for each in self.powers if fold(each.name) not in gone]
        self.powers.insert(place, power)
        self._lay_out()

    def _remove(self, power: Power) -> None:
        self.powers.remove(power)
        self._lay_out()

    def _edit(self, power: Power) -> None:
        edit_power(self._fight, power, self._stock, partial(self.put, old=power), self)

    def _lay_out(self) -> None:
        clear(self._chips)
        for power in self.powers:
            chip = button(short(power.name, 24), partial(self._edit, power), "chip", "spark")
            chip.setToolTip(tip(power_help(power)))
            remove = icon_button("close", f"Take {power.name} away", partial(self._remove, power))
            self._chips.addWidget(holding(row(chip, remove, spacing=0)))
        add = button("Choose a power" if self._single else "Add a power")
        add.setMenu(self._menu)
        self._chips.addWidget(add)
        self.changed.emit()
