"""Secret Wars in the window."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from fracas.core.game import AnyGame
from fracas.core.schema import Sheet
from fracas.dice.roller import signed
from fracas.games.secret_wars import handling
from fracas.games.secret_wars.fight import ACTIONS, Agent, SecretFight
from fracas_ui.action_card.extras import Extras
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.games.base import GameViews, scores, sum_fact
from fracas_ui.games.secret_wars.bulk import bulk_words
from fracas_ui.models.fighters import Fact
from fracas_ui.widgets.menus import Action, MenuEntry

if TYPE_CHECKING:
    from fracas_ui.games.secret_wars.picker import SizedPicker

LOAD_HELP = "Above 5 + STR it is encumbered, and 10 + STR is the most. (Size and Bulk) The effect is your call."


class SecretViews(GameViews):
    def extras(self, game: AnyGame) -> Extras:
        from fracas_ui.games.secret_wars.extras import SecretExtras

        return SecretExtras(game)

    def weapon_picker(self, game: AnyGame, fight: SecretFight, carried: tuple[str, ...], sheet: Sheet) -> "SizedPicker":
        from fracas_ui.games.secret_wars.picker import SizedPicker

        return SizedPicker(game, fight, carried, sheet)

    def defence(self, game: AnyGame, fight: SecretFight, fighter: Agent) -> Fact:
        return sum_fact(game, fight.armor_sum(fighter))

    def status(self, fight: SecretFight, fighter: Agent) -> str:
        left = 0 if fighter.out else fighter.actions_left
        penalty = handling.multiple_attack_penalty(handling.earlier_attacks(fight, fighter), fight.wielded(fighter))
        actions = f"{'●' * left}{'○' * (ACTIONS - left)} {left} action{'s' * (left != 1)}"
        return f"{actions}, next attack {signed(penalty)}" if penalty and left else actions

    def facts(self, game: AnyGame, fight: SecretFight, fighter: Agent) -> Iterator[Fact]:
        yield Fact(str(fighter.defense), "Manoeuvres must reach its Defense.", aside="Defense")
        yield from scores(("STR", fighter.strength), ("DEX", fighter.dex), ("CON", fighter.con))
        yield Fact(bulk_words(fight, fighter), LOAD_HELP, aside="Bulk")
        if (load := fight.load(fighter)) != "free":
            yield Fact(load.capitalize(), LOAD_HELP, "warning")
        if fighter.spent.reaction:
            yield Fact("Reaction used", "It is renewed as its turn starts. (our ruling)", "muted")

    def fighter_actions(self, context: EncounterContext, window: QWidget) -> list[MenuEntry]:
        def check() -> None:
            from fracas_ui.games.secret_wars import checks

            checks.check(context, window)

        def conceal() -> None:
            from fracas_ui.games.secret_wars import checks

            checks.conceal(context, window)

        return [
            *super().fighter_actions(context, window),
            Action("Skill check against a DC…", check, ("Shift+K",), lambda: context.selection.fighter),
            Action("Conceal a weapon…", conceal, when=lambda: context.selection.fighter),
        ]


VIEWS = SecretViews()
