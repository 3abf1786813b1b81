"""Draw the screenshots in docs/images from the real window. Run: .venv/bin/python docs/make_screenshots.py"""

import os
import tempfile
from pathlib import Path
from random import Random
from unittest.mock import patch

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from fracas.core.gm_commands import Configure
from fracas.core.walking import Walk
from fracas.games import GAMES
from fracas_ui.app.main_window import MainWindow
from fracas_ui.controller.forecaster import WAIT_MS_AT_FIRST
from fracas_ui.platform import theme
from fracas_ui.platform.settings import ANIMATIONS

IMAGES = Path(__file__).parent / "images"
DICE = Random()
"""The app's dice. Each example seeds them, so that the pictures are the same each time."""


def settle(widget: QWidget) -> None:
    """Wait for the layout, which takes several turns of the event loop, and for the forecast."""
    for _ in range(8):
        QTest.qWait(30)
        while isinstance(widget, MainWindow) and widget.tools.simulator.busy:
            QTest.qWait(100)


def shoot(widget: QWidget, name: str) -> None:
    settle(widget)
    widget.grab().save(str(IMAGES / f"{name}.png"))


def open_alone(window: MainWindow, game: str, number: int, look: str = "light", seed: int = 1) -> None:
    window.controller.mark_saved()
    window.files.new_session()
    window.restyle(look)
    window.files.open(GAMES[game].examples()[number])
    DICE.seed(seed)
    QTest.qWait(WAIT_MS_AT_FIRST + 100)


def aim(window: MainWindow, by: str, target: str) -> None:
    ids = {body.name: body.id for body in window.controller.fight.bodies()}
    window.context.selector.aim(ids[by], ids[target])


def aim_area(window: MainWindow, option: str, square: tuple[int, int]) -> None:
    listed = next(each for each in window.workspace.options.options if each.option.label == option)
    window.context.selector.pick_option(listed.option.deed)
    window.workspace.map_tab.panel.map.act(square)


def players_screen(window: MainWindow) -> QWidget:
    window.tools.put_live()
    screen = window.tools.open_windows["players"]
    screen.resize(1280, 720)
    return screen


def ludo(window: MainWindow) -> None:
    open_alone(window, "ludo", 0, seed=5)
    aim(window, "Red 1", "Blue 1")
    shoot(window, "card")
    for _ in ("the attack", "the roll to move"):
        window.workspace.card.confirm()
    shoot(window, "move")

    open_alone(window, "ludo", 1, seed=2)
    controller = window.controller
    while controller.fight.round < 2 or not any(controller.game.attacks(controller.fight)):
        controller.play_turn()
    window.context.selector.propose(next(controller.game.attacks(controller.fight)).deed)
    window.notices.expire()
    shoot(window, "ludo")
    window.restyle("dark")
    screen = players_screen(window)
    window.workspace.card.confirm()
    shoot(screen, "player-screen")
    screen.close()


def secret_wars(window: MainWindow) -> None:
    open_alone(window, "secret-wars", 1, "dark")
    settle(window)
    window.workspace.forecaster.tune(60)
    shoot(window, "forecast")

    open_alone(window, "secret-wars", 1)
    window.context.do(Walk(by=window.controller.fight.turn, to=(7, 7)))
    aim_area(window, "Shotgun", (10, 7))
    shoot(window, "map")
    aim_area(window, "Frag grenade", (11, 7))
    shoot(window, "power")

    open_alone(window, "secret-wars", 0, "dark", seed=5)
    window.context.do(Configure(changes={"players_see_own": "numbers"}))
    screen = players_screen(window)
    for target in ("Cultist 1", "Werewolf"):
        aim(window, "Agent Voss", target)
        window.workspace.card.confirm()
    shoot(screen, "player-screen-cards")


def main() -> None:
    theme.apply(QApplication(["fracas", *theme.QT_ARGUMENTS]), "light")
    ANIMATIONS.set(False)
    window = MainWindow()
    window.show()
    shoot(window, "welcome")
    with patch("fracas.dice.sources.Generator.face", lambda _, sides: DICE.randint(1, sides)):
        ludo(window)
        secret_wars(window)
    window.controller.mark_saved()
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(FRACAS_HOME=home, QT_QPA_PLATFORM="offscreen")
        main()
