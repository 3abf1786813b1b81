"""Adding or editing a party or a combatant. The form builds itself from the game's fields."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Annotated, Any, Protocol

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from fracas.core.command import AnyCommand, Refusal
from fracas.core.fight import MAX_FIGHTERS, AnyFight
from fracas.core.fighter import IN_THE_WINDOW, Combatant, Weapon
from fracas.core.game import AnyGame
from fracas.core.roster import Edit, Join
from fracas.core.schema import Field, Sheet, about, fields, sheet_of, shown
from fracas.errors import BadInputError, fold
from fracas.gameplay.party import is_misplaced, players_side, side_to_offer
from fracas.gameplay.power_stock import stock
from fracas.games import game_of
from fracas.ids import NOBODY, Id
from fracas.narration.wording import explain
from fracas_ui.dialogs.base import Dialog
from fracas_ui.dialogs.power_list import PowerList
from fracas_ui.dialogs.weapon_picker import WeaponPicker
from fracas_ui.widgets.editors import number_or_blank, suggesting, typed_number
from fracas_ui.widgets.form import Form
from fracas_ui.widgets.layouts import STRETCH, column, holding, row, scrolling

_BY_WEAPONS = ("powers", "saves", "resist", "immune", "vulnerable")


class _Seating(Struct):
    initiative: Annotated[str, about("Initiative", "Left blank, it is rolled: at once, if the others have theirs.")] = (
        ""
    )
    count: Annotated[
        int, about("How many", "More than one are numbered, and come as a group.", ge=1, le=MAX_FIGHTERS)
    ] = 1
    hp_dice: Annotated[str, about("HP dice", "Each one's maximum HP is rolled from these, such as 2d8+2.")] = ""


class FighterEditing(Protocol):
    """What the dialog uses of a game's views."""

    initiative: bool

    def weapon_picker(self, game: AnyGame, fight: Any, carried: tuple[str, ...], sheet: Sheet) -> WeaponPicker[Any]: ...


