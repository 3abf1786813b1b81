"""Draw the screenshots in docs/images from the real window. Run: .venv/bin/python docs/make_screenshots.py"""

import os
import tempfile
from pathlib import Path
from unittest.mock import patch

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from fracas.core.gm_commands import Configure
from fracas.core.roster import Edit
from fracas.core.walking import Walk
from fracas.games import GAMES
from fracas.ids import Id
from fracas_ui.app.main_window import MainWindow
from fracas_ui.platform import theme
from fracas_ui.platform.settings import ANIMATIONS

IMAGES = Path(__file__).parent / "images"


def shoot(widget: QWidget, name: str) -> None:
    QTest.qWait(150)
    while isinstance(widget, MainWindow) and widget.tools.simulator.busy:  # the forecast
        QTest.qWait(150)
    widget.grab().save(str(IMAGES / f"{name}.png"))


def aim(window: MainWindow, by: Id, target: Id) -> None:
    ids = {body.name: body.id for body in window.controller.fight.bodies()}
    window.context.selector.aim(ids[by], ids[target])


def play(window: MainWindow, *faces: int) -> None:
    """Take the card's next step with these dice, so that the pictures are the same each time."""
    with patch("fracas.dice.sources.Generator.face", side_effect=faces):
        window.workspace.card.confirm()


def player_screens(window: MainWindow) -> None:
    window.restyle("dark")
    window.files.open(GAMES["ludo"].examples()[1])
    window.tools.put_live()
    screen = window.tools.open_windows["players"]
    screen.resize(1280, 720)
    aim(window, "Red 1", "Green 1")
    play(window, 17, 11, 5, 2, 5, 12, 9, 9)
    shoot(screen, "player-screen")
    window.files.open(GAMES["secret-wars"].examples()[0])
    agents = (each for each in window.controller.fight.fighters if each.name.startswith("Agent"))
    marks = [Edit(target=each.id, changes={"player": True}) for each in agents]
    window.context.do(*marks, Configure(changes={"players_see_own": "numbers"}))
    window.tools.put_live()
    for target, faces in (("Cultist 1", (12, 7)), ("Werewolf", (19, 9))):
        aim(window, "Agent Voss", target)
        play(window, *faces)
    shoot(screen, "player-screen-cards")


def mapped(window: MainWindow) -> None:
    window.restyle("light")
    window.files.open(GAMES["secret-wars"].examples()[1])
    context = window.context
    context.do(Walk(by=context.fight.turn, to=(7, 7)))
    QTest.qWait(50)
    context.selector.pick_option(window.workspace.options.options[1].option.deed)
    window.workspace.map_tab.panel.map.act((10, 7))
    shoot(window, "map")


def main() -> None:
    application = QApplication([])
    theme.apply(application, "light")
    ANIMATIONS.set(False)
    window = MainWindow()
    window.show()
    shoot(window, "welcome")

    window.files.open(GAMES["ludo"].examples()[0])
    aim(window, "Red 1", "Blue 1")
    shoot(window, "card")
    play(window, 15, 7, 4, 16, 9)
    shoot(window, "result")
    play(window, 3)
    shoot(window, "move")
    window.workspace.fighter_actions.edit_selected()
    dialog = QApplication.activeModalWidget()
    shoot(dialog, "party")
    dialog.close()
    window.encounter_actions.delete()

    window.files.open(GAMES["ludo"].examples()[1])
    aim(window, "Red 1", "Green 1")
    window.workspace.card.proposal.extras.double.click()
    shoot(window, "ludo")
    window.restyle("dark")

    window.files.open(GAMES["secret-wars"].examples()[0])
    aim(window, "Agent Voss", "Cultist 1")
    play(window, 12, 6)
    aim(window, "Agent Voss", "Werewolf")
    shoot(window, "secret-wars")
    mapped(window)
    player_screens(window)
    window.controller.mark_saved()
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(FRACAS_HOME=home, QT_QPA_PLATFORM="offscreen")
        main()
