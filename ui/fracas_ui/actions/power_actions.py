"""What the menus and the card do with powers, saves and rests."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from fracas.core.command import Refusal
from fracas.core.power_events import IDLING
from fracas.core.powers import Power
from fracas.core.rest import Rest
from fracas.core.schema import Sheet, sheet_of
from fracas.core.use import Use
from fracas.errors import FracasError, fold
from fracas.gameplay.power_stock import giving, redefining, stock
from fracas.ids import NOBODY, Id
from fracas.narration.shorten import brief
from fracas.narration.wording import problem
from fracas.session.library import power_entry
from fracas_ui.action_card.card import ActionCard
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.controller.library_controller import LibraryController
from fracas_ui.widgets.menus import SEPARATOR, Action, MenuEntry, Submenu
from fracas_ui.widgets.notice import Notice

SOMETHING_ELSE = Power(name="Something else")
SPENDING = Power(name=IDLING)
USUAL_SAVE = Power(name="Dexterity save", save="dexterity", dc=15)


class PowerActions:
    card: ActionCard

    def __init__(self, context: EncounterContext, library_controller: LibraryController, window: QWidget) -> None:
        self._context, self._library_controller, self._window = context, library_controller, window
        context.kept_powers = self._kept

    def _kept(self) -> list[Sheet]:
        return self._library_controller.powers(self._context.game)

    def serve(self, card: ActionCard) -> None:
        self.card = card
        card.keep_power_requested.connect(self.keep)
        card.edit_power_requested.connect(self.edit)

    def _anyone(self) -> bool:
        return bool(self._context.fight.fighters)

    def fight_entries(self) -> list[MenuEntry]:
        return [
            Action("Improvise a power", self.improvise, ("0",), self._anyone, id="improvise"),
            Action("Spend an action on something else", self.spend, ("Q",), self._anyone),
            Submenu("Rest", self._rests, self._anyone),
        ]

    def selected_entries(self) -> list[MenuEntry]:
        return [
            Action("Ask for a save or a check", self.ask_save, ("K",), self._anyone),
            Submenu("Give a power", self._on_offer, self._anyone),
        ]

    def improvise(self) -> None:
        """The last improvised power is offered again, and typing replaces it."""
        form = self.card.power.form
        self._start(Use(by=self._context.selection.usual_user, power=(form and form.power) or SOMETHING_ELSE))

    def ask_save(self) -> None:
        self._context.selector.choose(body.id for body in self._context.selection.bodies)
        self._start(Use(power=USUAL_SAVE))

    def _start(self, use: Use) -> None:
        assert isinstance(use.power, Power)
        self._context.selector.pick_option(replace(use, power=replace(use.power)))  # a copy fills the fields afresh
        self.card.power.take_keyboard()

    def spend(self) -> None:
        self._context.do(Use(by=self._context.selection.usual_user, power=SPENDING))

    def keep(self, power: Power, fighter_id: Id) -> None:
        context = self._context
        if fighter_id == NOBODY:
            try:
                notice = Notice(self._library_controller.keep(power_entry(context.game, sheet_of(power))))
            except FracasError as error:
                notice = Notice(problem(error), problem=True)
            context.notice_posted.emit(notice)
            return
        use, fighter = context.selection.using, context.fight.fighter(fighter_id)
        if context.do(giving(fighter, power), label=f"Keep {power.name} for {fighter.name}") and use:
            kept = [name for name in context.fight.fighter(fighter_id).powers if name not in fighter.powers]
            name = next(each for each in (*kept, *fighter.powers) if each in kept or fold(each) == fold(power.name))
            context.selector.pick_option(replace(use, power=name))

    def edit(self, name: str) -> None:
        """Change a power for everyone in the fight who has it."""
        context, use = self._context, self._context.selection.using

        def save(power: Power) -> Refusal | None:
            commands = redefining(context.fight, name, power)
            refusal = context.controller.submit(*commands, label=f"Edit {name}")
            if refusal is None and use:
                context.selector.pick_option(replace(use, power=name if len(commands) == 1 else power.name))
            return refusal

        from fracas_ui.dialogs.power_list import edit_power

        edit_power(context.fight, context.fight.power(name), stock(context.fight, self._kept()), save, self._window)

    def _on_offer(self) -> list[MenuEntry]:
        context = self._context

        def give(power: Power) -> Refusal | None:
            context.do(*(giving(each, power) for each in context.selection.fighters), label=f"Give {power.name}")
            return None

        from fracas_ui.dialogs.power_list import power_entries

        return power_entries(context.fight, stock(context.fight, self._kept()), give, self._window)

    def _rests(self) -> list[MenuEntry]:
        context, fighters = self._context, self._context.selection.fighters
        whom = f"the {len(fighters)} selected" if fighters[1:] else brief(fighters[0].name)

        def rests(name: str, targets: tuple[Id, ...]) -> list[MenuEntry]:
            return [
                Action(f"{length} rest for {name}", partial(context.do, Rest(targets=targets, long=length == "Long")))
                for length in ("Short", "Long")
            ]

        present, side = context.fight.fighters, context.fight.fighters[0].team
        party = tuple(each.id for each in present if each.player)
        allies = tuple(each.id for each in present if each.team == side)  # the likeliest party, where none is marked
        name, together = ("the party", party) if party else (brief(side), allies if allies[1:] else ())
        first = [*rests(name, together), SEPARATOR] if together else []
        return [*first, *rests(whom, tuple(each.id for each in fighters)), SEPARATOR, *rests("everyone", ())]
