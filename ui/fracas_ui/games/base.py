"""What a game shows of itself. These defaults serve any game of combatants; a game overrides what it needs to."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from PySide6.QtCore import QRect
from PySide6.QtWidgets import QDialog, QWidget

from fracas.core.command import Sum
from fracas.core.fighter import Combatant
from fracas.core.game import AnyGame
from fracas.core.schema import Sheet
from fracas.dice.roller import signed
from fracas.gameplay.option_list import total_text
from fracas.ids import Id
from fracas.narration.wording import explain
from fracas_ui.action_card.extras import Extras
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.controller.session_controller import Controller
from fracas_ui.models.fighters import Fact, FighterModel
from fracas_ui.panels.cards import Cards
from fracas_ui.platform import theme
from fracas_ui.widgets.badge import Badge
from fracas_ui.widgets.menus import Action, MenuEntry, Submenu
from fracas_ui.widgets.notice import Notice

if TYPE_CHECKING:
    from fracas.narration.projection import Aim
    from fracas_ui.dialogs.weapon_picker import WeaponPicker


class Scene(Struct, frozen=True):
    """What the player screen shows beside the turn order."""

    widget: QWidget
    refresh: Callable[[], None]
    locate: Callable[[Id], QRect] | None = None  # where in the widget a body is, by its id in the view
    show_aim: "Callable[[Aim | None], None] | None" = None  # in place of `locate`, if it draws the aim itself


class GameViews:
    stage_title, roster_title = "Combatants", "Initiative"
    digits_do = "Number keys: pick a weapon or a power"
    initiative = True  # whether fighters are seated by a number, and can join several at a time
    own_keys: tuple[str, ...] = ()  # the keys that its actions take over from the shared ones
    primer: tuple[str, ...] = (
        "Click an enemy, and press Enter. The number keys pick a weapon or a power.",
        "Type −7 or +3 to damage or heal whoever is selected. Ctrl+K finds any action.",
    )

    def stage(self, context: EncounterContext, fighters: FighterModel) -> QWidget:
        return Cards(context, fighters)

    def under_order(self, context: EncounterContext) -> QWidget | None:
        """What stands between the order and the sheet."""
        return None

    def option_row(self, context: EncounterContext, weapons: QWidget) -> QWidget:
        """What stands under the stage. It must hold the row of `weapons`."""
        return weapons

    def new_game(self, controller: Controller, parent: QWidget) -> QDialog:
        """The dialog that starts a whole game, where `Game.whole_game` says that there is one."""
        raise NotImplementedError

    def digit(self, context: EncounterContext, number: int) -> bool:
        """Use a number key and return True, or leave it to pick a weapon."""
        return False

    def top_bar_strip(self, context: EncounterContext) -> QWidget:
        """What stands beside the round and the turn."""
        return QWidget()

    def scene(self, view: Callable[[], Any]) -> Scene | None:
        """What draws the game's `fight_view.Scene`. By default that is a map."""
        from fracas_ui.map.players_map import PlayersMap

        shown = PlayersMap(view, lambda fighter: self.badge(fighter.place, fighter.colour))
        return Scene(shown, shown.refresh, show_aim=shown.show_aim)

    def extras(self, game: AnyGame) -> Extras:
        return Extras()

    def weapon_picker(self, game: AnyGame, fight: Any, carried: tuple[str, ...], sheet: Sheet) -> "WeaponPicker[Any]":
        from fracas_ui.dialogs.weapon_picker import WeaponPicker

        return WeaponPicker(game, fight, carried, sheet)

    def badge(self, place: int, colour: str) -> Badge:
        """The mark of the side that has this place in the palette, and has this colour of its own, if any."""
        sides = theme.colours().sides
        return Badge(sides[place % len(sides)], place + place // len(sides))

    def defence(self, game: AnyGame, fight: Any, fighter: Any) -> Fact | None:
        """The figure that attacks must beat, with its name as the aside."""
        return None

    def status(self, fight: Any, fighter: Any) -> str:
        """What the one whose turn it is has left to do, in a few words."""
        return ""

    def facts(self, game: AnyGame, fight: Any, fighter: Any) -> Iterable[Fact]:
        """The other figures of its sheet, each with its name as the aside."""
        return ()

    def weapon_state(self, fight: Any, fighter: Any, name: str) -> str:
        """A few words beside a weapon on the sheet."""
        if not isinstance(fighter, Combatant):
            return ""
        count, dropped = fighter.weapons.count(name), fighter.dropped.count(name)
        states = {
            f"×{count}": count > 1,
            "in hand": name == fighter.in_hand and fighter.holds(name),
            f"{dropped} on the ground" if count > 1 else "on the ground": dropped,
        }
        return ", ".join(text for text, holds in states.items() if holds)

    def standings(self, fight: Any) -> list[tuple[str, str]]:
        """The sides in their places, each with how it ended."""
        sizes = Counter(each.team for each in fight.fighters)
        standing = Counter(each.team for each in fight.fighters if not each.out)
        places = sorted(sizes, key=lambda side: (side != fight.winner(), -standing[side]))
        return [(side, f"{standing[side]} of {sizes[side]} standing") for side in places]

    def fight_actions(self, context: EncounterContext, window: QWidget) -> list[MenuEntry]:
        return []

    def fighter_actions(self, context: EncounterContext, window: QWidget) -> list[MenuEntry]:
        def actions() -> list[Action]:
            by = context.selection.focus
            options = context.game.untargeted_options(context.fight, by) if context.fight.body(by) else ()
            return [Action(option.label, partial(context.do, option.command)) for option in options]

        return [Submenu("Spend an action to", actions, actions)]

    def news(self, context: EncounterContext, before: Any) -> Iterable[Notice]:
        """What the GM should be told, now that a step has led here from `before`."""
        return ()


def sum_fact(game: AnyGame, total: Sum) -> Fact:
    """A defence, with its breakdown."""
    help = [f"{total.base} to begin with", *(f"{each}: {explain(game, each.label)}" for each in total.modifiers)]
    return Fact(total_text(total), "\n".join(help), aside=total.title)


def scores(*pairs: tuple[str, int]) -> Iterator[Fact]:
    """Those of a sheet's scores that are not zero."""
    return (Fact(signed(value), aside=name) for name, value in pairs if value)
