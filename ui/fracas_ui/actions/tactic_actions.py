"""Play it for me and Suggest: their menu entries, and what they put on the card."""

from collections.abc import Iterator
from functools import partial
from typing import cast

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QWidget

from fracas.core.command import Deed
from fracas.core.gm_commands import EndTurn
from fracas.core.roster import Edit
from fracas.core.tactic import Wish
from fracas.core.walking import Walk
from fracas.narration.shorten import brief
from fracas_ui.action_card.card import ActionCard
from fracas_ui.actions.next_step import next_step_prompt
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.controller.pacer import PACE, PACES, Pacer
from fracas_ui.widgets.menus import Action, MenuEntry, Submenu
from fracas_ui.widgets.notice import Notice, Prompt
from fracas_ui.widgets.plain import button, label, tip

SUGGEST_KEY, PLAY_KEY, PLAY_ON_KEY = "B", "Y", "Shift+Y"


class TacticActions(QObject):
    walk_suggested = Signal(object)  # its square

    def __init__(self, context: EncounterContext) -> None:
        super().__init__(context)
        self._context, self.pacer = context, Pacer(context)
        self._card: ActionCard | None = None
        self._reason = label("", "good", wrap=True)
        self._suggested: Prompt | None = None
        context.fight_changed.connect(self._forget)
        context.selector.changed.connect(self._forget)

    def serve(self, card: ActionCard) -> None:
        self._card = card
        cast(QBoxLayout, card.layout()).insertWidget(0, self._reason)
        self._reason.hide()
        self.pacer.changed.connect(card.refresh)

    def links(self) -> Iterator[QWidget]:
        for text, run, help in (
            ("Suggest", self.suggest, f"Put the smart tactic's choice on the card ({SUGGEST_KEY})"),
            ("Play it for me", self.play_turn, f"This turn ({PLAY_KEY}). {PLAY_ON_KEY} plays on to a player's turn"),
        ):
            link = button(text, run, "link")
            link.setToolTip(tip(help))
            link.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that Enter still goes to the card after a click
            yield link

    def turn_entries(self) -> list[MenuEntry]:
        def paces() -> list[Action]:
            return [
                Action(word, partial(PACE.set, ms), checked=partial(bool, PACE.get() == ms))
                for word, ms in PACES.items()
            ]

        def playable() -> bool:
            return not self._context.fight.nobody_left

        return [
            Action("Suggest what to do", self.suggest, (SUGGEST_KEY,), playable),
            Action("Play it for me: this turn", self.play_turn, (PLAY_KEY,), playable),
            Action("Play it for me: on to a player's turn", self.play_on, (PLAY_ON_KEY,), playable),
            Submenu("Pace of those who play themselves", paces),
        ]

    def selected_entries(self) -> list[MenuEntry]:
        def checked() -> bool:
            return all(each.autoplay for each in self._context.selection.fighters)

        return [
            Action("Plays itself", self.leave_to_the_app, when=lambda: self._context.fight.fighters, checked=checked)
        ]

    def play_turn(self) -> None:
        self._context.attempt(self._context.controller.play_turn)

    def play_on(self) -> None:
        self._context.attempt(partial(self._context.controller.play_turn, play_on=True))

    def leave_to_the_app(self) -> None:
        """Hand the selected to the app, dice and all; or take them back, if it has them all."""
        fighters = self._context.selection.fighters
        leave = not all(each.autoplay for each in fighters)
        changes = {"autoplay": True, "real_dice": False} if leave else {"autoplay": False}
        whom = brief(fighters[0].name) if len(fighters) == 1 else f"the {len(fighters)} selected"
        name = f"Leave {whom} to the app" if leave else f"Take {whom} back from the app"
        changing = (each for each in fighters if (each.autoplay, each.real_dice) != (True, False) or not leave)
        self._context.do(*(Edit(target=each.id, changes=changes) for each in changing), label=name)

    # Suggest.

    def suggest(self) -> None:
        from fracas.gameplay.autoplay import suggestion, wish_text

        context, controller = self._context, self._context.controller
        if refusal := controller.busy:
            context.notice_posted.emit(Notice(refusal.reason, problem=True))
            return
        if context.fight.nobody_left or self._card is None:
            return
        wish = suggestion(context.fight, controller.encounter.history.log)
        reason = f"Suggested. {wish.reason}."
        if isinstance(wish.command, Deed) and not wish.first:
            context.selector.propose(wish.command)
            self._reason.setText(reason)
            self._reason.show()
            return
        context.selector.reset()
        self._suggested = Prompt(reason, (wish_text(context.fight, wish), partial(self._take, wish)))
        self._card.refresh()
        if isinstance(wish.command, Walk):
            self.walk_suggested.emit(wish.command.to)

    def _take(self, wish: Wish) -> None:
        if isinstance(wish.command, EndTurn):
            self._context.action_requested.emit("end-turn")
        elif self._context.do(*(wish.first or (wish.command,))) and wish.first:
            self.suggest()

    def _forget(self) -> None:
        self._reason.hide()
        if self._suggested and self._card:
            self._suggested = None
            self._card.refresh()

    # The card between attacks.

    def prompt(self) -> Prompt:
        """The next step, with the app's part in it."""
        if self._suggested:
            return self._suggested
        usual, fight = next_step_prompt(self._context), self._context.fight
        if holder := self.pacer.due:
            name = brief(holder.name)
            if self.pacer.running:
                return Prompt(f"{name} plays itself. Any key pauses.", ("Pause", self.pacer.pause))
            go_on = (f"Let {name} play", self.pacer.resume)
            if not fight.setting_up:
                return Prompt(
                    f"Paused. {name} plays itself.", go_on, tuple(filter(None, (usual.default, *usual.offers)))
                )
            if all(seat.initiative is not None for seat in fight.seats):
                return Prompt(f"{name} goes first, and plays itself.", go_on)
        elif any(each.player for each in fight.fighters) and not (
            fight.is_over or fight.setting_up or fight.fighter(fight.turn).player
        ):
            return usual._replace(offers=((f"Play up to a player's turn ({PLAY_ON_KEY})", self.play_on), *usual.offers))
        return usual
