"""The Players menu: what the player screen shows, and what the players may know."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QInputDialog, QWidget

from fracas.core.gm_commands import Configure
from fracas.core.roster import Edit
from fracas.gameplay.party import marking
from fracas.narration.audience import Audience
from fracas.narration.shorten import brief
from fracas_ui.actions.tool_windows import PAUSES, ToolWindows
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.widgets.menus import SEPARATOR, Action, MenuEntry, Submenu
from fracas_ui.widgets.plain import pop_up

HEALTH = {"numbers": "as numbers", "words": "as words", "nothing": "not at all"}


def players_menu(
    tools: ToolWindows, context: Callable[[], EncounterContext], fighting: Callable[[], bool]
) -> list[MenuEntry]:
    broadcast = tools.broadcast

    def defences() -> None:
        context().do(Configure(changes={"players_see_defences": not context().fight.players_see_defences}))

    return [
        Action("Player screen", tools.player_screen, ("Ctrl+Shift+P",), checked=tools.players_watching),
        Action("Put this encounter live", tools.put_live, ("V",), fighting, id="put-live"),
        *(
            Action(text, partial(broadcast.toggle, state), (key,), checked=partial(broadcast.is_in, state))
            for text, state, key in PAUSES
        ),
        SEPARATOR,
        Submenu("The players' side", lambda: _side_choices(context()), lambda: fighting() and context().fight.fighters),
        Submenu("Players see health", lambda: _health_choices(context()), fighting),
        Action(
            "Players know their foes' defences",
            defences,
            when=fighting,
            checked=lambda: context().fight.players_see_defences,
        ),
    ]


def _side_choices(context: EncounterContext) -> Iterator[Action]:
    fight = context.fight
    for side in dict.fromkeys(each.team for each in fight.fighters):
        members = [each for each in fight.fighters if each.team == side]
        marked = any(each.player for each in members)
        commands = marking(members, not marked)
        label = f"{side}: {'no longer ' if marked else ''}the players' side"
        yield Action(brief(side, 40), partial(context.do, *commands, label=label), checked=partial(bool, marked))


def _health_choices(context: EncounterContext) -> Iterator[MenuEntry]:
    """One choice for everyone; or, where the players have both a side and foes, one for each."""
    audience = Audience.players(context.controller.encounter)

    def choices(whose: str, now: str, changes: Callable[[str], dict[str, str]]) -> Iterator[Action]:
        for key, text in HEALTH.items():
            run = partial(context.do, Configure(changes=changes(key)))
            yield Action(f"{whose} {text}", run, checked=partial(bool, now == key))

    if audience.own and any(each.id not in audience.own for each in context.fight.fighters):
        yield from choices("Their own", audience.own_health, lambda key: {"players_see_own": key})
        yield SEPARATOR
        own = {"players_see_own": audience.own_health}
        yield from choices("Their foes'", audience.health, lambda key: {"players_see": key} | own)
    else:
        now = audience.own_health if audience.own else audience.health
        same = {"players_see_own": "same"} if any(each.player for each in context.fight.fighters) else {}
        yield from choices("Everyone's", now, lambda key: {"players_see": key} | same)


def alias_action(context: EncounterContext, window: QWidget) -> Action:
    """It reveals those of the selected who have an alias; if none has, it asks for one."""

    def text() -> str:
        aliased = [each for each in context.selection.fighters if each.alias]
        return f"Reveal who “{brief(aliased[0].alias)}” is" if aliased else "Give it an alias…"

    return Action(
        text, partial(_disguise_or_reveal, context, window), ("U",), lambda: context.fight.fighters, id="alias"
    )


def _disguise_or_reveal(context: EncounterContext, window: QWidget) -> None:
    fighters = context.selection.fighters
    if aliased := [each for each in fighters if each.alias]:
        edits = (Edit(target=each.id, changes={"alias": ""}) for each in aliased)
        context.do(*edits, label=f"Reveal {', '.join(each.name for each in aliased)}")
        return

    def disguise(alias: str) -> None:
        if alias := alias.strip():
            names = [f"{alias} {number}" for number in range(1, len(fighters) + 1)] if fighters[1:] else [alias]
            pairs = zip(fighters, names, strict=False)
            context.do(
                *(Edit(target=each.id, changes={"alias": name}) for each, name in pairs), label=f"Alias: {alias}"
            )

    dialog = QInputDialog(window)
    dialog.setWindowTitle("Alias")
    dialog.setLabelText("Until you reveal it, the players know it as:")
    dialog.textValueSelected.connect(disguise)
    pop_up(dialog)
