"""What a game shows of itself. These defaults serve any game of combatants; a game overrides what it needs to."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from fracas.core.command import Sum
from fracas.core.fight import AnyFight
from fracas.core.fighter import Combatant, Fighter
from fracas.core.game import AnyGame
from fracas.core.roster import RollInitiative
from fracas.core.schema import Sheet
from fracas.dice.roller import bonus
from fracas.narration.wording import condition_effect, condition_help, condition_name, duration_text, explain
from fracas_ui.action_card.extras import Extras
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.dialogs.weapon_picker import WeaponPicker
from fracas_ui.models.fighters import Fact, LiveFighterModel
from fracas_ui.models.weapons import weapon_help
from fracas_ui.panels.fighters import CombatantCards, InitiativeList
from fracas_ui.platform import theme
from fracas_ui.widgets.badge import Badge
from fracas_ui.widgets.menus import Action, MenuEntry, Submenu
from fracas_ui.widgets.notice import Notice


@dataclass(frozen=True)
class Scene:
    """What the player screen shows beside the turn order."""

    widget: QWidget
    refresh: Callable[[], None]


class GameViews:
    stage_title, roster_title = "Combatants", "Initiative"
    initiative = True  # whether fighters are seated by a number, and can join several at a time
    primer: tuple[str, ...] = (
        "Whoever has the turn is the attacker. Click a target's card, and press Enter.",
        "Type −7 or +3 to damage or heal the selected one. Right-click it for conditions and more.",
        "Ctrl+K finds any action.",
    )

    def stage(self, context: EncounterContext, fighters: LiveFighterModel) -> QWidget:
        return CombatantCards(context, fighters)

    def roster(self, context: EncounterContext, fighters: LiveFighterModel) -> QWidget:
        return InitiativeList(context, fighters)

    def top_bar_strip(self, context: EncounterContext) -> QWidget:
        """What stands beside the round and the turn."""
        return QWidget()

    def scene(self, view: Callable[[], Any]) -> Scene | None:
        """What draws the game's `fight_view.Scene`."""
        return None

    def extras(self, game: AnyGame) -> Extras:
        return Extras()

    def weapon_picker(self, game: AnyGame, fight: Any, carried: tuple[str, ...], sheet: Sheet) -> WeaponPicker[Any]:
        return WeaponPicker(game, fight, carried, sheet)

    def badge(self, place: int, colour: str) -> Badge:
        """The mark of the side that joined in this place, and has this colour of its own, if any."""
        series = theme.colours().series
        return Badge(series[place % len(series)], place + place // len(series))

    def badges(self, fight: AnyFight) -> dict[str, Badge]:
        """A colour and a shape for each side, in the order that the sides joined."""
        sides = list(dict.fromkeys(each.team for each in fight.fighters))
        return {each.id: self.badge(sides.index(each.team), fight.colour(each)) for each in fight.fighters}

    def facts(self, game: AnyGame, fight: Any, fighter: Any) -> Iterator[Fact]:
        """The lines of a fighter's card."""
        yield from self.stat_facts(game, fight, fighter)
        if isinstance(fighter, Combatant):
            yield from _weapon_facts(game, fight, fighter)
        yield from condition_facts(game, fight, fighter)
        if fighter.note:
            yield Fact(" · ".join(filter(None, fighter.note.splitlines())), fighter.note, "muted")

    def stat_facts(self, game: AnyGame, fight: Any, fighter: Any) -> Iterable[Fact]:
        """Its defences, and what it has left to do."""
        return ()

    def fight_actions(self, context: EncounterContext, window: QWidget) -> list[MenuEntry]:
        return [Action("Roll initiative for all", partial(context.do, RollInitiative()), ("I",))]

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
    parts = " ".join([total.base, *map(str, total.modifiers)])
    help = "\n".join(
        [f"{total.base} to begin with", *(f"{each}: {explain(game, each.label)}" for each in total.modifiers)]
    )
    text = f"{total.title} {int(total.base) + bonus(total.modifiers)}"
    return Fact(f"{text} = {parts}" if total.modifiers else text, help)


def condition_facts(game: AnyGame, fight: AnyFight, fighter: Fighter) -> Iterator[Fact]:
    for body in fighter.bodies():
        for each in body.conditions:
            lasts = f", {duration_text(fight, each)}" if each.ends else ""
            effect = "" if each.name == fighter.down else f": {condition_effect(game, each).rpartition(' (')[0]}"
            yield Fact(f"{condition_name(each)}{lasts}{effect}", condition_help(game, fight, each), "warning", lines=3)


def _weapon_facts(game: AnyGame, fight: AnyFight, fighter: Combatant) -> Iterator[Fact]:
    for name in dict.fromkeys(fighter.weapons):
        weapon, count, dropped = fight.weapon(name), fighter.weapons.count(name), fighter.dropped.count(name)
        in_hand = name == fighter.in_hand and fighter.holds(name)
        state = ["in hand"] * in_hand + [f"{dropped} on the ground" if count > 1 else "on the ground"] * bool(dropped)
        text = f"{name}{f' ×{count}' if count > 1 else ''}  {next(iter(weapon.damages().values()), '')}"
        tone = "text" if in_hand else "muted" if fighter.holds(name) else "danger"
        yield Fact(text, weapon_help(game, weapon), tone, ", ".join(state))