class FighterDialog(Dialog):
    """`accept` is given the Join or the Edit. `extra_weapons` and `extra_powers` are on offer beside the fight's."""

    def __init__(
        self,
        fight: AnyFight,
        views: FighterEditing,
        accept: Callable[[AnyCommand], Refusal | None],
        parent: QWidget,
        fighter_id: Id = NOBODY,
        extra_weapons: Iterable[Weapon] = (),
        extra_powers: Iterable[Sheet] = (),
    ) -> None:
        game, old = game_of(fight), fight.listed(fighter_id)
        super().__init__(f"Edit {old.name}" if old else f"Add a {game.fighter_key}", "Save" if old else "Add", parent)
        self._fight, self._old, self._send = fight, old, accept
        start = sheet_of(old) if old else IN_THE_WINDOW | game.newcomer(fight)
        start.setdefault("hp", start.get("max_hp", fields(fight.fighter_type)["max_hp"].default))
        if old and (initiative := fight.initiative_of(old.id)) is not None:
            start["initiative"] = str(initiative)
        sides = list(dict.fromkeys(side for each in fight.fighters if (side := getattr(each, "side", ""))))
        editors = {"side": suggesting(sides, "None: alone")} if "side" in fields(fight.fighter_type) else {}
        self._offered = side_to_offer(fight)
        if newcomer := not old and issubclass(fight.fighter_type, Combatant):
            start["side"] = self._offered
        on_offer = stock(fight, extra_powers)
        self.powers = PowerList(fight, on_offer)
        self._powers = {fold(power.name): power for powers in on_offer.values() for power in powers}
        self._items = [key for key, field in fields(fight.fighter_type).items() if field.role == "item"]
        editors |= {key: suggesting([each.name for each in self._powers.values()], "None") for key in self._items}
        editors |= {"powers": self.powers.editor()}
        editors |= {"wounds": number_or_blank("All")} if "wounds" in fields(fight.fighter_type) else {}
        listed = self._fields(views.initiative)
        self.form = Form(listed, start, columns=3, editors=editors, explain=partial(explain, game), apart=_BY_WEAPONS)
        self._start = self.form.sheet()
        self._unhurt = self._start["hp"] == self._start["max_hp"]
        weapons = tuple(start.get("weapons", ()))
        self.picker = views.weapon_picker(game, _stocked(fight, extra_weapons), weapons, self._start)
        line = self.fontMetrics().height()
        page = scrolling(holding(column(self.form, STRETCH)))
        page.setMinimumWidth(max(line * 21, self.form.minimumSizeHint().width() + line))
        right = column(self.picker, self.form.apart, grow=self.picker, spacing=8)
        self.lay_out(row(page, right, grow=right, spacing=18))
        self.fit(88, 38)
        self.form.editors["max_hp"].signals[0].connect(self._follow_maximum)
        self.form.editors["hp"].signals[0].connect(self._hp_changed)
        if newcomer:
            self.form.editors["player"].signals[0].connect(self._join_the_party)
            self.form.editors["count"].signals[0].connect(self._offer_a_side)
        elif old and "side" in self.form.editors:
            self.form.editors["player"].signals[0].connect(self._leave_the_foes)
        self.form.edited.connect(self._edited)
        self.picker.changed.connect(self.show_refusal)
        self.form.focus("name")

    def _fields(self, seated: bool) -> list[Field]:
        own = [field for field in shown(self._fight.fighter_type) if field.key != "weapons"]
        seating = [field for field in shown(_Seating) if seated and (not self._old or field.key == "initiative")]
        return sorted([*own, *seating], key=_position)

    def _follow_maximum(self) -> None:
        """HP that was full stays full as the maximum changes, until the GM types it."""
        if self._unhurt:
            self.form.editors["hp"].set(self.form.editors["max_hp"].get())

    def _offer_a_side(self) -> None:
        """A newcomer's side follows who and how many it is, until the GM names one."""
        editors = self.form.editors
        if editors["side"].get() == self._offered:
            self._offered = side_to_offer(self._fight, player=editors["player"].get(), count=editors["count"].get())
            editors["side"].set(self._offered)

    def _join_the_party(self) -> None:
        """A newcomer with no side of its own who is ticked as a player's takes the party's side and dice."""
        editors = self.form.editors
        mate = next((each for each in self._fight.everyone if isinstance(each, Combatant) and each.player), None)
        if editors["player"].get() and editors["side"].get() in ("", self._offered):
            editors["side"].set(self._offered)
            editors["real_dice"].set(bool(mate and mate.real_dice) or editors["real_dice"].get())
        self._offer_a_side()

    def _leave_the_foes(self) -> None:
        editors = self.form.editors
        if editors["player"].get() and is_misplaced(self._fight, editors["side"].get()):
            editors["side"].set(players_side(self._fight))

    def _hp_changed(self) -> None:
        self._unhurt = self._unhurt and not self.form.editors["hp"].widget.hasFocus()

    def _edited(self) -> None:
        self.picker.follow(self.form.sheet())
        self.show_refusal()

    def _take_items(self) -> None:
        """An item that is named after a power brings its figures, in place of those of the last item."""
        for key in self._items:
            was, now = fold(self._start[key]), fold(self.form.editors[key].get())
            if was != now and now in self._powers and all(fold(each.name) != now for each in self.powers.powers):
                self.powers.put(self._powers[now], self._powers.get(was))

    def submit(self) -> Refusal | None:
        self._take_items()
        typed = self.form.sheet()
        sheet = {key: value for key, value in typed.items() if value != self._start[key] or not self._old}
        count, hp_dice = sheet.pop("count", 1), sheet.pop("hp_dice", "").strip()
        if "initiative" in sheet:
            sheet["initiative"] = typed_number(sheet["initiative"])
        names = tuple(weapon.name for weapon in self.picker.carried)
        figures = tuple(
            sheet_of(each) for each in dict.fromkeys(self.picker.carried) if each not in self._fight.armoury
        )
        if not self._old or names != self._old.weapons:
            sheet["weapons"] = list(names)
        if not self._old:
            return self._send(Join(combatant=sheet, figures=figures, count=count, hp_dice=hp_dice))
        return self._send(Edit(target=self._old.id, changes=sheet, figures=figures)) if sheet else None

    def place(self, error: BadInputError) -> bool:
        if error.field == "weapons":
            self.picker.complain(error.problem)
        return error.field == "weapons" or self.form.point_at(error)


def _position(field: Field) -> int:
    """The name comes first, then the numbers, words, ticks, lists and the note."""
    by_key = {"name": 0, "note": 6}
    by_key |= dict.fromkeys(("side", "group", "count", "initiative", "hp_dice"), 1)
    return by_key.get(field.key, {"choice": 1, "text": 3, "flag": 4, "list": 5}.get(field.kind, 2))


def _stocked(fight: AnyFight, weapons: Iterable[Weapon]) -> AnyFight:
    """The fight with these weapons too, but for those whose names it already has."""
    names = {fold(weapon.name) for weapon in fight.armoury}
    more = [weapon for weapon in weapons if fold(weapon.name) not in names]
    return replace(fight, armoury=(*fight.armoury, *more))
