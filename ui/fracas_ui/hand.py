"""The GM's hand: what the menus do to the fight, and to the fighter that is selected."""

from functools import partial

from fracas.core.hand import Configure, EndTurn, SetCondition
from fracas.core.roster import Duplicate, Edit, Remove, Reorder, SetDice
from fracas_ui.actions import SEPARATOR, Action, Entry
from fracas_ui.desk import Desk
from fracas_ui.dialogs import conditions as condition_dialog
from fracas_ui.dialogs import health
from fracas_ui.notice import Notice
from fracas_ui.settings import REMINDERS
from fracas_ui.widgets.plain import brief, pop_up
from fracas_ui.wording import condition_name, words

HEALTH = {"numbers": "As numbers", "words": "As words", "nothing": "Not at all"}


def end_turn(desk: Desk) -> None:
    """A reminder comes after the deed, so that it never stands in the way."""
    reminder = desk.game.reminder(desk.fight) if desk.fight.fighters and REMINDERS.get() else ""
    if desk.do(EndTurn()) and reminder:
        desk.noticed.emit(Notice(reminder, (("Go back", desk.controller.stack.undo),)))


def add(desk: Desk) -> None:
    edit(desk, "")


def edit(desk: Desk, fighter_id: str | None = None) -> None:
    from fracas_ui.dialogs.fighter import FighterDialog  # it needs the games' views, which need this module

    if fighter_id is None:
        fighter_id = desk.selected.id if desk.selected else ""
    weapons = desk.shelf.armoury(desk.game)
    pop_up(FighterDialog(desk.fight, desk.controller.submit, desk.window, fighter_id, weapons))


def change_hp(desk: Desk) -> None:
    pop_up(health.dialog(desk))


def add_condition(desk: Desk) -> None:
    pop_up(condition_dialog.dialog(desk))


def conditions(desk: Desk) -> list[Entry]:
    """A tick for each of the game's conditions, and for each of the GM's own that the selected body has."""
    body = desk.selected_body
    if body is None:
        return []
    had = {each.name: condition_name(each) for each in body.conditions}
    entries: list[Entry] = []
    for name, text in ({name: words(name) for name in desk.fight.condition_names} | had).items():
        command = SetCondition(target=body.id, remove=name) if name in had else SetCondition(target=body.id, add=name)
        entries.append(
            Action(f"{brief(body.name)}: {text}", partial(desk.do, command), checked=partial(bool, name in had))
        )
    return entries


def take_aim(desk: Desk) -> None:
    if body := desk.selected_body:
        desk.aim.point(body.id)


def toggle(desk: Desk, key: str) -> None:
    if fighter := desk.selected:
        desk.do(Edit(target=fighter.id, changes={key: not getattr(fighter, key)}))


def duplicate(desk: Desk) -> None:
    if desk.selected:
        desk.do(Duplicate(target=desk.selected.id))


def remove(desk: Desk) -> None:
    if desk.selected:
        desk.do(Remove(target=desk.selected.id))


def keep(desk: Desk) -> None:
    if desk.selected:
        desk.noticed.emit(Notice(desk.shelf.keep_fighter(desk.fight, desk.selected.id)))


def move_to(desk: Desk, step: int | None) -> None:
    """Move the selected fighter a step along the turn order or, with None, to its head."""
    if fighter := desk.selected:
        order = [each.id for each in desk.fight.order]
        now = order.index(fighter.id)
        place = 0 if step is None else min(max(now + step, 0), len(order) - 1)
        if place != now:
            order.insert(place, order.pop(now))
            if desk.do(Reorder(order=tuple(order))):
                desk.aim.look(fighter.bodies()[0].id)


def dice_choices(desk: Desk) -> list[Entry]:
    fighters = desk.fight.order

    def everyone(text: str, real: bool) -> Action:
        others = tuple(each.id for each in fighters if each.real_dice != real)
        commands = [SetDice(targets=others, real=real)] if others else []
        return Action(text, partial(desk.do, *commands), checked=lambda: not others)

    return [
        everyone("The app rolls for everyone", False),
        everyone("Everyone rolls real dice", True),
        SEPARATOR,
        *(
            Action(
                f"{brief(each.name, 40)} rolls real dice",
                partial(desk.do, SetDice(targets=(each.id,), real=not each.real_dice)),
                checked=partial(bool, each.real_dice),
            )
            for each in fighters
        ),
    ]


def health_choices(desk: Desk) -> list[Action]:
    return [
        Action(
            text,
            partial(desk.do, Configure(changes={"players_see": key})),
            checked=partial(bool, desk.fight.players_see == key),
        )
        for key, text in HEALTH.items()
    ]
