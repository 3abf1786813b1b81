"""The table of actions."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence, QUndoStack

from fracas.games import GAMES
from fracas_resources import read_toml
from fracas_ui.platform import theme
from fracas_ui.platform.settings import ANIMATIONS, REMINDERS, TEXT_SIZE, THEME
from fracas_ui.widgets.menus import SEPARATOR, Action, MenuEntry, Submenu, always, remark
from fracas_ui.widgets.plain import brief

if TYPE_CHECKING:
    from fracas_ui.app.main_window import MainWindow

Standard = QKeySequence.StandardKey
OF_THE_GAME = ("Fight", "Selected")
"""The menus that are filled again for each encounter."""


def table(window: "MainWindow") -> list[Submenu]:
    def fighting() -> bool:
        return window.controller.is_open

    return [
        Submenu("&File", partial(_file, window, fighting)),
        Submenu("&Edit", partial(_edit, window, fighting)),
        Submenu("E&ncounter", partial(_encounter, window, fighting)),
        Submenu("F&ight", partial(_fight, window), fighting),
        Submenu("&Selected", partial(_selected, window), fighting),
        Submenu("&View", partial(_view, window, fighting)),
        Submenu("&Help", partial(_help, window, fighting)),
    ]


def _file(window: "MainWindow", fighting: Callable[[], bool]) -> list[MenuEntry]:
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
        Action("New session", files.new_session),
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
        Action("Export the log…", tools.export, ("Ctrl+E",), fighting),
        Action("Copy for chat", tools.copy_for_chat, ("Ctrl+Shift+C",), fighting),
        Submenu("Export as an encounter file", positions, fighting),
        SEPARATOR,
        Action("Quit", window.close, (Standard.Quit, "Ctrl+Q")),
    ]


def _undo(stack: Callable[[], QUndoStack], possible: Callable[[], bool], idle: str = "Undo") -> Action:
    def able() -> bool:
        return possible() and stack().canUndo()

    return Action(lambda: f"Undo: {stack().undoText()}" if able() else idle, lambda: stack().undo(), when=able)


def _redo(stack: Callable[[], QUndoStack], possible: Callable[[], bool], idle: str = "Redo") -> Action:
    def able() -> bool:
        return possible() and stack().canRedo()

    return Action(lambda: f"Redo: {stack().redoText()}" if able() else idle, lambda: stack().redo(), when=able)


def _edit(window: "MainWindow", fighting: Callable[[], bool]) -> list[MenuEntry]:
    controller, tools = window.controller, window.tools
    return [
        replace(_undo(lambda: controller.stack, fighting), id="undo", keys=(Standard.Undo,), run=controller.undo),
        replace(_redo(lambda: controller.stack, fighting), id="redo", keys=(Standard.Redo, "Ctrl+Shift+Z", "Ctrl+Y")),
        Action("Amend the last attack…", lambda: window.workspace.amend(), ("Ctrl+Shift+A",), fighting),
        SEPARATOR,
        Action("Roll dice", lambda: window.workspace.log.dice.setFocus(), ("Ctrl+R",), fighting),
        Action("Add a note to the log", lambda: window.workspace.log.note.setFocus(), ("N",), fighting),
        Action("Filter the log", lambda: window.workspace.log.toggle_filters(), (Standard.Find,), fighting),
        SEPARATOR,
        Action("Library…", tools.library, ("Ctrl+L",)),
        Action("New weapon…", tools.weapon, when=fighting),
        SEPARATOR,
        Action("Find any action…", tools.palette, ("Ctrl+K",), id="palette"),
    ]


def _encounter(window: "MainWindow", fighting: Callable[[], bool]) -> list[MenuEntry]:
    controller, tools, encounter_actions = window.controller, window.tools, window.encounter_actions

    def encounters() -> Iterator[Action]:
        for each in controller.session.encounters:
            current = each is controller.session.current
            yield Action(each.title, partial(controller.switch, each.id), checked=partial(bool, current))

    return [
        Action("New encounter…", encounter_actions.new),
        Action("Next encounter…", encounter_actions.next, ("Ctrl+Shift+N",), fighting),
        Submenu("Switch to", encounters, fighting),
        SEPARATOR,
        Action("Rename the encounter", lambda: window.workspace.encounters.rename(), ("F2",), fighting),
        Action("Duplicate the encounter", encounter_actions.duplicate, when=fighting),
        Action("Move up the list", partial(encounter_actions.shift, -1), when=partial(encounter_actions.can_shift, -1)),
        Action("Move down the list", partial(encounter_actions.shift, 1), when=partial(encounter_actions.can_shift, 1)),
        Action("Keep the encounter in the library", encounter_actions.keep, when=fighting),
        Action("Delete the encounter", encounter_actions.delete, when=fighting),
        replace(
            _undo(lambda: controller.arrangements, always, "Undo a change to the list"), run=encounter_actions.undo
        ),
        _redo(lambda: controller.arrangements, always, "Redo a change to the list"),
        SEPARATOR,
        Action("Best attacks…", tools.best_attacks, ("B",), fighting),
        Action("Compare weapons…", tools.compare, when=fighting),
        Action("Simulate…", tools.simulate, ("Ctrl+Shift+M",), fighting),
        Action("After the fight…", tools.review, when=fighting),
    ]


def _fight(window: "MainWindow") -> list[MenuEntry]:
    from fracas_ui.actions import fighter_actions

    space, context = window.workspace, window.context
    return [
        Action("Roll, or take the next step", lambda: space.card.confirm(), ("Enter",), bound=False),
        Action("Cancel", space.cancel, ("Esc",), bound=False),
        Action("Override the rule", space.override, ("Ctrl+Enter", "Ctrl+Return")),
        SEPARATOR,
        Action("Next attacker", context.aim.next_attacker, ("A",)),
        Action("Next target", context.aim.next_target, ("T",)),
        Action("Next weapon", lambda: space.card.proposal.choose_next(), ("W",), lambda: context.aim.ready),
        Action("Your own modifier", lambda: space.card.proposal.type_modifier(), ("O",), lambda: context.aim.ready),
        Action("Swap attacker and target", context.aim.swap, ("X",), lambda: context.aim.ready),
        Action(
            "End turn",
            partial(fighter_actions.end_turn, context),
            ("E",),
            lambda: context.fight.fighters,
            id="end-turn",
        ),
        SEPARATOR,
        *context.views.fight_actions(context),
        SEPARATOR,
        Action(
            f"Add a {context.game.fighter_key}…",
            partial(fighter_actions.add, context),
            ("Ins", "Ctrl+Shift+I"),
            lambda: len(context.fight.fighters) < context.fight.most,
        ),
        Action(
            "Damage or heal several…",
            partial(fighter_actions.change_hp, context),
            ("D",),
            lambda: context.fight.fighters,
        ),
        Submenu("Real dice", partial(fighter_actions.dice_choices, context)),
        Action("Reminders", REMINDERS.toggle, checked=REMINDERS.get),
    ]


def _selected(window: "MainWindow") -> list[MenuEntry]:
    from fracas_ui.actions import fighter_actions

    space, context = window.workspace, window.context

    def action(text: str, run: Callable[[], object], *keys: str, checked: Callable[[], bool] | None = None) -> Action:
        """`{}` in its text stands for the selected fighter's name."""

        def named() -> str:
            return text.replace("{}", brief(context.selected.name) if context.selected else "")

        return Action(named, run, keys, lambda: context.selected, checked)

    def flag(text: str, key: str) -> Action:
        return action(
            text, partial(fighter_actions.toggle, context, key), checked=lambda: getattr(context.selected, key)
        )

    return [
        action("Damage {}", lambda: space.quick_hp.start("-"), "-"),
        action("Heal {}", lambda: space.quick_hp.start("+"), "+"),
        Submenu("Conditions", partial(fighter_actions.conditions, context), lambda: context.selected),
        action("Add a condition, or a spell or perk…", partial(fighter_actions.add_condition, context), "C"),
        SEPARATOR,
        action("Attack or react with it", partial(fighter_actions.take_aim, context), "R"),
        *context.views.fighter_actions(context),
        SEPARATOR,
        action("Edit {}…", partial(fighter_actions.edit, context), "Ctrl+Shift+E"),
        action("Duplicate {}", partial(fighter_actions.duplicate, context), "Ctrl+D"),
        action("Keep {} in the library", partial(fighter_actions.keep, context)),
        flag("Real dice", "real_dice"),
        flag("Hidden from the players", "hidden"),
        SEPARATOR,
        action("Goes first", partial(fighter_actions.move_to, context, None)),
        action("Earlier in the order", partial(fighter_actions.move_to, context, -1), "Alt+Up"),
        action("Later in the order", partial(fighter_actions.move_to, context, 1), "Alt+Down"),
        replace(action("Remove {}", partial(fighter_actions.remove, context), "Del"), bound=False),
    ]


