"""What the menus do to the current fight, and to the fighter that is selected."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from fracas.core.command import AnyCommand, Refusal
from fracas.core.conditions import find
from fracas.core.fighter import Fighter
from fracas.core.gm_commands import EndTurn, SetCondition
from fracas.core.roster import Duplicate, Edit, Join, Remove, SetDice
from fracas.gameplay.ordering import as_newcomer, edited_together, rearranging
from fracas.gameplay.party import enlisting, marking
from fracas.ids import NOBODY, Id
from fracas.narration.shorten import brief
from fracas.narration.wording import condition_name, words
from fracas.session.library import LibraryEntry
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.controller.library_controller import LibraryController, named
from fracas_ui.games import views_of
from fracas_ui.platform.settings import REMINDERS
from fracas_ui.widgets.menus import SEPARATOR, Action, MenuEntry
from fracas_ui.widgets.notice import Notice
from fracas_ui.widgets.plain import pop_up

if TYPE_CHECKING:
    from fracas_ui.dialogs.fighter import FighterDialog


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
        def submit(command: AnyCommand) -> Refusal | None:
            controller = self._context.controller
            return controller.submit(as_newcomer(controller.fight, command) if isinstance(command, Join) else command)

        pop_up(self._dialog(fighter_id, submit))

    def edit_selected(self) -> None:
        self.edit_together(self._context.selection.fighters)

    def edit_together(self, fighters: Sequence[Fighter]) -> None:
        """What the GM changes on the first one's sheet is changed on them all."""
        if len(fighters) < 2:
            self.edit(fighters[0].id if fighters else NOBODY)
            return

        def submit(edit: AnyCommand) -> Refusal | None:
            assert isinstance(edit, Edit)
            return self._context.controller.submit(*edited_together(fighters, edit), label=f"Edit {len(fighters)}")

        dialog = self._dialog(fighters[0].id, submit)
        dialog.setWindowTitle(f"Edit {len(fighters)} together")
        dialog.form.editors["name"].widget.setEnabled(False)
        pop_up(dialog)

    def _dialog(self, fighter_id: Id, submit: Callable[[AnyCommand], Refusal | None]) -> "FighterDialog":
        from fracas_ui.dialogs.fighter import FighterDialog

        context = self._context
        views, weapons = views_of(context.game), self._library_controller.armoury(context.game)
        return FighterDialog(context.fight, views, submit, self._window, fighter_id, weapons, context.kept_powers())

    def toggle_player(self) -> None:
        fighters = self._context.selection.fighters
        if all(each.player for each in fighters):
            self._context.do(*marking(fighters, False), label="Run by the GM")
        else:
            self._context.do(*enlisting(self._context.fight, fighters), label="Run by a player")

    def make_attacker(self) -> None:
        if body := self._context.selection.body:
            self._context.selector.aim(body.id)

    def toggle(self, key: str) -> None:
        """Set a flag on all who are selected, or clear it if they all have it."""
        fighters = self._context.selection.fighters
        value = not all(getattr(each, key) for each in fighters)
        self._for_each("Edit", [Edit(target=each.id, changes={key: value}) for each in fighters])

    def duplicate(self) -> None:
        self._for_each("Duplicate", [Duplicate(target=each.id) for each in self._context.selection.fighters])

    def remove(self) -> None:
        self._for_each("Remove", [Remove(target=each.id) for each in self._context.selection.fighters])

    def _for_each(self, verb: str, commands: list[AnyCommand]) -> None:
        self._context.do(*commands, label=f"{verb} {len(commands)}" if commands[1:] else "")

    def keep_in_library(self) -> None:
        """Keep all who are selected. Where the library has another version of any, the GM is asked which to keep."""
        fight, fighters, library = self._context.fight, self._context.selection.fighters, self._library_controller
        post, found = self._context.notice_posted.emit, library.library.keeping(fight, fighters)
        fresh = [new for old, new in found if old is None]
        changed = [(old, new) for old, new in found if old and old != new]

        def swap(pairs: list[tuple[LibraryEntry, LibraryEntry]]) -> None:
            for old, new in pairs:
                library.replace(old, new)

        def update() -> None:
            swap(changed)
            back = ("Take it back", partial(swap, [(new, old) for old, new in changed]))
            post(Notice(f"{_are([new for _, new in changed])} updated in the library.", (back,)))

        def keep_both() -> None:
            differing = [each for each in fighters if library.library.updating(fight, each) in changed]
            post(Notice(" ".join(library.keep_fighter(fight, each.id) for each in differing)))

        if fresh:
            library.put(fresh, f"keep {named(fresh)}")
            post(Notice(f"{_are(fresh)} kept in the library."))
        if changed:
            offers = ("Update them" if changed[1:] else "Update it", update), ("Keep both", keep_both)
            post(Notice(f"The library has another version of {_names([old for old, _ in changed])}.", offers))
        elif found and not fresh:
            post(Notice(f"{_are([new for _, new in found])} already in the library, just as here."))

    def move_in_order(self, step: int | None) -> None:
        """Move the selected fighter a step along the turn order or, with None, to its head."""
        context = self._context
        if fighter := context.selection.fighter:
            order = [each.id for each in context.fight.order]
            now = order.index(fighter.id)
            place = 0 if step is None else min(max(now + step, 0), len(order) - 1)
            if place != now:
                order.insert(place, order.pop(now))
                if context.do(rearranging(context.fight, order)):
                    context.selector.focus(fighter.bodies()[0].id)

    # The entries of submenus.

    def condition_choices(self) -> list[MenuEntry]:
        """A tick for each of the game's conditions, and for each of the GM's own that somebody selected has."""
        context, bodies = self._context, self._context.selection.bodies
        own = {each.name: condition_name(each) for body in bodies for each in body.conditions}
        whom = brief(bodies[0].name) if len(bodies) == 1 else f"{len(bodies)} selected"
        entries: list[MenuEntry] = []
        for name, text in ({name: words(name) for name in context.fight.condition_names} | own).items():
            bearers = [body for body in bodies if find(body.conditions, name)]
            commands: list[AnyCommand] = [SetCondition(target=body.id, remove=name) for body in bearers]
            commands = commands or [SetCondition(target=body.id, add=name) for body in bodies]
            run = partial(self._for_each, f"End {text} on" if bearers else f"{text} on", commands)
            entries.append(Action(f"{whom}: {text}", run, checked=partial(bool, bearers)))
        return entries

    def dice_choices(self) -> list[MenuEntry]:
        fighters = self._context.fight.order

        def only(text: str, throwers: set[Id]) -> Action:
            wrong = [each for each in fighters if each.real_dice != (each.id in throwers)]
            changes = ((tuple(each.id for each in wrong if each.real_dice != real), real) for real in (False, True))
            commands = [SetDice(targets=targets, real=real) for targets, real in changes if targets]
            return Action(text, partial(self._context.do, *commands, label=text), checked=lambda: not wrong)

        everyone, players = {each.id for each in fighters}, {each.id for each in fighters if each.player}
        return [
            only("The app rolls for everyone", set()),
            *([only("The players roll real dice", players)] if players and players != everyone else []),
            only("Everyone rolls real dice", everyone),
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


def _names(entries: Sequence[LibraryEntry]) -> str:
    return ", ".join(brief(each.name, 40) for each in entries) if len(entries) <= 5 else named(entries)


def _are(entries: Sequence[LibraryEntry]) -> str:
    return f"{_names(entries)} {'are' if entries[1:] else 'is'}"
