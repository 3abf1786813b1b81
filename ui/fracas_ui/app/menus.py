"""The table of actions."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from msgspec.structs import replace
from PySide6.QtGui import QAction, QKeySequence

from fracas.games import GAMES
from fracas.narration.shorten import brief
from fracas_resources import read_toml
from fracas_ui.actions import order_actions
from fracas_ui.actions.encounter_actions import EncounterActions
from fracas_ui.actions.player_actions import alias_action, players_menu
from fracas_ui.actions.tool_windows import ToolWindows
from fracas_ui.controller.session_controller import Controller
from fracas_ui.controller.session_files import SessionFiles
from fracas_ui.platform import theme
from fracas_ui.platform.settings import ANIMATIONS, REMINDERS, TEXT_SIZE, THEME
from fracas_ui.widgets.menus import SEPARATOR, Action, MenuEntry, Submenu, declared, remark

if TYPE_CHECKING:
    from fracas_ui.app.workspace import Workspace

Standard = QKeySequence.StandardKey
PER_ENCOUNTER = ("fight", "turn", "selected")
"""The ids of the menus that are filled again for each encounter."""


class Window(Protocol):
    """What the menus use of the main window."""

    controller: Controller
    files: SessionFiles
    tools: ToolWindows
    encounter_actions: EncounterActions
    recent: list[Path]

    @property
    def workspace(self) -> "Workspace": ...
    def close(self) -> bool: ...
    def restyle(self, choice: str = "", text_size: int = 0) -> None: ...
    def reset_layout(self) -> None: ...
    def show_palette(self) -> None: ...
    def show_shortcuts(self) -> None: ...


def table(window: Window) -> list[Submenu]:
    def fighting() -> bool:
        return window.controller.is_open

    return [
        Submenu("&File", partial(_file, window, fighting), id="file"),
        Submenu("&Edit", partial(_edit, window, fighting), id="edit"),
        Submenu("E&ncounter", partial(_encounter, window, fighting), id="encounter"),
        Submenu("F&ight", lambda: _fight(window.workspace), fighting, id="fight"),
        Submenu("&Turn", lambda: _turn(window.workspace), fighting, id="turn"),
        Submenu("&Selected", lambda: _selected(window.workspace), fighting, id="selected"),
        Submenu(
            "&Players", partial(players_menu, window.tools, lambda: window.workspace.context, fighting), id="players"
        ),
        Submenu("&View", partial(_view, window, fighting), id="view"),
        Submenu("&Help", partial(_help, window, fighting), id="help"),
    ]


def _file(window: Window, fighting: Callable[[], bool]) -> list[MenuEntry]:
    files, tools, encounter_actions = window.files, window.tools, window.encounter_actions

    def examples() -> Iterator[Action]:
        for game in GAMES.values():
            for path in game.examples():
                yield Action(f"{game.title}: {read_toml(path)['title']}", partial(files.open, path))

    def recent() -> list[Action]:
        return [Action(path.name, partial(files.open, path)) for path in files.recent_files()]

    def versions() -> list[Action]:
        found = [Action(text, partial(files.restore, path)) for text, path in files.earlier_versions()]
        return found or [remark("Each save keeps the version before it")]

    def positions() -> list[Action]:
        return [
            Action("As it started…", partial(encounter_actions.write_file, start=True)),
            Action("As it stands…", partial(encounter_actions.write_file, start=False)),
        ]

    return [
        Action("New encounter…", encounter_actions.new, (Standard.New,)),
        *(
            Action(f"New {game.whole_game}…", partial(encounter_actions.new_game, game))
            for game in GAMES.values()
            if game.whole_game
        ),
        Action("New session", files.new_session),
        Action("Next session…", partial(encounter_actions.next_session, files), when=fighting),
        Action("Open…", files.open, (Standard.Open,)),
        Submenu("Open recent", recent, lambda: window.recent),
        Submenu("Open an example", examples),
        SEPARATOR,
        Action("Save", files.save, (Standard.Save,), lambda: fighting() or files.path),
        Action("Save as…", files.save_as, (Standard.SaveAs, "Ctrl+Shift+S"), fighting),
        Submenu("Restore an earlier version", versions, lambda: files.path),
        SEPARATOR,
        Action("Import a table…", tools.choose_table, ("Ctrl+I",)),
        Action("Paste a table…", tools.paste_table, (Standard.Paste,)),
        Action("Export a recap or the log…", tools.export, ("Ctrl+E",), fighting, id="export"),
        Action("Copy for chat", tools.copy_for_chat, ("Ctrl+Shift+C",), fighting),
        Submenu("Export as an encounter file", positions, fighting),
        SEPARATOR,
        Action("Quit", window.close, (Standard.Quit, "Ctrl+Q"), role=QAction.MenuRole.QuitRole),
    ]


def _edit(window: Window, fighting: Callable[[], bool]) -> list[MenuEntry]:
    group, tools = window.controller.undo_group, window.tools

    def correct(strike: bool) -> None:
        window.workspace.corrections.correct_likeliest(strike)

    return [
        declared(group.createUndoAction(group), "undo", Standard.Undo),
        declared(group.createRedoAction(group), "redo", Standard.Redo, "Ctrl+Shift+Z", "Ctrl+Y"),
        Submenu(
            "Go back to dropped steps",
            lambda: window.workspace.corrections.ways_back(),
            lambda: fighting() and window.controller.dropped,
        ),
        SEPARATOR,
        Action("Amend an entry of the log…", partial(correct, False), ("Ctrl+Shift+A",), fighting, id="amend"),
        Action("Strike an entry from the log…", partial(correct, True), ("Ctrl+Shift+X",), fighting, id="strike"),
        SEPARATOR,
        Action("Roll dice", lambda: window.workspace.log.dice.setFocus(), ("Ctrl+R",), fighting),
        Action("Add a note to the log", lambda: window.workspace.log.note.setFocus(), ("N",), fighting),
        Action("Filter the log", lambda: window.workspace.log.toggle_filters(), (Standard.Find,), fighting),
        SEPARATOR,
        Action("Library…", tools.library, ("Ctrl+L",)),
        Action("New weapon…", tools.weapon, when=fighting),
        SEPARATOR,
        Action("Find any action…", window.show_palette, ("Ctrl+K",), id="palette"),
    ]


def _encounter(window: Window, fighting: Callable[[], bool]) -> list[MenuEntry]:
    controller, tools, encounter_actions = window.controller, window.tools, window.encounter_actions

    stack = controller.list_stack
    undo = stack.createUndoAction(stack, "Undo a change to the list")
    undo.disconnect(stack)  # it may need a question first
    undo.triggered.connect(encounter_actions.undo)

    def encounters() -> Iterator[Action]:
        for each in controller.session.encounters:
            current = each is controller.session.current
            yield Action(each.title, partial(controller.switch, each.id), checked=partial(bool, current))

    def difficulties() -> Iterator[Action]:
        from fracas.analysis.forecast import DIFFICULTIES

        for word, share in DIFFICULTIES.items():
            yield Action(f"Make it {word}: {share}% to win", partial(window.workspace.forecaster.tune, share))

    return [
        Action("New encounter…", encounter_actions.new),
        Action("Next encounter…", encounter_actions.next, ("Ctrl+Shift+N",), fighting, id="next-encounter"),
        Submenu("Switch to", encounters, fighting),
        SEPARATOR,
        Action("Rename the encounter", lambda: window.workspace.encounters.rename(), ("F2",), fighting),
        Action("Duplicate the encounter", encounter_actions.duplicate, when=fighting),
        Action("Move up the list", partial(encounter_actions.shift, -1), when=partial(encounter_actions.can_shift, -1)),
        Action("Move down the list", partial(encounter_actions.shift, 1), when=partial(encounter_actions.can_shift, 1)),
        Action("Keep the encounter in the library", encounter_actions.keep, when=fighting),
        Action("Delete the encounter", encounter_actions.delete, when=fighting),
        declared(undo, "undo-list"),
        declared(stack.createRedoAction(stack, "Redo a change to the list"), "redo-list"),
        SEPARATOR,
        Action("Compare weapons…", tools.compare, when=fighting),
        Action(
            "Forecast: the chance to win",
            lambda: window.workspace.forecaster.toggle(),
            ("Ctrl+Shift+M",),
            fighting,
            lambda: window.workspace.forecaster.shown,
        ),
        Submenu("Tune the foes", difficulties, fighting),
        Action("After the fight…", tools.review, when=fighting, id="review"),
    ]


def _free(space: "Workspace", key: str) -> tuple[str, ...]:
    """The key, unless the game has taken it over."""
    return () if key in space.views.own_keys else (key,)


def _fight(space: "Workspace") -> list[MenuEntry]:
    context, fighter_actions = space.context, space.fighter_actions

    def attacking() -> bool:
        return context.selection.ready and not context.selection.using

    return [
        Action("Roll, or take the next step", lambda: space.card.confirm(), ("Enter",), bound=False),
        Action("Cancel", space.cancel, ("Esc",), bound=False),
        Action("Override the rule", space.override, ("Ctrl+Enter", "Ctrl+Return")),
        SEPARATOR,
        Action("Next attacker", context.selector.next_attacker, _free(space, "A")),
        Action("Next target", context.selector.next_target, ("T",)),
        Action("Next weapon", lambda: space.options.choose_next(), ("W",)),
        Action(space.views.digits_do, lambda: space.digit(1), ("1",), bound=False),
        Action("Your own modifier", lambda: space.card.attack.proposal.type_modifier(), ("O",), attacking),
        Action("Swap attacker and target", context.selector.swap, ("X",), attacking),
        SEPARATOR,
        *space.power_actions.fight_entries(),
        SEPARATOR,
        *space.views.fight_actions(context, space.window()),
        *space.map_tab.fight_entries(),
        SEPARATOR,
        Action(
            f"Add a {context.game.fighter_key}…",
            fighter_actions.add,
            ("Ins", "Ctrl+Shift+I"),
            lambda: len(context.fight.fighters) < context.fight.most,
            id="add-fighter",
        ),
        order_actions.party_entry(context),
        Action("Select everyone", space.select_everyone, (Standard.SelectAll,), lambda: context.fight.fighters),
        Submenu("Real dice", fighter_actions.dice_choices),
        Action("Reminders", REMINDERS.toggle, checked=REMINDERS.get),
    ]


def _turn(space: "Workspace") -> list[MenuEntry]:
    context, move = space.context, space.fighter_actions.move_in_order

    def anyone() -> bool:
        return bool(context.fight.fighters)

    return [
        Action("End turn", space.fighter_actions.end_turn, ("E",), anyone, id="end-turn"),
        SEPARATOR,
        *space.tactic_actions.turn_entries(),
        SEPARATOR,
        *order_actions.turn_entries(context, lambda: space.roster.type_initiatives()),
        SEPARATOR,
        Action("The selected goes first", partial(move, None), when=anyone),
        Action("The selected goes earlier", partial(move, -1), ("Alt+Up",), anyone),
        Action("The selected goes later", partial(move, 1), ("Alt+Down",), anyone),
    ]


def _selected(space: "Workspace") -> list[MenuEntry]:
    context, fighter_actions = space.context, space.fighter_actions

    def action(
        text: str, run: Callable[[], object], *keys: str, checked: Callable[[], bool] | None = None, id: str = ""
    ) -> Action:
        """`{}` in its text stands for whoever is selected."""

        def named() -> str:
            names = [each.name for each in context.selection.fighters]
            return text.replace("{}", f"the {len(names)} selected" if names[1:] else brief("".join(names)))

        return Action(named if "{}" in text else text, run, keys, lambda: context.fight.fighters, checked, id)

    def is_set(key: str) -> bool:
        return bool(getattr(context.selection.fighter, key))

    def flag(text: str, key: str) -> Action:
        return action(text, partial(fighter_actions.toggle, key), checked=partial(is_set, key))

    return [
        action("Damage {}", lambda: space.start_health("-"), "-", id="damage"),
        action("Heal {}", lambda: space.start_health("+"), "+", id="heal"),
        Submenu("Conditions", fighter_actions.condition_choices, lambda: context.selection.fighter),
        action("Add a condition…", space.start_condition, "C", id="condition"),
        *space.power_actions.selected_entries(),
        SEPARATOR,
        action("Attack or react with it", fighter_actions.make_attacker, *_free(space, "R")),
        *space.views.fighter_actions(context, space.window()),
        SEPARATOR,
        action("Edit {}…", fighter_actions.edit_selected, "Ctrl+Shift+E", id="edit-fighter"),
        action("Duplicate {}", fighter_actions.duplicate, "Ctrl+D"),
        action("Keep or update {} in the library", fighter_actions.keep_in_library),
        action("Run by a player", fighter_actions.toggle_player, checked=partial(is_set, "player")),
        flag("Real dice", "real_dice"),
        *space.tactic_actions.selected_entries(),
        flag("Hidden from the players", "hidden"),
        alias_action(context, space.window()),
        SEPARATOR,
        *order_actions.selected_entries(context),
        SEPARATOR,
        replace(action("Remove {}", fighter_actions.remove, "Del"), bound=False),
    ]


def _view(window: Window, fighting: Callable[[], bool]) -> list[MenuEntry]:
    def themes() -> Iterator[Action]:
        for name in theme.THEMES:
            text = "Follow the system" if name == "system" else name.capitalize()
            yield Action(text, partial(window.restyle, name), checked=partial(bool, THEME.get() == name))

    def resize(step: int) -> None:
        window.restyle(text_size=TEXT_SIZE.get() + step * theme.TEXT_SIZES.step if step else TEXT_SIZE.default)

    return [
        Action("The fight", lambda: window.workspace.show_tab(0), ("Ctrl+1",), fighting),
        Action("Weapons", lambda: window.workspace.show_tab(1), ("Ctrl+2",), fighting),
        Action("Rulings", lambda: window.workspace.show_tab(2), ("Ctrl+3",), fighting),
        SEPARATOR,
        Submenu("Theme", themes),
        Action("Larger text", partial(resize, 1), (Standard.ZoomIn, "Ctrl+=")),
        Action("Smaller text", partial(resize, -1), (Standard.ZoomOut,)),
        Action("Normal text", partial(resize, 0), ("Ctrl+0",)),
        Action("Animations", ANIMATIONS.toggle, checked=ANIMATIONS.get),
        Action("Reset the layout", window.reset_layout),
    ]


def _help(window: Window, fighting: Callable[[], bool]) -> list[MenuEntry]:
    return [
        Action("Keyboard shortcuts", window.show_shortcuts, ("F1",)),
        Action("Our rulings for this game", lambda: window.workspace.show_tab(2), when=fighting),
        Action("About Fracas", window.tools.about, role=QAction.MenuRole.AboutRole),
    ]
