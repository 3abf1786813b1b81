"""What the menus do to the current fight, and to the fighter that is selected."""

from functools import partial

from PySide6.QtWidgets import QWidget

from fracas.core.gm_commands import Configure, EndTurn, SetCondition
from fracas.core.roster import Duplicate, Edit, Remove, Reorder, SetDice
from fracas.ids import NOBODY, Id
from fracas.narration.shorten import brief
from fracas.narration.wording import condition_name, words
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.controller.library_controller import LibraryController
from fracas_ui.dialogs import conditions, health
from fracas_ui.dialogs.fighter import FighterDialog
from fracas_ui.games import views_of
from fracas_ui.platform.settings import REMINDERS
from fracas_ui.widgets.menus import SEPARATOR, Action, MenuEntry
from fracas_ui.widgets.notice import Notice
from fracas_ui.widgets.plain import pop_up

HEALTH = {"numbers": "As numbers", "words": "As words", "nothing": "Not at all"}


class FighterActions:
    def __init__(self, context: EncounterContext, library_controller: LibraryController, window: QWidget) -> None:
        self._context, self._library_controller, self._window = context, library_controller, window

    def end_turn(self) -> None:
        """A reminder is shown after the turn has ended, so that it never needs an answer."""
        context = self._context
        reminder = context.game.reminder(context.fight) if context.fight.fighters and REMINDERS.get() else ""
        if context.do(EndTurn()) and reminder:
            context.notice_posted.emit(Notice(reminder, (("Go back", context.controller.stack.undo),)))

    def add(self) -> None:
        self.edit(NOBODY)

    def edit(self, fighter_id: Id) -> None:
        context = self._context
        views, weapons = views_of(context.game), self._library_controller.armoury(context.game)
        pop_up(FighterDialog(context.fight, views, context.controller.submit, self._window, fighter_id, weapons))

    def edit_selected(self) -> None:
        fighter = self._context.selection.fighter
        self.edit(fighter.id if fighter else NOBODY)

    def change_hp(self) -> None:
        pop_up(health.dialog(self._context, self._window))

    def add_condition(self) -> None:
        pop_up(conditions.dialog(self._context, self._window))

    def make_attacker(self) -> None:
        if body := self._context.selection.body:
            self._context.selector.aim(body.id)

    def toggle(self, key: str) -> None:
        if fighter := self._context.selection.fighter:
            self._context.do(Edit(target=fighter.id, changes={key: not getattr(fighter, key)}))

    def duplicate(self) -> None:
        if fighter := self._context.selection.fighter:
            self._context.do(Duplicate(target=fighter.id))

    def remove(self) -> None:
        if fighter := self._context.selection.fighter:
            self._context.do(Remove(target=fighter.id))

    def keep_in_library(self) -> None:
        context = self._context
        if fighter := context.selection.fighter:
            context.notice_posted.emit(Notice(self._library_controller.keep_fighter(context.fight, fighter.id)))

    def move_in_order(self, step: int | None) -> None:
        """Move the selected fighter a step along the turn order or, with None, to its head."""
        context = self._context
        if fighter := context.selection.fighter:
            order = [each.id for each in context.fight.order]
            now = order.index(fighter.id)
            place = 0 if step is None else min(max(now + step, 0), len(order) - 1)
            if place != now:
                order.insert(place, order.pop(now))
                if context.do(Reorder(order=tuple(order))):
                    context.selector.focus(fighter.bodies()[0].id)

    # The entries of submenus.

    def condition_choices(self) -> list[MenuEntry]:
        """A tick for each of the game's conditions, and for each of the GM's own that the selected body has."""
        context, body = self._context, self._context.selection.body
        if body is None:
            return []
        had = {each.name: condition_name(each) for each in body.conditions}
        entries: list[MenuEntry] = []
        for name, text in ({name: words(name) for name in context.fight.condition_names} | had).items():
            command = (
                SetCondition(target=body.id, remove=name) if name in had else SetCondition(target=body.id, add=name)
            )
            entries.append(
                Action(f"{brief(body.name)}: {text}", partial(context.do, command), checked=partial(bool, name in had))
            )
        return entries

    def dice_choices(self) -> list[MenuEntry]:
        fighters = self._context.fight.order

        def everyone(text: str, real: bool) -> Action:
            others = tuple(each.id for each in fighters if each.real_dice != real)
            commands = [SetDice(targets=others, real=real)] if others else []
            return Action(text, partial(self._context.do, *commands), checked=lambda: not others)

        return [
            everyone("The app rolls for everyone", False),
            everyone("Everyone rolls real dice", True),
            SEPARATOR,
            *(
                Action(
                    f"{brief(each.name, 40)} rolls real dice",
                    partial(self._context.do, SetDice(targets=(each.id,), real=not each.real_dice)),
                    checked=partial(bool, each.real_dice),
                )
                for each in fighters
            ),
        ]

    def health_choices(self) -> list[Action]:
        return [
            Action(
                text,
                partial(self._context.do, Configure(changes={"players_see": key})),
                checked=partial(bool, self._context.fight.players_see == key),
            )
            for key, text in HEALTH.items()
        ]
