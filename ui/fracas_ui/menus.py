"""The table of actions."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence, QUndoStack

from fracas.games import GAMES
from fracas_resources import read_toml
from fracas_ui import theme
from fracas_ui.actions import SEPARATOR, Action, Entry, Submenu, always, remark
from fracas_ui.settings import ANIMATIONS, REMINDERS, TEXT_SIZE, THEME
from fracas_ui.widgets.plain import brief

if TYPE_CHECKING:
    from fracas_ui.window import MainWindow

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


def _file(window: "MainWindow", fighting: Callable[[], bool]) -> list[Entry]:
    keeper, tools, evening = window.keeper, window.tools, window.evening

    def examples() -> Iterator[Action]:
        for game in GAMES.values():
            for path in game.examples():
                yield Action(f"{game.title}: {read_toml(path)['title']}", partial(keeper.open, path))

    def recent() -> list[Action]:
        return [Action(path.name, partial(keeper.open, path)) for path in keeper.recent_files()]

    def versions() -> list[Action]:
        found = [Action(text, partial(keeper.restore, path)) for text, path in keeper.earlier_versions()]
        return found or [remark("Each save keeps the version before it")]

    def positions() -> list[Action]:
        return [
            Action("As it started…", partial(evening.write_file, start=True)),
            Action("As it stands…", partial(evening.write_file, start=False)),
        ]

    return [
        Action("New encounter…", evening.new, (Standard.New,)),
        Action("New session", keeper.new_session),
        Action("Open…", keeper.open, (Standard.Open,)),
        Submenu("Open recent", recent, lambda: window.recent),
        Submenu("Open an example", examples),
        SEPARATOR,
        Action("Save", keeper.save, (Standard.Save,), lambda: fighting() or keeper.path),
        Action("Save as…", keeper.save_as, (Standard.SaveAs, "Ctrl+Shift+S"), fighting),
        Submenu("Restore an earlier version", versions, lambda: keeper.path),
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


def _edit(window: "MainWindow", fighting: Callable[[], bool]) -> list[Entry]:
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


def _encounter(window: "MainWindow", fighting: Callable[[], bool]) -> list[Entry]:
    controller, tools, evening = window.controller, window.tools, window.evening

    def encounters() -> Iterator[Action]:
        for each in controller.session.encounters:
            current = each is controller.session.current
            yield Action(each.title, partial(controller.switch, each.id), checked=partial(bool, current))

    return [
        Action("New encounter…", evening.new),
        Action("Next encounter…", evening.next, ("Ctrl+Shift+N",), fighting),
        Submenu("Switch to", encounters, fighting),
        SEPARATOR,
        Action("Rename the encounter", lambda: window.workspace.encounters.rename(), ("F2",), fighting),
        Action("Duplicate the encounter", evening.duplicate, when=fighting),
        Action("Move up the list", partial(evening.shift, -1), when=partial(evening.can_shift, -1)),
        Action("Move down the list", partial(evening.shift, 1), when=partial(evening.can_shift, 1)),
        Action("Keep the encounter in the library", evening.keep, when=fighting),
        Action("Delete the encounter", evening.delete, when=fighting),
        replace(_undo(lambda: controller.arrangements, always, "Undo a change to the list"), run=evening.undo),
        _redo(lambda: controller.arrangements, always, "Redo a change to the list"),
        SEPARATOR,
        Action("Best attacks…", tools.best_attacks, ("B",), fighting),
        Action("Compare weapons…", tools.compare, when=fighting),
        Action("Simulate…", tools.simulate, ("Ctrl+Shift+M",), fighting),
        Action("After the fight…", tools.review, when=fighting),
    ]


def _fight(window: "MainWindow") -> list[Entry]:
    from fracas_ui import hand

    space, desk = window.workspace, window.desk
    return [
        Action("Roll, or take the next step", lambda: space.card.confirm(), ("Enter",), bound=False),
        Action("Cancel", space.cancel, ("Esc",), bound=False),
        Action("Override the rule", space.override, ("Ctrl+Enter", "Ctrl+Return")),
        SEPARATOR,
        Action("Next attacker", desk.aim.next_attacker, ("A",)),
        Action("Next target", desk.aim.next_target, ("T",)),
        Action("Next weapon", lambda: space.card.proposal.choose_next(), ("W",), lambda: desk.aim.ready),
        Action("Your own modifier", lambda: space.card.proposal.type_modifier(), ("O",), lambda: desk.aim.ready),
        Action("Swap attacker and target", desk.aim.swap, ("X",), lambda: desk.aim.ready),
        Action("End turn", partial(hand.end_turn, desk), ("E",), lambda: desk.fight.fighters, id="end-turn"),
        SEPARATOR,
        *desk.views.fight_actions(desk),
        SEPARATOR,
        Action(
            f"Add a {desk.game.fighter_key}…",
            partial(hand.add, desk),
            ("Ins", "Ctrl+Shift+I"),
            lambda: len(desk.fight.fighters) < desk.fight.most,
        ),
        Action("Damage or heal several…", partial(hand.change_hp, desk), ("D",), lambda: desk.fight.fighters),
        Submenu("Real dice", partial(hand.dice_choices, desk)),
        Action("Reminders", REMINDERS.toggle, checked=REMINDERS.get),
    ]


def _selected(window: "MainWindow") -> list[Entry]:
    from fracas_ui import hand

    space, desk = window.workspace, window.desk

    def action(text: str, run: Callable[[], object], *keys: str, checked: Callable[[], bool] | None = None) -> Action:
        """`{}` in its text stands for the selected fighter's name."""

        def named() -> str:
            return text.replace("{}", brief(desk.selected.name) if desk.selected else "")

        return Action(named, run, keys, lambda: desk.selected, checked)

    def flag(text: str, key: str) -> Action:
        return action(text, partial(hand.toggle, desk, key), checked=lambda: getattr(desk.selected, key))

    return [
        action("Damage {}", lambda: space.quick_hp.start("-"), "-"),
        action("Heal {}", lambda: space.quick_hp.start("+"), "+"),
        Submenu("Conditions", partial(hand.conditions, desk), lambda: desk.selected),
        action("Add a condition, or a spell or perk…", partial(hand.add_condition, desk), "C"),
        SEPARATOR,
        action("Attack or react with it", partial(hand.take_aim, desk), "R"),
        *desk.views.fighter_actions(desk),
        SEPARATOR,
        action("Edit {}…", partial(hand.edit, desk), "Ctrl+Shift+E"),
        action("Duplicate {}", partial(hand.duplicate, desk), "Ctrl+D"),
        action("Keep {} in the library", partial(hand.keep, desk)),
        flag("Real dice", "real_dice"),
        flag("Hidden from the players", "hidden"),
        SEPARATOR,
        action("Goes first", partial(hand.move_to, desk, None)),
        action("Earlier in the order", partial(hand.move_to, desk, -1), "Alt+Up"),
        action("Later in the order", partial(hand.move_to, desk, 1), "Alt+Down"),
        replace(action("Remove {}", partial(hand.remove, desk), "Del"), bound=False),
    ]


def _view(window: "MainWindow", fighting: Callable[[], bool]) -> list[Entry]:
    def themes() -> Iterator[Action]:
        for name in theme.THEMES:
            text = "Follow the system" if name == "system" else name.capitalize()
            yield Action(text, partial(window.restyle, name), checked=partial(bool, THEME.get() == name))

    def health() -> list[Action]:
        from fracas_ui import hand

        return hand.health_choices(window.desk)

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


def _help(window: "MainWindow", fighting: Callable[[], bool]) -> list[Entry]:
    return [
        Action("Keyboard shortcuts", window.tools.shortcuts, ("F1",)),
        Action("Our rulings for this game", lambda: window.workspace.show_tab(2), when=fighting),
        Action("About Fracas", window.tools.about),
    ]
