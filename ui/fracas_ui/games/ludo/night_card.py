"""The night phase: a supply for everyone between rounds. The Annustar, the wind and the weather are always here."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile

from PySide6.QtCore import QSignalBlocker, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QSizePolicy, QWidget

from fracas.core.gm_commands import Configure
from fracas.core.schema import fields
from fracas.games.ludo.events import Supplied, SupplyCalled
from fracas.games.ludo.fight import ANNUSTAR_LIMIT, SKY, LudoFight
from fracas.games.ludo.party import Party
from fracas.games.ludo.supplies import Supply, suppliable, supply_gain, usual_supply
from fracas.ids import Id
from fracas.narration.headings import NIGHT_PHASE, own_heading
from fracas.narration.shorten import brief
from fracas.narration.wording import explain
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.games.ludo.inks import BADGES
from fracas_ui.games.ludo.turn_keys import fight_of
from fracas_ui.widgets.badge import badge_icon
from fracas_ui.widgets.editors import Number, one_of
from fracas_ui.widgets.layouts import STRETCH, clear, column, holding, row
from fracas_ui.widgets.plain import button, label, set_role, tip

SUPPLY_KEY = "S"
AROUND_A_NAME = 54  # pixels: the margin, the badge, and the frame and arrow of the list
SUPPLY_HELP = "If you call a supply, one weapon of each party gains its regeneration. (19.11)"


class NightCard(QFrame):
    def __init__(self, context: EncounterContext) -> None:
        super().__init__()
        self.context = context
        self._chosen: dict[Id, str] = {}  # since the last supply, which the fight itself remembers
        self._title, self._lines = label(NIGHT_PHASE, "strong"), QGridLayout()
        self._lines.setSpacing(4)
        for half in (0, 1):
            self._lines.setColumnStretch(half, 1)
        self._supply = button(f"Supply everyone ({SUPPLY_KEY})", self.supply)
        self._supply.setToolTip(tip(SUPPLY_HELP))
        self.numbers: dict[str, Number] = {}
        sky = row()
        for key in SKY:
            field = fields(LudoFight)[key]
            number = self.numbers[key] = Number(field.title, field.low, field.high)
            number.setKeyboardTracking(False)
            number.setToolTip(tip(explain(context.game, key)))
            number.valueChanged.connect(self._send_sky)
            sky.addLayout(column(label(field.title, "muted"), number, spacing=1))
        self.numbers["annustar"].setSuffix(f"/{ANNUSTAR_LIMIT}")
        self.setLayout(column(row(self._title, STRETCH, self._supply), self._lines, sky, margin=8))
        context.fight_changed.connect(self._show)
        self._show()

    @property
    def _fight(self) -> LudoFight:
        return fight_of(self.context)

    def _choice(self, party: Party) -> str:
        chosen = self._chosen.get(party.id, "")
        return chosen if chosen in suppliable(self._fight, party) else usual_supply(self._fight, party)

    def _wanting(self) -> list[Party]:
        fight = self._fight
        return [party for party in fight.order if suppliable(fight, party) and not fight.is_onlooker(party)]

    def supply(self) -> None:
        """Supply every party that has room, in the weapon that it has chosen."""
        supplies = [Supply(party=party.id, weapon=self._choice(party)) for party in self._wanting()]
        if self.context.do(*supplies or [Supply()], label="Supply everyone"):
            self._chosen.clear()

    def _supplied_tonight(self) -> bool:
        tonight = takewhile(own_heading, reversed(self.context.controller.encounter.history.log))
        return any(isinstance(entry.event, Supplied | SupplyCalled) for entry in tonight)

    def _show(self) -> None:
        fight = self._fight
        for key, number in self.numbers.items():
            with QSignalBlocker(number):
                number.setValue(getattr(fight, key))
        supplied = fight.at_night and self._supplied_tonight()
        wanting = self._wanting() if fight.at_night and not supplied else []
        set_role(self, "notice" if fight.at_night else "panel")
        self._title.setText(f"{NIGHT_PHASE}: supplied" if supplied else NIGHT_PHASE if fight.at_night else "The sky")
        self._supply.setVisible(bool(wanting))
        clear(self._lines)
        place = 0  # in half rows
        for party in wanting:
            halves = 1 if len(wanting) > 2 and self._fits_half(party) else 2
            place += place % halves
            self._lines.addWidget(self._line(party), *divmod(place, 2), 1, halves)
            place += halves

    def _choices(self, party: Party) -> list[tuple[str, str]]:
        fight = self._fight
        return [(f"+{supply_gain(fight, party, name)} {brief(name, 26)}", name) for name in suppliable(fight, party)]

    def _fits_half(self, party: Party) -> bool:
        widest = max(self.fontMetrics().horizontalAdvance(text) for text, _ in self._choices(party))
        return widest + AROUND_A_NAME <= self.width() / 2

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._show()

    def _line(self, party: Party) -> QWidget:
        badge = QLabel()
        badge.setPixmap(badge_icon(BADGES[party.colour]).pixmap(QSize(16, 16)))
        weapons = one_of(self._choices(party))
        weapons.widget.setAccessibleName(f"Supply for {party.name}")
        weapons.widget.setToolTip(tip(f"Supply for {party.name}"))
        weapons.set(self._choice(party))
        weapons.signals[0].connect(partial(self._choose, party.id, weapons.get))
        weapons.widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        return holding(row(badge, weapons.widget, grow=weapons.widget, spacing=2))

    def _choose(self, party: Id, weapon: Callable[[], str], *_: object) -> None:
        self._chosen[party] = weapon()

    def _send_sky(self) -> None:
        if not self.context.do(Configure(changes={key: number.value() for key, number in self.numbers.items()})):
            self._show()
