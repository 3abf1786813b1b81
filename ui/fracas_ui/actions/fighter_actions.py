"""The GM's hand: what the menus do to the fight, and to the fighter that is selected."""

from functools import partial

from fracas.core.gm_commands import Configure, EndTurn, SetCondition
from fracas.core.roster import Duplicate, Edit, Remove, Reorder, SetDice
from fracas.narration.wording import condition_name, words
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.dialogs import conditions as condition_dialog
from fracas_ui.dialogs import health
from fracas_ui.platform.settings import REMINDERS
from fracas_ui.widgets.menus import SEPARATOR, Action, MenuEntry
from fracas_ui.widgets.notice import Notice
from fracas_ui.widgets.plain import brief, pop_up

HEALTH = {"numbers": "As numbers", "words": "As words", "nothing": "Not at all"}


def end_turn(context: EncounterContext) -> None:
    """A reminder comes after the deed, so that it never stands in the way."""
    reminder = context.game.reminder(context.fight) if context.fight.fighters and REMINDERS.get() else ""
    if context.do(EndTurn()) and reminder:
        context.noticed.emit(Notice(reminder, (("Go back", context.controller.stack.undo),)))


def add(context: EncounterContext) -> None:
    edit(context, "")


def edit(context: EncounterContext, fighter_id: str | None = None) -> None:
    from fracas_ui.dialogs.fighter import FighterDialog  # it needs the games' views, which need this module

    if fighter_id is None:
        fighter_id = context.selected.id if context.selected else ""
    weapons = context.library_controller.armoury(context.game)
    pop_up(FighterDialog(context.fight, context.controller.submit, context.window, fighter_id, weapons))


def change_hp(context: EncounterContext) -> None:
    pop_up(health.dialog(context))


def add_condition(context: EncounterContext) -> None:
    pop_up(condition_dialog.dialog(context))


def conditions(context: EncounterContext) -> list[MenuEntry]:
    """A tick for each of the game's conditions, and for each of the GM's own that the selected body has."""
    body = context.selected_body
    if body is None:
        return []
    had = {each.name: condition_name(each) for each in body.conditions}
    entries: list[MenuEntry] = []
    for name, text in ({name: words(name) for name in context.fight.condition_names} | had).items():
        command = SetCondition(target=body.id, remove=name) if name in had else SetCondition(target=body.id, add=name)
        entries.append(
            Action(f"{brief(body.name)}: {text}", partial(context.do, command), checked=partial(bool, name in had))
        )
    return entries


def take_aim(context: EncounterContext) -> None:
    if body := context.selected_body:
        context.aim.point(body.id)


def toggle(context: EncounterContext, key: str) -> None:
    if fighter := context.selected:
        context.do(Edit(target=fighter.id, changes={key: not getattr(fighter, key)}))


def duplicate(context: EncounterContext) -> None:
    if context.selected:
        context.do(Duplicate(target=context.selected.id))


def remove(context: EncounterContext) -> None:
    if context.selected:
        context.do(Remove(target=context.selected.id))


def keep(context: EncounterContext) -> None:
    if context.selected:
        context.noticed.emit(Notice(context.library_controller.keep_fighter(context.fight, context.selected.id)))


def move_to(context: EncounterContext, step: int | None) -> None:
    """Move the selected fighter a step along the turn order or, with None, to its head."""
    if fighter := context.selected:
        order = [each.id for each in context.fight.order]
        now = order.index(fighter.id)
        place = 0 if step is None else min(max(now + step, 0), len(order) - 1)
        if place != now:
            order.insert(place, order.pop(now))
            if context.do(Reorder(order=tuple(order))):
                context.aim.look(fighter.bodies()[0].id)


def dice_choices(context: EncounterContext) -> list[MenuEntry]:
    fighters = context.fight.order

    def everyone(text: str, real: bool) -> Action:
        others = tuple(each.id for each in fighters if each.real_dice != real)
        commands = [SetDice(targets=others, real=real)] if others else []
        return Action(text, partial(context.do, *commands), checked=lambda: not others)

    return [
        everyone("The app rolls for everyone", False),
        everyone("Everyone rolls real dice", True),
        SEPARATOR,
        *(
            Action(
                f"{brief(each.name, 40)} rolls real dice",
                partial(context.do, SetDice(targets=(each.id,), real=not each.real_dice)),
                checked=partial(bool, each.real_dice),
            )
            for each in fighters
        ),
    ]


def health_choices(context: EncounterContext) -> list[Action]:
    return [
        Action(
            text,
            partial(context.do, Configure(changes={"players_see": key})),
            checked=partial(bool, context.fight.players_see == key),
        )
        for key, text in HEALTH.items()
    ]