def _view(window: "MainWindow", fighting: Callable[[], bool]) -> list[MenuEntry]:
    def themes() -> Iterator[Action]:
        for name in theme.THEMES:
            text = "Follow the system" if name == "system" else name.capitalize()
            yield Action(text, partial(window.restyle, name), checked=partial(bool, THEME.get() == name))

    def health() -> list[Action]:
        from fracas_ui.actions import fighter_actions

        return fighter_actions.health_choices(window.context)

    def resize(step: int) -> None:
        window.restyle(text_size=TEXT_SIZE.get() + step * theme.TEXT_SIZES.step if step else TEXT_SIZE.default)

    return [
        Action("The fight", lambda: window.workspace.show_tab(0), ("Ctrl+1",), fighting),
        Action("Weapons", lambda: window.workspace.show_tab(1), ("Ctrl+2",), fighting),
        Action("Rulings", lambda: window.workspace.show_tab(2), ("Ctrl+3",), fighting),
        SEPARATOR,
        Action("Player screen", window.tools.player_screen, ("Ctrl+Shift+P",), checked=window.tools.players_watching),
        Submenu("Players see health", health, fighting),
        SEPARATOR,
        Submenu("Theme", themes),
        Action("Larger text", partial(resize, 1), (Standard.ZoomIn, "Ctrl+=")),
        Action("Smaller text", partial(resize, -1), (Standard.ZoomOut,)),
        Action("Normal text", partial(resize, 0), ("Ctrl+0",)),
        Action("Animations", ANIMATIONS.toggle, checked=ANIMATIONS.get),
        Action("Reset the layout", window.reset_layout),
    ]


def _help(window: "MainWindow", fighting: Callable[[], bool]) -> list[MenuEntry]:
    return [
        Action("Keyboard shortcuts", window.tools.shortcuts, ("F1",)),
        Action("Our rulings for this game", lambda: window.workspace.show_tab(2), when=fighting),
        Action("About Fracas", window.tools.about),
    ]
