"""The fighters as rows: in turn order for the order, and by side for the cards."""

from collections.abc import Iterator
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import replace

from fracas.core.fight import AnyFight
from fracas.core.fighter import Combatant, Fighter
from fracas.core.game import AnyGame
from fracas.gameplay.option_list import mode_of
from fracas.ids import Id, owner
from fracas.narration.wording import condition_help, condition_name
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.models.rows import Role, RowsModel
from fracas_ui.platform import theme
from fracas_ui.widgets.badge import Badge


class Fact(Struct, frozen=True):
    """A figure or a line about a fighter. `tone` names a colour of the theme."""

    text: str
    help: str = ""
    tone: str = "text"
    aside: str = ""  # its name, which stands before it, more faintly


class Chip(Struct, frozen=True):
    """A condition of one body, or of several in a group."""

    bodies: tuple[Id, ...]
    name: str  # as the rules know it
    text: str
    countdown: str
    icon: str
    help: str
    fixed: bool = False  # it follows from its bearer's health, so it cannot be removed


class Bar(Struct, frozen=True):
    """A track of health, or one member of a group."""

    share: float  # how full it is
    length: int = 1  # beside the others
    life: float | None = None  # the share that gives its colour, if that is not its own


class FighterRow(Struct, frozen=True, kw_only=True):
    id: Id
    name: str
    side: str
    badge: Badge
    health: str
    bars: tuple[Bar, ...]  # from the left
    tracks: str = ""  # where it has two, each in words
    out: bool
    defence: Fact | None
    weapon: str  # the one in hand, with its dice
    weapon_icon: str
    chips: tuple[Chip, ...]
    flags: tuple[tuple[str, str], ...]  # an icon and its meaning
    turn: bool
    initiative: int | None = None
    acted: bool = False
    mark: str = ""
    selected: bool = False
    group: str = ""
    in_group: bool = False  # it stands under its group's row
    members: tuple[Id, ...] = ()  # of a row that stands for a group
    opened: bool = False

    @property
    def ids(self) -> tuple[Id, ...]:
        return self.members or (self.id,)

    @property
    def share(self) -> float:
        """What is left of all its health; of a group, of them all."""
        return sum(bar.share * bar.length for bar in self.bars) / sum(bar.length for bar in self.bars)

    def __str__(self) -> str:
        """All of it in words, for a screen reader."""
        defence = f"{self.defence.aside} {self.defence.text}" if self.defence else ""
        status = ("has the turn" if self.turn else "", "out of the fight" if self.out else "")
        details = (*(text for _, text in self.flags), *(f"{chip.text} {chip.countdown}".strip() for chip in self.chips))
        side = self.side if self.side != self.name else ""
        return ", ".join(
            filter(None, (self.name, side, self.tracks or self.health, *status, defence, self.weapon, *details))
        )


class SideRow(Struct, frozen=True):
    id: str
    name: str
    badge: Badge
    standing: int
    size: int

    def __str__(self) -> str:
        return f"{self.name}, {self.standing} of {self.size} standing"


class FighterLooks(Protocol):
    """What the model uses of a game's views."""

    def defence(self, game: AnyGame, fight: Any, fighter: Any) -> Fact | None: ...


class FighterModel(RowsModel[FighterRow]):
    """A row for each fighter, in turn order. The order's rows and the cards are made from these."""

    def __init__(self, context: EncounterContext, looks: FighterLooks) -> None:
        self.context, self._looks = context, looks
        self._described: dict[Id, tuple[Fighter, object, FighterRow]] = {}
        super().__init__(self._rows, context)
        context.fight_or_selection_changed.connect(self.refresh)
        context.selector.caught_changed.connect(self.refresh)

    def _rows(self) -> list[FighterRow]:
        fight, selection, rows = self.context.fight, self.context.selection, []
        seats, chosen = {seat.id: seat for seat in fight.seats}, set(map(owner, selection.chosen))
        setting = (theme.colours().name, fight.rulings, id(fight.armoury), self.context.letters)
        for fighter in fight.order:
            was, was_setting, row = self._described.get(fighter.id, (None, None, None))
            if row is None or was is not fighter or was_setting != setting:  # most are as they were
                row = _row(self.context, self._looks, fighter)
                self._described[fighter.id] = fighter, setting, row
            seat, mark = seats[fighter.id], selection.mark(fighter.id)
            turn, selected = fighter.id == fight.turn, fighter.id in chosen
            rows.append(
                replace(row, turn=turn, initiative=seat.initiative, acted=seat.acted, mark=mark, selected=selected)
            )
        return rows

    def cell(self, row: FighterRow, column: int, role: int) -> Any:
        return row.name if role == Role.DisplayRole else str(row) if role == Role.AccessibleTextRole else None


