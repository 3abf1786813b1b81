"""On the attack card: a reaction, the distance, precision damage, and Finesse."""

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLineEdit

from fracas.core.command import AnyDeed
from fracas.core.game import AnyGame
from fracas.core.schema import MAX_NUMBER
from fracas.games.secret_wars import handling
from fracas.games.secret_wars.attack import Attack
from fracas.games.secret_wars.fight import SecretFight
from fracas.games.secret_wars.manoeuvres import Manoeuvre
from fracas.games.secret_wars.weapons import SecretWeapon
from fracas.narration.wording import explain
from fracas_ui.action_card.extras import Extras
from fracas_ui.widgets.editors import Number, combo
from fracas_ui.widgets.layouts import Flow, column
from fracas_ui.widgets.plain import label, tip


def _weapon(fight: SecretFight, deed: AnyDeed) -> SecretWeapon | None:
    return fight.weapon(name) if (name := deed.weapon_name) else None


def _is_blast(fight: SecretFight, deed: AnyDeed) -> bool:
    return isinstance(deed, Attack) and (weapon := _weapon(fight, deed)) is not None and "blast" in weapon.traits


def _has_range(fight: SecretFight, deed: AnyDeed) -> bool:
    return isinstance(deed, Attack) and (deed.mode != "melee" or _is_blast(fight, deed))


class SecretExtras(Extras):
    def __init__(self, game: AnyGame) -> None:
        super().__init__()
        self.reaction = self.tick("Reaction", "One reaction, outside its own turn. (our ruling)")
        self.distance = Number("Distance in feet", 0, MAX_NUMBER)
        self.distance.setSingleStep(5)
        self.distance.setSuffix(" ft away")
        self.distance.setSpecialValueText("Distance: near")
        self.distance.setToolTip(
            tip(f"The distance in feet. It is remembered for these two, and overrules a map. {explain(game, 'range')}")
        )
        self.precision = QLineEdit(placeholderText="Precision")
        self.precision.setAccessibleName("Precision damage")
        self.precision.setToolTip(tip("Dice of precision damage, such as 1d6."))
        self.precision.setFixedWidth(self.fontMetrics().height() * 5)
        self.ability = combo("Ability", [("STR or DEX", None), ("STR", "str"), ("DEX", "dex")])
        self.ability.setToolTip(tip(explain(game, "finesse")))
        self._cone = label("Ctrl-click the others who are in the cone.", "muted", wrap=True)
        self._cone.setToolTip(tip(explain(game, "blast")))
        controls = Flow(self.reaction, self.distance, self.precision, self.ability, spacing=6)
        self.setLayout(column(controls, self._cone, spacing=4))
        for signal in (self.distance.valueChanged, self.precision.textEdited, self.ability.activated):
            signal.connect(self._edited)

    def _edited(self) -> None:
        self.changed.emit()

    def start(self, fight: SecretFight, deed: AnyDeed) -> None:
        attack = deed if isinstance(deed, Attack) else None
        either = deed if isinstance(deed, Attack | Manoeuvre) else None
        with QSignalBlocker(self):
            self.reaction.setChecked(bool(either and either.reaction))
            self.distance.setValue(attack.distance if attack else 0)
            self.precision.setText(attack.precision if attack else "")
            self.ability.setCurrentIndex(max(0, self.ability.findData(either.ability if either else None)))

    def adjust(self, fight: SecretFight, deed: AnyDeed) -> AnyDeed:
        finesse = handling.may_finesse(fight.fighter(deed.by), _weapon(fight, deed))
        deed = replace(
            deed, reaction=self.reaction.isChecked(), ability=self.ability.currentData() if finesse else None
        )
        if not isinstance(deed, Attack):
            return deed
        return replace(
            deed,
            distance=self.distance.value() if _has_range(fight, deed) else 0,
            precision=self.precision.text().strip(),
        )

    def offer(self, fight: SecretFight, deed: AnyDeed) -> None:
        blast = _is_blast(fight, deed)
        self.reaction.setVisible(deed.by != fight.turn or self.reaction.isChecked())
        mapped = fight.fighter(deed.by).at and all(fight.fighter(each.target).at for each in deed.each_target())
        self.distance.setVisible(_has_range(fight, deed) and not (mapped and blast))
        self.distance.setSpecialValueText("Distance: the map's" if mapped else "Distance: near")
        self.precision.setVisible(isinstance(deed, Attack) and not blast)
        self.ability.setVisible(handling.may_finesse(fight.fighter(deed.by), _weapon(fight, deed)))
        self._cone.setVisible(blast and not mapped and len(deed.each_target()) == 1)
