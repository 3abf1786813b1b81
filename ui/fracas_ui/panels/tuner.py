"""The forecast's controls: more or fewer of each kind of foe, and “make it hard”."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRegularExpression, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QAbstractSpinBox, QGridLayout, QLineEdit, QProgressBar, QWidget

from fracas.analysis.foes import Kind, kinds_of
from fracas.analysis.forecast import DIFFICULTIES
from fracas.grammar import first_few
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.controller.forecaster import Forecaster
from fracas_ui.platform import theme
from fracas_ui.widgets.layouts import STRETCH, FittedScroll, Flow, clear, column, holding, panel, row
from fracas_ui.widgets.notice import Prompt
from fracas_ui.widgets.plain import Elided, button, icon_button, label, set_role, tip

COLUMNS, MOST_KINDS, MOST_CHANGES = 2, 8, 6


def offer_first(forecaster: Forecaster, otherwise: Callable[[], Prompt]) -> Prompt:
    """While the tuner's offer stands, it is the card's next step too, so that Enter has one meaning."""
    if not (forecaster.tuning and forecaster.tuned):
        return otherwise()
    if not forecaster.tuning.best.commands:
        return Prompt("The tuner has no change to offer.", ("Go on", forecaster.leave))
    return Prompt("Esc leaves the foes as they are.", ("Change the foes as offered", forecaster.take))


class FoeNumbers(QWidget):
    """The buttons stay where they are as the numbers change, so that one can be clicked again and again."""

    def __init__(self, context: EncounterContext) -> None:
        super().__init__()
        self._context = context
        self._counters: dict[tuple[str, str], Counter] = {}
        self._grid = QGridLayout(self)
        self._grid.setHorizontalSpacing(3 * theme.UNIT)
        self._grid.setVerticalSpacing(0)
        self._grid.setContentsMargins(0, 0, 0, 0)
        for place in range(COLUMNS):
            self._grid.setColumnStretch(place, 1)

    def refresh(self, side: str) -> None:
        kinds = [kind for kind in kinds_of(self._context.fight, side) if kind.countable]
        if kinds[MOST_KINDS:]:
            kinds = sorted(kinds, key=lambda kind: not kind.numbered)[:MOST_KINDS]
        if {kind.key for kind in kinds} != self._counters.keys():
            clear(self._grid)
            self._counters = {kind.key: Counter(self._context, kind) for kind in kinds}
            for place, counter in enumerate(self._counters.values()):
                self._grid.addWidget(counter, *divmod(place, COLUMNS))
        for kind in kinds:
            self._counters[kind.key].show_kind(kind)
        self.setVisible(bool(kinds))


class Counter(QWidget):
    def __init__(self, context: EncounterContext, kind: Kind) -> None:
        super().__init__()
        self._context, self._kind = context, kind
        self._name, self._count = Elided(), label(role="strong")
        self._name.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self._count.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._count.setMinimumWidth(self.fontMetrics().horizontalAdvance("000"))
        self._fewer = icon_button("minus", "", partial(self._change, -1))
        self._more = icon_button("add", "", partial(self._change, 1))
        self.setLayout(row(self._name, self._fewer, self._count, self._more, grow=self._name, spacing=0))
        self.setSizePolicy(self.sizePolicy().Policy.Ignored, self.sizePolicy().Policy.Fixed)

    def show_kind(self, kind: Kind) -> None:
        self._kind = kind
        self._name.setText(kind.name)
        self._count.setText(str(len(kind.members)))
        self._fewer.setEnabled(len(kind.members) > 1)
        for each, words in ((self._fewer, "One fewer"), (self._more, "One more")):
            each.setAccessibleName(f"{words}: {kind.name}")
            each.setToolTip(tip(each.accessibleName()))

    def _change(self, step: int) -> None:
        self._context.do(*self._kind.made(len(self._kind.members) + step))


class Goals(QWidget):
    def __init__(self, forecaster: Forecaster) -> None:
        super().__init__()
        self._forecaster = forecaster
        goals = Flow(label("Make it", "muted"))
        for word, share in DIFFICULTIES.items():
            goal = button(word.capitalize(), partial(forecaster.tune, share), "chip")
            goal.setToolTip(tip(f"Change the foes' numbers, and then their HP, until the chance to win is {share}%"))
            goals.addWidget(goal)
        self.percent = PercentField(placeholderText="or %")
        self.percent.setAccessibleName("Chance to win, in percent")
        self.percent.setToolTip(tip("Type the chance to win that you want, and press Enter"))
        self.percent.setValidator(QRegularExpressionValidator(QRegularExpression(r"(100|[0-9]{1,2}) ?%?"), self))
        self.percent.returnPressed.connect(self._tune_to_percent)
        goals.addWidget(self.percent)
        self.setLayout(column(goals))

    def _tune_to_percent(self) -> None:
        self._forecaster.tune(int(self.percent.text().strip(" %")))
        self.percent.clear()


class PercentField(QLineEdit):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.accept()  # or it would go on to press Cancel, which has the keyboard once the tuner hides this field

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance("100%") + 4 * theme.UNIT, super().sizeHint().height())


class Tuner(QWidget):
    """The progress towards a goal, and then what would change.

    That takes the keyboard, so that Enter takes it, unless the GM has begun to type or to aim meanwhile.
    """

    focus_released = Signal()

    def __init__(self, context: EncounterContext, forecaster: Forecaster) -> None:
        super().__init__()
        self._context, self._forecaster = context, forecaster
        self.progress = QProgressBar(maximum=100)
        self.progress.setAccessibleName("Tuning")
        self._settle, cancel = button("Best so far", forecaster.settle), button("Cancel", forecaster.leave)
        self._working = holding(row(self.progress, self._settle, cancel, grow=self.progress))
        self.changes, self.outcome = label(role="strong", wrap=True), label(wrap=True)
        self._take, self._leave = button("Take it", forecaster.take, "primary"), button("Leave it", forecaster.leave)
        answers = row(STRETCH, self._leave, self._take)
        changes = FittedScroll(holding(column(self.changes)))
        self._offer = panel(column(changes, self.outcome, answers, spacing=2, margin=2 * theme.UNIT), "notice")
        self.setLayout(column(self._working, self._offer))

    def refresh(self) -> None:
        tuning, tuned = self._forecaster.tuning, self._forecaster.tuned
        arriving = tuned and self._offer.isHidden()
        focus = self.window().focusWidget()
        if tuning is None and focus and (self._offer.isAncestorOf(focus) or self._working.isAncestorOf(focus)):
            self.focus_released.emit()
        self._working.setVisible(tuning is not None and not tuned)
        self._offer.setVisible(tuned)
        if tuning and not tuned:
            self.progress.setValue(round(100 * tuning.progress))
            nearest = tuning.nearest_so_far
            so_far = f": {nearest.chance(tuning.side):.0%} so far" if nearest else ""
            self.progress.setFormat(f"Tuning for {tuning.goal:.0%}{so_far}")
            self._settle.setEnabled(nearest is not None)
        elif tuning:
            lines = tuning.changes
            self.changes.setText("\n".join(first_few(lines, MOST_CHANGES)))
            self.changes.setToolTip(tip("\n".join(lines)))
            self.changes.setVisible(bool(lines))
            self.outcome.setText(tuning.outcome)
            set_role(self.outcome, "" if tuning.reached else "warning")
            self._take.setText("Take it" if tuning.reached else "Take the nearest")
            self._take.setVisible(bool(lines))
            self._leave.setText("Leave it" if lines else "OK")
            typing = isinstance(focus, QLineEdit | QAbstractSpinBox) and not isinstance(focus, PercentField)
            if arriving and not typing and self._context.selection.deed is None:
                (self._take if lines else self._leave).setFocus()
