"""The row under the stage: the attacker's weapons, powers and manoeuvres, each with its key and its figures."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from fracas.core.options import Option
from fracas.core.use import Use
from fracas.gameplay.option_list import ListedOption, mode_of, on_offer
from fracas.gameplay.selection import Selection
from fracas.narration.power_text import power_help
from fracas.narration.shorten import brief
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.models.weapons import weapon_help
from fracas_ui.platform import theme
from fracas_ui.platform.theme import UNIT
from fracas_ui.widgets.menus import Action, Menu, Submenu
from fracas_ui.widgets.painting import draw_icon, fill, sized, width_of, write
from fracas_ui.widgets.plain import button, caption, tip

NUMBER_KEYS = 9
ICONS = {"attack": "hand", "manoeuvre": "hand"}
IMPROVISE = ListedOption(Option("Improvise", Use(power=""), "power"), "anything else")
IMPROVISE_HELP = "A spell, an item, a trap or a stunt, from one typed line."


class OptionButton(QAbstractButton):
    def __init__(self, number: int, parent: QWidget) -> None:
        super().__init__(parent)
        self._number = str(number) if number <= NUMBER_KEYS else ""
        self.label = self.figures = self._icon = ""
        self.barred = False
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def show_option(self, listed: ListedOption, chosen: bool, help: str) -> None:
        icon = theme.icon_for(mode_of(listed.option.deed), ICONS.get(listed.option.kind, "spark"))
        look = brief(listed.option.label, 26), listed.figures, icon, listed.refusal is not None
        if look != (self.label, self.figures, self._icon, self.barred):
            self.label, self.figures, self._icon, self.barred = look
            self.setText(caption(listed.option.label))
            self.setAccessibleDescription(listed.figures)
            self.update()
        self.setChecked(chosen)
        self.setToolTip(tip(listed.refusal.reason if listed.refusal else help))

    def nextCheckState(self) -> None:
        """The selection says which is chosen, and a click only asks."""

    def sizeHint(self) -> QSize:
        line, font = self.fontMetrics().height(), self.font()
        text = max(width_of(self.label, sized(font, bold=True)), width_of(self.figures, sized(font, theme.SMALL)))
        return QSize(round(text) + line + 6 * UNIT, 2 * line + 3 * UNIT)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, line, box, chosen = theme.colours(), self.fontMetrics().height(), QRectF(self.rect()), self.isChecked()
        lit = chosen or self.hasFocus() or self.underMouse()
        ground = colours.selected if chosen else "" if self.barred else colours.base
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            fill(painter, box, ground, 8, colours.accent if lit else colours.border, 2 if chosen else 1)
            top = QRectF(2 * UNIT, 1.5 * UNIT, box.width() - 3 * UNIT, line)
            draw_icon(painter, QRectF(top.left(), top.top(), line, line), self._icon, colours.muted)
            small, key = sized(self.font(), theme.SMALL), QRectF(top.left(), top.bottom(), line, line)
            write(painter, key, self._number, colours.accent, sized(small, bold=True), Qt.AlignmentFlag.AlignCenter)
            top.setLeft(top.left() + line + 1.5 * UNIT)
            if top.width() < line:
                return
            write(
                painter, top, self.label, colours.muted if self.barred else colours.text, sized(self.font(), bold=True)
            )
            write(painter, top.translated(0, line), self.figures, colours.muted, small)


class OptionBar(QWidget):
    """It is one row high whatever it holds, so that the stage never jumps. What does not fit is under More."""

    def __init__(
        self,
        context: EncounterContext,
        listing: Callable[[Selection], list[ListedOption]] = on_offer,
        first_key: int = 1,
    ) -> None:
        super().__init__()
        self._context, self._listing, self._first_key = context, listing, first_key
        self._listed_for: object = None
        self.options: list[ListedOption] = []
        self.buttons: list[OptionButton] = []
        self._in_sight: set[int] = set()
        self.improvise = OptionButton(0, self)
        self.improvise.clicked.connect(self._improvise)
        self.more = button("More  ")
        self.more.setParent(self)
        self.more.setMenu(Menu(Submenu("More", self._others), self))
        self.setAccessibleName("Weapons, powers and manoeuvres")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        context.fight_or_selection_changed.connect(self._show)
        self._show()

    def sizeHint(self) -> QSize:
        return QSize(100, 2 * self.fontMetrics().height() + 3 * UNIT)

    @property
    def chosen(self) -> int:
        """The index of the option that is being aimed or has been picked, or −1."""
        selection = self._context.selection
        deed = selection.deed or selection.like
        return next((n for n, each in enumerate(self.options) if deed and each.option.deed.is_like(deed)), -1)

    def choose(self, index: int) -> None:
        if index < len(self.options):
            self._context.selector.pick_option(self.options[index].option.deed)

    def choose_next(self) -> None:
        self.choose((self.chosen + 1) % max(1, len(self.options)))

    def _others(self) -> list[Action]:
        return [
            Action(
                f"{each.option.label}  {each.figures}", partial(self.choose, n), checked=partial(bool, n == self.chosen)
            )
            for n, each in enumerate(self.options)
            if n not in self._in_sight
        ]

    def _show(self) -> None:
        fight, selection = self._context.fight, self._context.selection
        listed_for = id(fight), selection.by, selection.ready and not selection.using and selection.target
        if listed_for != self._listed_for:
            self._listed_for, self._fight, self.options = listed_for, fight, self._listing(selection)
        for index in range(len(self.buttons), len(self.options)):
            self.buttons.append(OptionButton(index + self._first_key, self))
            self.buttons[-1].clicked.connect(partial(self._clicked, index))
        chosen = self.chosen
        for index, each in enumerate(self.options):
            self.buttons[index].show_option(each, index == chosen, self._help(each))
        self.improvise.show_option(IMPROVISE, selection.using is not None and chosen < 0, IMPROVISE_HELP)
        self._lay_out()

    def _help(self, listed: ListedOption) -> str:
        fight, option = self._context.fight, listed.option
        if option.kind == "power" and (power := fight.power(option.label)):
            return power_help(power)
        name = option.deed.weapon_name if option.kind == "attack" else ""
        return weapon_help(self._context.game, fight.weapon(name)) if name else ""

    def _improvise(self) -> None:
        self._context.action_requested.emit("improvise")

    def _clicked(self, index: int, checked: bool = False) -> None:
        self.choose(index)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        widths = [each.sizeHint().width() + UNIT for each in self.buttons[: len(self.options)]]
        more, left = self.more.sizeHint().width(), 0
        last = self.improvise.sizeHint().width()
        if sum(widths) + last > self.width():  # it keeps its icon and its key, and leaves the room to the others
            last = self.fontMetrics().height() + 4 * UNIT
        self.improvise.setGeometry(QRect(self.width() - last, 0, last, self.height()))
        self.improvise.setVisible(bool(self._context.fight.fighters))
        room = self.width() - last - (more + UNIT if sum(widths) + last > self.width() else 0)
        self._in_sight = _fitting([each.option.kind for each in self.options], widths, room, self.chosen)
        for index, each in enumerate(self.buttons):
            each.setVisible(index in self._in_sight)
            if index in self._in_sight:
                each.setGeometry(QRect(left, 0, widths[index] - UNIT, self.height()))
                left += widths[index]
        self.more.setGeometry(QRect(left, 0, more, self.height()))
        self.more.setVisible(len(self._in_sight) < len(widths))


def _fitting(kinds: list[str], widths: list[int], room: int, chosen: int) -> set[int]:
    """The options that have room, and always the chosen one. Weapons and powers take turns at it, before the rest."""

    def first_of(wanted: list[int]) -> set[int]:
        return {n for n, used in zip(wanted, accumulate(widths[n] for n in wanted), strict=True) if used <= room}

    wanted = sorted(range(len(kinds)), key=lambda n: (kinds[n] not in ("attack", "power"), kinds[:n].count(kinds[n])))
    usual = first_of(wanted)
    return usual if chosen < 0 or chosen in usual else first_of(sorted(wanted, key=lambda n: n != chosen))
