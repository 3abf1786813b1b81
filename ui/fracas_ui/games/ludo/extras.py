"""On the attack card: the double shot, the bonus attack, the reaction, and advantage that the GM grants."""

from functools import partial
from itertools import permutations

from msgspec.structs import replace

from fracas.core.command import AnyDeed
from fracas.core.game import AnyGame
from fracas.games.ludo.attack import Attack
from fracas.games.ludo.fight import LudoFight
from fracas.games.ludo.options import double_shot_partner
from fracas.games.ludo.punch import Punch
from fracas.ids import owner
from fracas.narration.wording import explain
from fracas_ui.action_card.extras import Extras
from fracas_ui.widgets.layouts import Flow


class LudoExtras(Extras):
    def __init__(self, game: AnyGame) -> None:
        super().__init__()
        self.double = self.tick("Double shot", explain(game, "double shot"))
        self.bonus = self.tick("Bonus attack", "After an attack with one of a dual-wielded pair. (19.10)")
        self.reaction = self.tick("Reaction", "One attack outside its own turn, when the GM allows it. (our ruling)")
        help = "You grant it, as one more source. (our ruling)"
        self.edges = {edge: self.tick(edge.capitalize(), help) for edge in ("advantage", "disadvantage")}
        for box, other in permutations(self.edges.values()):
            box.pressed.connect(partial(other.setChecked, False))
        self.setLayout(Flow(self.double, self.bonus, self.reaction, *self.edges.values(), spacing=10))

    def start(self, fight: LudoFight, deed: AnyDeed) -> None:
        self.double.setChecked(bool(isinstance(deed, Attack) and deed.partner))
        self.bonus.setChecked(isinstance(deed, Attack) and deed.bonus)
        self.reaction.setChecked(isinstance(deed, Attack | Punch) and deed.reaction)
        for edge, box in self.edges.items():
            box.setChecked(isinstance(deed, Attack) and deed.edge == edge)

    def adjust(self, fight: LudoFight, deed: AnyDeed) -> AnyDeed:
        if isinstance(deed, Attack):
            partner = double_shot_partner(fight, deed) if self.double.isChecked() else ""
            edge = next((edge for edge, box in self.edges.items() if box.isChecked()), None)
            deed = replace(deed, partner=partner, bonus=self.bonus.isChecked(), edge=edge)
        return replace(deed, reaction=self.reaction.isChecked()) if isinstance(deed, Attack | Punch) else deed

    def offer(self, fight: LudoFight, deed: AnyDeed) -> None:
        party, attack = fight.fighter(owner(deed.by)), deed if isinstance(deed, Attack) else None
        self.setVisible(isinstance(deed, Attack | Punch))
        self.double.setEnabled(bool(attack and double_shot_partner(fight, attack)))
        self.bonus.setEnabled(bool(attack and party.dual_wielding))
        self.reaction.setEnabled(isinstance(deed, Attack | Punch) and party.id != fight.turn)
        for box in self.edges.values():
            box.setEnabled(attack is not None)
