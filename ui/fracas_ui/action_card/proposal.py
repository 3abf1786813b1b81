"""A deed before it is rolled: every modifier, and the exact odds."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from fracas.core.command import AnyDeed, Explanation, Refusal
from fracas.core.fight import AnyFight
from fracas.core.game import AnyGame
from fracas.core.grid import Square
from fracas.core.options import Option
from fracas.gameplay.proposal import UNARMED, first_choice, odds_of, propose
from fracas.gameplay.routes import Approach, approach, friends_caught
from fracas.ids import Id
from fracas.narration.wording import percent
from fracas_ui.action_card.extras import Extras
from fracas_ui.action_card.odds_bar import OddsBar
from fracas_ui.action_card.text import explanation_html, odds_html
from fracas_ui.widgets.editors import Number
from fracas_ui.widgets.layouts import Flow, column, holding, row
from fracas_ui.widgets.plain import label
from fracas_ui.widgets.rich import RichText, span


class ProposalView(QWidget):
    changed = Signal()

    def __init__(self, game: AnyGame, extras: Extras) -> None:
        super().__init__()
        self._game, self.extras = game, extras
        self._fight: AnyFight = game.blank()
        self._option: Option[AnyFight] | None = None
        self._targets: tuple[Id, ...] = ()
        self._square: Square | None = None
        self.deed: AnyDeed | None = None
        self.approach: Approach | None = None  # the walk that comes first, where the target is out of reach
        self.refusal: Refusal | None = None
        self.heading = self.chance = ""
        self.friends_caught: list[Id] = []
        self.rolls = True
        self.to_hit = Number("Your modifier to the roll", -99, 99)
        self.to_damage = Number("Your modifier to damage", -99, 99)
        self.sums, self.odds = RichText("Modifiers", fitted=True), RichText("Odds", fitted=True)
        self.bar = OddsBar(game)
        pairs = (("Your own: roll", self.to_hit), ("damage", self.to_damage))
        self._own = holding(Flow(*(holding(row(label(text, "muted"), number)) for text, number in pairs), spacing=6))
        self.setLayout(column(self.sums, extras, self._own, self.bar, self.odds, spacing=4))
        for signal in (extras.changed, self.to_hit.valueChanged, self.to_damage.valueChanged):
            signal.connect(self._work_out)

    def propose(self, fight: AnyFight, by: Id, targets: Sequence[Id], like: AnyDeed | None = None) -> None:
        """Offer the option like `like`, with its modifiers, or else the first legal one."""
        self._choose(fight, by, targets, like)
        for number, value in zip((self.to_hit, self.to_damage), _own_modifiers(like), strict=True):
            with QSignalBlocker(number):
                number.setValue(value or 0)
        if self._option:
            self.extras.start(fight, like or self._option.deed)
        self._work_out()

    def change(self, fight: AnyFight, by: Id, targets: Sequence[Id], like: AnyDeed | None) -> None:
        """Turn to another option or other targets, and keep all that the GM has typed and ticked."""
        self._choose(fight, by, targets, like)
        self._work_out()

    def _choose(self, fight: AnyFight, by: Id, targets: Sequence[Id], like: AnyDeed | None) -> None:
        self._fight, self._targets, self._square = fight, tuple(targets), like.square if like else None
        options = self._game.options(fight, by, targets[0])
        self._option = options[first_choice(fight, options, like)] if options else None

    def type_modifier(self) -> None:
        number = self.to_hit if self.to_hit.isEnabled() else self.to_damage
        number.setFocus()
        number.selectAll()

    def _work_out(self) -> None:
        proposal, self.approach = UNARMED, None
        if self._option:
            deed = self._option.deed
            deed = (deed.at_several(self._fight, self._targets) if self._targets[1:] else None) or deed
            deed = deed.at_square(self._square) if self._square and deed.area(self._fight) else deed
            deed = self.extras.adjust(self._fight, deed.adjusted(self.to_hit.value(), self.to_damage.value()))
            self.extras.offer(self._fight, deed)
            proposal = propose(self._fight, deed)
            if proposal.refusal and proposal.refusal.overridable:
                self.approach = approach(self._fight, deed)
                proposal = propose(self._scene, deed)
        self.deed, self.refusal, self.rolls = proposal.deed, proposal.refusal, proposal.rolls
        self.heading = self._option.label if self._option else ""
        self._show(proposal.explanation)
        self.changed.emit()

    @property
    def _scene(self) -> AnyFight:
        """The fight in which the deed would be done."""
        return self.approach.fight if self.approach else self._fight

    def _show(self, explanation: Explanation | None) -> None:
        if explanation and explanation.heading not in self.heading:
            self.heading += f" · {explanation.heading}"
        self.sums.write(lambda: explanation_html(self._game, explanation) if explanation else "")
        self.sums.setVisible(explanation is not None)
        for number, value in zip((self.to_hit, self.to_damage), _own_modifiers(self.deed), strict=True):
            number.setEnabled(value is not None)
        self._own.setVisible(explanation is not None and self.rolls and _own_modifiers(self.deed) != (None, None))
        found = odds_of(self._scene, self.deed) if self.deed and explanation and self.rolls else []
        only = found[0] if isinstance(found, list) and len(found) == 1 else None
        self.chance = f"{percent(only.lands)} to land" if only else ""
        self.bar.show_odds(only)
        names = {each: body.name for each in self.caught() if (body := self._fight.body(each))}
        friends = self.friends_caught = friends_caught(self._scene, self.deed) if self.deed else []
        self.odds.write(
            lambda: span(found.reason) if isinstance(found, Refusal) else odds_html(self._game, found, names, friends)
        )
        self.odds.setVisible(bool(found))

    def caught(self) -> list[Id]:
        return [part.target for part in self.deed.spelt_out(self._scene).each_target()] if self.deed else []


def _own_modifiers(deed: AnyDeed | None) -> tuple[int | None, int | None]:
    return deed.own_modifiers() if deed else (None, None)
