"""The map under a row of its tools."""

from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from fracas.core.map_commands import DrawUp
from fracas.narration.shorten import brief
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.map.live_map import ZOOM_STEP, LiveMap, Tool
from fracas_ui.platform.picture import fault_in
from fracas_ui.platform.theme import UNIT
from fracas_ui.widgets.layouts import column, row
from fracas_ui.widgets.plain import Elided, button, icon_button, more_button, tip

_HINTS: dict[Tool, str] = {"wall": "Drag to paint walls. Esc ends it.", "erase": "Drag to erase walls. Esc ends it."}


class MapPanel(QWidget):
    def __init__(self, context: EncounterContext, menu: QMenu) -> None:
        super().__init__()
        self._context = context
        self.map = live = LiveMap(context)
        self.hint = Elided("muted")
        self._tools: dict[Tool, QPushButton] = {
            "wall": button("Walls", role="chip"),
            "erase": button("Erase", role="chip"),
        }
        for tool, each in self._tools.items():
            each.setCheckable(True)
            each.setToolTip(tip(_HINTS[tool]))
            each.clicked.connect(partial(self._switch, tool))
        self._absent = button("", partial(context.do, DrawUp()), "link")
        more = more_button("The map's size and picture, and more")
        more.setMenu(menu)
        zooms = (
            icon_button("zoom-out", "Zoom out (Page Down)", partial(live.zoom, 1 / ZOOM_STEP)),
            icon_button("zoom-in", "Zoom in (Page Up)", partial(live.zoom, ZOOM_STEP)),
            icon_button("fit", "Fit the map (Home)", live.fit),
        )
        bar = row(self.hint, self._absent, *self._tools.values(), *zooms, more, grow=self.hint, spacing=UNIT)
        bar.setContentsMargins(2 * UNIT, UNIT, UNIT, UNIT)
        self.setLayout(column(bar, live, grow=live, spacing=0))
        self.setFocusProxy(live)
        for signal in (live.mode_changed, context.fight_changed, context.pending_changed):
            signal.connect(self._show)
        self._show()

    def _switch(self, tool: Tool, checked: bool = False) -> None:
        self.map.use("play" if self.map.tool == tool else tool)
        self.map.setFocus()

    def _show(self) -> None:
        for tool, each in self._tools.items():
            each.setChecked(self.map.tool == tool)
        absent = sum(not each.at for each in self.map.fight.everyone)
        self._absent.setText(f"Put {absent} more on the map")
        self._absent.setVisible(bool(absent))
        fault = fault_in(self.map.view.picture) if self.map.view else ""
        self.hint.setText(_HINTS.get(self.map.tool) or (f"Not shown: {fault}." if fault else self._play_hint()))

    def _play_hint(self) -> str:
        pointing = self.map.pointing
        if self._context.controller.pending:
            return "Answer the card, or press Esc."
        if pointing.area:
            return "Click elsewhere to aim again." if pointing.selection.ready else "Point to aim, and click."
        if not (pointing.walker and pointing.walker.walks_left):
            return "Drag anyone to place them." if not pointing.walker else "Shift and drag places anyone."
        name = brief(pointing.walker.by.name, 18)
        return (
            f"Click a lit square to walk {name}."
            if pointing.walks_on_a_click
            else f"Drag {name} to walk. Shift places."
        )
