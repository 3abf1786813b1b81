"""What the menus do to the turn order: initiative, delays, groups and reserves; and bringing the party."""

from collections.abc import Callable
from functools import partial

from fracas.core import initiative
from fracas.core.fighter import Combatant
from fracas.core.roster import Edit, RollInitiative
from fracas.core.turn_commands import Delay, Enter, GiveTurn
from fracas.gameplay import ordering
from fracas.gameplay.party import RestTaken, arrival
from fracas.ids import Id
from fracas.narration.shorten import brief
from fracas.session.party import party_of
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.panels.party_bar import WAYS, bringing_label
from fracas_ui.panels.reserves import name_of
from fracas_ui.widgets.menus import Action, MenuEntry, Submenu
from fracas_ui.widgets.notice import Notice

NO_PARTY = "There is no party yet. Select the players' characters, and tick Selected, Run by a player."


def bring_party(context: EncounterContext, rest: RestTaken) -> None:
    if party := party_of(context.controller.session, context.game):
        label = bringing_label(rest)
        context.attempt(lambda: context.controller.submit(*arrival(context.fight, party, rest), label=label))
    else:
        context.notice_posted.emit(Notice(NO_PARTY, problem=True))


def _of_combatants(context: EncounterContext) -> bool:
    return issubclass(context.fight.fighter_type, Combatant)


def party_entry(context: EncounterContext) -> Submenu:
    def ways() -> list[Action]:
        return [Action(way, partial(bring_party, context, rest)) for rest, way in WAYS.items()]

    return Submenu("Bring the party", ways)


def turn_entries(context: EncounterContext, type_initiatives: Callable[[], object]) -> list[MenuEntry]:
    def waiting() -> list[Action]:
        return [
            Action(brief(each.name, 40), partial(context.do, Delay(after=each.id)))
            for each in ordering.may_wait_for(context.fight)
        ]

    def reserves() -> list[Action]:
        return [
            Action(name_of(group), partial(context.do, Enter(targets=tuple(each.id for each in group))))
            for group in initiative.in_groups(context.fight.reserves)
        ]

    def blanks() -> bool:
        return bool(initiative.blanks(context.fight))

    if not _of_combatants(context):
        return [Action("Roll the turn order", partial(context.do, RollInitiative()), ("I",))]
    return [
        Action("Type the initiatives", type_initiatives, ("Shift+I",), blanks, id="type-initiatives"),
        Action("Roll the missing initiatives", partial(context.do, RollInitiative(blanks=True)), ("I",), blanks),
        Action(
            "Roll initiative anew for all", partial(context.do, RollInitiative()), when=lambda: context.fight.fighters
        ),
        Submenu("Delay until after", waiting, lambda: ordering.may_wait_for(context.fight)),
        Submenu("Bring in reserves", reserves, lambda: context.fight.reserves),
    ]


def selected_entries(context: EncounterContext) -> list[MenuEntry]:
    def chosen() -> list[Id]:
        """In the order that they act."""
        ids = {each.id for each in context.selection.fighters}
        return [each.id for each in context.fight.order if each.id in ids]

    def named(text: str, place: int) -> Callable[[], str]:
        return lambda: text.format(brief(context.fight.fighter(chosen()[place]).name) if others() else "another")

    def others() -> bool:
        return bool(chosen()) and context.fight.turn not in chosen()

    def grouped() -> bool:
        return (
            all(each.group_key for each in context.selection.fighters)
            and len(initiative.in_groups(context.selection.fighters)) == 1
        )

    def toggle_group() -> None:
        if grouped():
            context.do(*(Edit(target=each, changes={"group": ""}) for each in chosen()), label="Ungroup")
        else:
            context.do(*ordering.grouping(context.fight, chosen()), label="Group")

    def withdraw() -> None:
        context.do(*(Edit(target=each, changes={"reserve": True}) for each in chosen()), label="Put in reserve")

    give = Action(named("Give the turn to {}", 0), lambda: context.do(GiveTurn(target=chosen()[0])), ("G",), others)
    if not _of_combatants(context):
        return [give]
    return [
        give,
        Action(named("Delay until after {}", -1), lambda: context.do(Delay(after=chosen()[-1])), ("D",), others),
        Action("Roll its initiative", lambda: context.do(RollInitiative(targets=tuple(chosen()))), when=chosen),
        Action("In one group", toggle_group, ("Ctrl+G",), lambda: chosen()[1:] or grouped(), grouped),
        Action("Put in reserve", withdraw, when=chosen),
    ]
