"""Kills the running app at random moments. Run: python tests/support/soak.py [KILLS] [SEED]

The app recovers what the last kill left. It then gives commands of every kind, strikes entries, changes the pictures
under maps, undoes, redoes, adds encounters and saves, and says what it holds each time that the window shows a change.
After each kill the disk must hold that, or the one change in flight.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from random import Random
from unittest import mock

import msgspec

from fracas.core.map_commands import SetMap
from fracas.dice.roller import Choice
from fracas.dice.sources import Given
from fracas.errors import BadInputError
from fracas.gameplay.corrections import corrected
from fracas.session import backups, file, journal, pictures
from fracas.session.session import Session

sys.path.insert(0, str(Path(__file__).parents[1]))
from support.commands import EXAMPLES, Chance, example
from support.evenings import evening, next_command


def digest(session):
    """Which encounter is in front is no action, and is left out."""
    held = [(each.record(), session.pictures.get(pictures.key_in(each.fight))) for each in session.encounters]
    return sha256(msgspec.json.encode(held)).hexdigest()


def run_app(path, seed):
    from PySide6.QtCore import QTimer, qInstallMessageHandler
    from PySide6.QtGui import QImage
    from PySide6.QtWidgets import QApplication, QMessageBox

    from fracas_ui.app.main_window import MainWindow
    from fracas_ui.controller.simulator import Simulator
    from fracas_ui.platform import theme

    def say(kind="shown"):
        os.write(1, f"{kind} {digest(controller.session)}\n".encode())

    def answer():
        if isinstance(box := QApplication.activeModalWidget(), QMessageBox):
            # A kill between a save and the journal's note of it makes the file look like another window's work.
            [button] = [each for each in box.buttons() if each.text() in ("Recover", "Replace")]
            button.click()

    def act():
        encounters, luck = controller.session.encounters, rng.random()
        if luck < 0.1:
            controller.stack.undo()
        elif luck < 0.2:
            controller.stack.redo()
        elif luck < 0.35:
            say("saving")
            assert window.files.save()
            say("saved")
        elif luck < 0.38:
            controller.switch(rng.choice(encounters).id)
        elif luck < 0.4 and len(encounters) < 6:
            controller.insert(example(rng.choice(EXAMPLES)))
        elif luck < 0.44 and (log := controller.encounter.history.log):
            controller.correct(corrected(controller.encounter, rng.choice(range(len(log))[-10:]), rng=rng).step)
        elif luck < 0.48 and controller.game.takes_a_map:
            put_picture()
        elif luck < 0.75 and controller.fight.fighters and not controller.fight.nobody_left:
            play(next_command(controller.encounter, rng))
        else:
            play(Chance(controller.fight, rng).command())
        QTimer.singleShot(0, act)

    def play(command):
        with suppress(BadInputError):
            controller.submit(command)
        while controller.pending:
            asked = controller.pending.question
            controller.answer(asked.options[0] if isinstance(asked, Choice) else Given(asked.purpose, asked.dice))

    def put_picture():
        image, drawn = QImage(64, 48, QImage.Format.Format_RGB32), path.with_name("picture.png")
        image.fill(rng.randrange(2**24))
        assert image.save(str(drawn))
        controller.session.pictures |= (new := pictures.keyed([drawn.read_bytes()]))
        play(SetMap(picture=next(iter(new))))

    def fail(*error):
        sys.__excepthook__(*error)
        os._exit(1)

    qInstallMessageHandler(lambda _, __, text: "This plugin does not" in text or print(text, file=sys.stderr))
    application, rng = QApplication(["fracas", *theme.QT_ARGUMENTS]), Random(seed)
    theme.apply(application, "light")
    Simulator.run = lambda *_: None  # the forecast's workers write nothing, and would only slow the kills
    window = MainWindow()
    controller, sys.excepthook = window.controller, fail
    window.show()
    watcher = QTimer(interval=5, timeout=answer)
    watcher.start()
    os.write(1, b"starting\n")
    assert window.files.offer_recovery() or window.files.open(path)
    say("opened")
    for signal in (controller.fight_changed, controller.encounters_changed):
        signal.connect(say)
    QTimer.singleShot(0, act)
    application.exec()


def on_disk(path):
    """What the next start would have, and what it would have had without the journal's last record."""
    saved = digest(file.load(path))
    for version in backups.earlier(path):
        file.load(version.file)
    for book in journal.journals():
        if (found := journal.recover(book)) and found.unsaved:
            assert found.lost <= 1, "more than the last record is damaged"
            shorter = path.with_name("shorter")
            shorter.write_bytes(b"".join(book.read_bytes()[: found.size].splitlines(keepends=True)[:-1]))
            earlier = (journal.recover(shorter) or found).session
            earlier.pictures |= found.session.pictures  # they lie beside the journal, and the copy has none
            return digest(found.session), digest(earlier)
    return saved, saved


def kill_once(path, rng, expected, seen):
    command = [sys.executable, __file__, "app", str(path), str(rng.randrange(10**9))]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as app:
        try:
            lines = [app.stdout.readline()]
            if playing := rng.random() < 0.8:  # the other kills fall while it is recovering
                lines.append(app.stdout.readline())
            time.sleep(rng.uniform(0, 1.5 if playing else 0.25))
            assert app.poll() is None, "the app stopped by itself"
        finally:
            app.kill()
        said = [line.split() for line in (*lines, *app.stdout)]
    if len(said) > 1:
        assert said[1] == ["opened", expected], "the app did not open what the disk held"
        expected = said[-1][1]
    latest, before = on_disk(path)
    assert expected in (latest, before), "an action that the window had shown is lost"
    moment = {"starting": "while recovering", "saving": "while saving"}.get(said[-1][0], "while playing")
    seen[f"kills {moment}"] += 1
    seen["kills after the journal had a change and before the window showed it"] += expected != latest
    seen["changes shown"] += sum(words[0] == "shown" for words in said)
    seen["saves"] += sum(words[0] == "saved" for words in said)
    return latest


def soak(folder, kills, seed):
    rng, seen, path = Random(seed), Counter(), folder / "evening.fracas"
    with mock.patch.dict(os.environ, FRACAS_HOME=str(folder / "home"), QT_QPA_PLATFORM="offscreen"):
        file.save(Session(*evening(seed).encounters), path)
        expected = digest(file.load(path))
        for _ in range(kills):
            expected = kill_once(path, rng, expected, seen)
    return seen


def main(kills=200, seed=1):
    with tempfile.TemporaryDirectory() as folder:
        seen = soak(Path(folder), kills, seed)
    print(f"{kills} kills: nothing that was shown was lost, and every session and earlier version opened.")
    for what, count in sorted(seen.items()):
        print(f"{count:7,} {what}")


if __name__ == "__main__":
    if sys.argv[1:2] == ["app"]:
        run_app(Path(sys.argv[2]), int(sys.argv[3]))
    else:
        main(*map(int, sys.argv[1:]))
