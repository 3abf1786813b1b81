"""Opens the editor for each kind of entry, and returns what was saved. Fighters are edited in a scratch fight."""

from msgspec.structs import replace
from PySide6.QtWidgets import QDialog, QInputDialog, QWidget

from fracas.core.command import AnyCommand, Refusal
from fracas.core.game import AnyGame
from fracas.core.powers import Power
from fracas.core.roster import Join
from fracas.core.schema import Sheet, clean_text, sheet_of
from fracas.core.sheets import read_power, read_weapon
from fracas.errors import BadInputError, FracasError, fold
from fracas.gameplay.power_stock import stock
from fracas.session import new_fight
from fracas.session.library import LibraryEntry, alone, entry_of, power_entry, weapon_entry
from fracas_ui.controller.library_controller import LibraryController
from fracas_ui.dialogs.fighter import FighterDialog
from fracas_ui.games import views_of


def _run(dialog: QDialog, saved: list[LibraryEntry]) -> LibraryEntry | None:
    dialog.exec()
    dialog.deleteLater()
    return saved[-1] if saved else None


def fighter(
    library_controller: LibraryController, game: AnyGame, old: LibraryEntry | None, parent: QWidget
) -> LibraryEntry | None:
    fight = alone(game, old) if old else new_fight.fresh(game)
    saved: list[LibraryEntry] = []

    def accept(command: AnyCommand) -> Refusal | None:
        try:
            changed = new_fight.after(fight, replace(command, count=1) if isinstance(command, Join) else command)
            entry = entry_of(changed, changed.fighters[0].id)
            library_controller.replace(old, entry)
        except BadInputError:
            raise
        except FracasError as error:
            return Refusal(str(error))
        saved.append(entry)
        return None

    weapons, powers = library_controller.armoury(game), library_controller.powers(game)
    dialog = FighterDialog(fight, views_of(game), accept, parent, fight.turn, weapons, powers)
    for key in dialog.form.editors.keys() & {"hp", "temp_hp", "wounds", "initiative", "count", "hp_dice", "reserve"}:
        dialog.form.editors[key].widget.setEnabled(False)
        dialog.form.editors[key].widget.setToolTip("The library keeps one of each, rested.")
    return _run(dialog, saved)


def weapon(
    library_controller: LibraryController, game: AnyGame, old: LibraryEntry | None, parent: QWidget
) -> LibraryEntry | None:
    from fracas_ui.library.weapon_editor import WeaponEditor  # it loads the charts

    saved: list[LibraryEntry] = []

    def save(sheet: Sheet) -> None:
        library_controller.replace(old, entry := weapon_entry(game, sheet))
        saved.append(entry)

    figures = sheet_of(read_weapon(game.fight_type.weapon_type, old.sheet)) if old else None
    kept = library_controller.armoury(game)
    editor = WeaponEditor(game, [*game.weapons, *kept], figures, parent)
    editor.save = save
    editor.reserved = {fold(each.name) for each in kept} - {fold(old.name) if old else ""}
    return _run(editor, saved)


def power(
    library_controller: LibraryController, game: AnyGame, old: LibraryEntry | None, parent: QWidget
) -> LibraryEntry | None:
    from fracas_ui.dialogs.power_editor import PowerEditor  # it loads the charts

    saved: list[LibraryEntry] = []

    def save(power: Power) -> None:
        library_controller.replace(old, entry := power_entry(game, sheet_of(power)))
        saved.append(entry)

    fight = game.blank()
    figures, models = read_power(fight, old.sheet) if old else None, stock(fight, library_controller.powers(game))
    return _run(PowerEditor(fight, figures, models, save, parent), saved)


def title(
    library_controller: LibraryController, game: AnyGame, old: LibraryEntry | None, parent: QWidget
) -> LibraryEntry | None:
    assert old
    prompt = "Title. To change anything else, open the encounter and keep it again."
    text, agreed = QInputDialog.getText(parent, "Rename the encounter", prompt, text=old.name)
    if not agreed or not text.strip():
        return None
    library_controller.replace(old, new := old.renamed(clean_text(text)))
    return new
