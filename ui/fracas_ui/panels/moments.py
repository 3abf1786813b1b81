"""A critical hit, a fall, a capture or a victory, named for a moment above the stage. It takes no input."""

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from fracas.games.land_around.events import DETRIMENT
from fracas.narration.phrases import Tone, phrases, strongest
from fracas.session.history import LogEntry
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.platform import theme
from fracas_ui.platform.theme import UNIT
from fracas_ui.widgets.motion import Motion
from fracas_ui.widgets.painting import draw_icon, fill, sized, tone_colour, width_of, write

ICONS: dict[Tone, str] = {"critical": "bolt", "capture": "target", "fall": "skull", "victory": "trophy"}
TITLES: dict[Tone, str] = {"critical": "Critical!", "capture": "Captured!"}


class Moments(QWidget):
    def __init__(self, context: EncounterContext, stage: QTabWidget) -> None:
        super().__init__(stage)
        self._context, self._stage = context, stage
        self.tone: Tone = "quiet"
        self.text = ""
        self._motion = Motion(self, 2200)
        self._motion.finished.connect(self.hide)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        context.fight_changed.connect(self.hide)
        context.step_added.connect(self._mark)

    def _mark(self, first: LogEntry) -> None:
        entries = self._context.controller.encounter.history.entries_of(first.step)
        told = [each for entry in entries for each in phrases(entry)]
        self.tone = strongest(each.tone for each in told)
        if self.tone not in ICONS:
            self.text = ""
            return
        self.text = TITLES.get(self.tone) or ", ".join(each.text for each in told if each.tone == self.tone)
        if self.tone == "critical" and any(entry.record.outcome == DETRIMENT for entry in entries):
            self.text = "Detriment!"
        if self.tone == "victory":
            self.text = self.text[0].upper() + self.text[1:]
        page = self._stage.currentWidget().mapTo(self._stage, QPoint())
        self.setGeometry(0, 0, self._stage.width(), page.y())  # over the tabs, where it hides nobody
        self.show()
        self.raise_()
        self._motion.play()
        self.setVisible(self._motion.progress < 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        font, ink = sized(self.font(), theme.HEADING, bold=True), theme.colours().on_accent
        box, size = QRectF(self.rect()), self.height() * 0.7
        spare = max(2 * UNIT, (box.width() - width_of(self.text, font) - size - 12 * UNIT) / 2)
        box.adjust(spare, 0, -spare, 0)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(min(1.0, 12 * (1 - self._motion.progress)))
            fill(painter, box, tone_colour(self.tone), box.height() / 2)
            draw_icon(
                painter, QRectF(box.left() + 4 * UNIT, box.center().y() - size / 2, size, size), ICONS[self.tone], ink
            )
            write(painter, box.adjusted(size + 6 * UNIT, 0, -4 * UNIT, 0), self.text, ink, font)