class CardModel(RowsModel[FighterRow | SideRow]):
    """The fighters under their sides' names, in the order that they joined, so that no card ever moves."""

    def __init__(self, fighters: FighterModel) -> None:
        self._fighters = fighters
        super().__init__(self._rows, fighters)
        fighters.context.fight_or_selection_changed.connect(self.refresh)
        fighters.context.selector.caught_changed.connect(self.refresh)

    def _rows(self) -> list[FighterRow | SideRow]:
        by_id, sides = {row.id: row for row in self._fighters.rows}, dict[str, list[FighterRow]]()
        for fighter in self._fighters.context.fight.fighters:
            if row := by_id.get(fighter.id):
                sides.setdefault(row.side, []).append(row)
        alone = [members[0] for side, members in sides.items() if [side] == [each.name for each in members]]
        rows: list[FighterRow | SideRow] = [*alone]
        for side, members in sides.items():
            if members[0] not in alone:
                standing = sum(not each.out for each in members)
                rows += [SideRow(f"side {side}", side, members[0].badge, standing, len(members)), *members]
        return rows

    def cell(self, row: FighterRow | SideRow, column: int, role: int) -> Any:
        return row.name if role == Role.DisplayRole else str(row) if role == Role.AccessibleTextRole else None


def _row(context: EncounterContext, looks: FighterLooks, fighter: Fighter) -> FighterRow:
    fight, game, badge = context.fight, context.game, context.badge(fighter.id)
    assert badge
    held = fighter.in_hand if isinstance(fighter, Combatant) and fighter.holds(fighter.in_hand) else ""
    damages = fight.weapon(held).damages() if held else {}
    flags = (
        ("player", "a player's", fighter.player),
        ("unseen", "hidden from the players", fighter.hidden),
        ("mask", f"known to the players as {fighter.alias}", bool(fighter.alias)),
        ("dice", "real dice", fighter.real_dice),
        ("robot", "plays itself", fighter.autoplay),
        ("trophy", "has won the race", fighter.team in fight.standings()[:1]),
    )
    deeds = (option.deed for option in game.options(fight, fighter.id, fighter.id)) if held else ()
    modes = (mode_of(deed) for deed in deeds if deed.weapon_name == held)
    wounds, most = fighter.wound_track
    return FighterRow(
        id=fighter.id,
        name=fighter.name,
        side=fighter.team,
        badge=badge,
        health=health_figure(fighter),
        bars=_bars(fighter),
        tracks=f"Vitality {fighter.hp}/{fighter.max_hp}, then Wounds {wounds}/{most}" if most else "",
        out=fighter.out,
        defence=looks.defence(game, fight, fighter),
        weapon=f"{held} {next(iter(damages.values()), '')}".strip(),
        weapon_icon=theme.icon_for(next(modes, ""), "sword"),
        chips=tuple(_chips(game, fight, fighter)),
        flags=tuple((icon, text) for icon, text, holds in flags if holds),
        turn=False,
        group=fighter.group if isinstance(fighter, Combatant) else "",
    )


def health_figure(fighter: Fighter) -> str:
    """All the damage that it can still take, whatever its tracks, out of the most."""
    return f"{fighter.life}/{fighter.max_life}{f' +{fighter.temp_hp}' if fighter.temp_hp else ''}"


def _bars(fighter: Fighter) -> tuple[Bar, ...]:
    """Two tracks read as one bar with a notch, so the one that is lost last comes first."""
    tracks, life = (fighter.wound_track, (fighter.hp, fighter.max_hp)), fighter.life / fighter.max_life
    return tuple([Bar(left / most, most, life) for left, most in tracks if most])


def _chips(game: AnyGame, fight: AnyFight, fighter: Fighter) -> Iterator[Chip]:
    """Its conditions. One who is out has none but what put it out, and being at 0 HP shows by itself."""
    bodies = fighter.bodies()
    for number, body in enumerate(bodies, 1):
        for each in body.conditions:
            if not fighter.out or (each.name == fighter.down and not fighter.drained):
                text = f"{number}: {condition_name(each)}" if bodies[1:] else condition_name(each)
                countdown = str(max(1, each.turns)) if each.ends else ""
                icon = "spark" if each.own else theme.icon_for(each.name, "tag")
                fixed = fighter.track_conditions.get(each.name, False)
                yield Chip((body.id,), each.name, text, countdown, icon, condition_help(game, fight, each), fixed)
