"""Commands that change who is in the fight, in what order, and with which weapons."""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from fracas.core import arrivals, initiative, turns
from fracas.core.command import Command, Referee, Result
from fracas.core.events import (
    DiceAssigned,
    Edited,
    InitiativeRolled,
    InitiativeRolledFor,
    Joined,
    Left,
    Reordered,
    WeaponDefined,
)
from fracas.core.fight import MAX_FIGHTERS, AnyFight
from fracas.core.fighter import Combatant
from fracas.core.schema import MAX_NUMBER, DiceText, FighterId, Sheet, about, fields, with_keys
from fracas.core.sheets import (
    bring_powers,
    bring_weapons,
    fighter_keys,
    fighter_sheet,
    numbered,
    read_fighter,
    read_weapon,
    stem,
    with_weapon,
)
from fracas.dice.notation import parse
from fracas.dice.roller import Label, Roll, Roller
from fracas.errors import BadInputError, fold
from fracas.ids import Id


class _Arrangement(Command[AnyFight], frozen=True, kw_only=True):
    preparation: ClassVar[bool] = True


def next_id(fight: AnyFight, ahead: int = 0) -> Id:
    return Id(f"c{fight.joined + 1 + ahead}")


def equipped(fight: AnyFight, sheet: Sheet, figures: tuple[Sheet, ...]) -> tuple[AnyFight, Sheet]:
    """The fight with the figures that come with a sheet, and the sheet with those weapons as they are called there."""
    fight, called = bring_weapons(fight, figures)
    given = with_keys(sheet, fighter_keys(fight))
    fight, sheet = bring_powers(fight, given)
    if isinstance(given.get("powers"), list) and isinstance(given.get("used"), list):  # a power may have been numbered
        pairs = zip(given["powers"], sheet["powers"], strict=True)
        here = {str(power.get("name")): name for power, name in pairs if isinstance(power, dict)}
        sheet["used"] = [here.get(str(name), name) for name in given["used"]]

    def renamed(value: object) -> object:
        if isinstance(value, list | tuple):
            return [renamed(item) for item in value]
        return called.get(fold(value), value) if isinstance(value, str) else value

    armed = [key for key, field in fields(fight.fighter_type).items() if field.role == "weapon" and key in sheet]
    return fight, sheet | {key: renamed(sheet[key]) for key in armed}


def _first_of_series(fight: AnyFight, name: str) -> AnyFight:
    """A Ghoul who is joined by another becomes Ghoul 1. A player's character keeps its name."""
    for each in fight.everyone:
        if fold(each.name) == fold(name) == fold(stem(name)) and not each.player:
            return arrivals.put(fight, replace(each, name=numbered(each.name, (one.name for one in fight.everyone))))
    return fight


class Join(_Arrangement, tag="join", frozen=True, kw_only=True):
    """Add a fighter, or a numbered series of `count`. `figures` are weapons that the armoury may lack."""

    combatant: Sheet
    figures: tuple[Sheet, ...] = ()
    count: Annotated[int, about(ge=1, le=MAX_FIGHTERS)] = 1
    number: bool = False  # where the name is taken, number it and do not refuse
    hp_dice: DiceText = ""  # each one's maximum HP is rolled from these
    roll: bool = False  # one with no initiative rolls it

    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        if len(fight.everyone) + self.count > fight.most:
            referee.impossible(f"This fight has room for {fight.most} at most.")
        fight, sheet = equipped(fight, self.combatant, self.figures)
        name, ids = sheet.get("name"), []
        if isinstance(name, str) and (self.number or self.count > 1):
            fight = _first_of_series(fight, name.strip())
        for _ in range(self.count):
            taken = [fighter.name for fighter in fight.everyone]
            if isinstance(name, str) and name.strip():
                in_series = any(fold(name) in (fold(each), fold(stem(each))) for each in taken)
                if self.count > 1 or (self.number and in_series):
                    sheet["name"] = numbered(name.strip(), taken)
            ids.append(next_id(fight))
            if self.hp_dice:
                request = Roll("hp", Label("hp", ids[-1]), ids[-1], parse(self.hp_dice), summed=True)
                sheet["max_hp"] = sheet["hp"] = min(max(1, roller.total(request)), MAX_NUMBER)
            fighter, seat = read_fighter(fight, sheet, ids[-1], {str(name): ids[-1]})
            fight = replace(fight, joined=fight.joined + 1)
            fight = arrivals.arrived(fight, fighter, seat.initiative, roller if self.roll else None)
        return Result(fight, Joined(tuple(ids)), targets=tuple(ids))


class Duplicate(_Arrangement, tag="duplicate", frozen=True, kw_only=True):
    """Add a fresh copy of a fighter. A Bandit and its copy become Bandit 1 and Bandit 2."""

    target: FighterId

    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        model = referee.listed(fight, self.target)
        sheet = fighter_sheet(fight, model, rested=True) | {"initiative": fight.initiative_of(model.id)}
        sheet = {key: value for key, value in sheet.items() if key not in (*model.stated, "character")}
        if isinstance(model, Combatant) and model.at:
            sheet["at"] = model.at
        return Join(combatant=sheet, number=True).apply(fight, referee, roller)


class Remove(_Arrangement, tag="remove", frozen=True, kw_only=True):
    target: FighterId

    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        leaver = referee.listed(fight, self.target)
        if len(fight.everyone) <= fight.fewest:
            referee.impossible(f"This fight needs at least {fight.fewest}.")
        after = arrivals.departed(fight, leaver.id, roller)
        return Result(after.keeping_secrets(fight), Left(leaver.id), targets=(leaver.id,))


class Edit(_Arrangement, tag="edit", frozen=True, kw_only=True):
    private: ClassVar[bool] = True

    target: FighterId
    changes: Sheet
    figures: tuple[Sheet, ...] = ()

    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        old = referee.listed(fight, self.target)
        fight, sheet = equipped(fight, self.changes, self.figures)
        new, seat = read_fighter(fight, sheet, old.id)
        changed = [
            key
            for key, field in fields(type(new)).items()
            if key in sheet and getattr(old, field.attribute) != getattr(new, field.attribute)
        ]
        before, was = fight, fight.initiative_of(old.id)
        own = seat.initiative if "initiative" in sheet else was
        changed += ["initiative"] if own != was else []
        if new.in_reserve != old.in_reserve:
            fight = arrivals.arrived(arrivals.departed(fight, old.id, roller), new, own)
        elif new.in_reserve:
            fight = arrivals.in_reserve(fight, new, own)
        else:
            fight = fight.put(new)
            if own != was:
                fight = initiative.seated(fight, new, replace(fight.seat(old.id), initiative=own))
            if new.group_key and (own is not None or new.group_key != old.group_key):
                fight = initiative.shared(fight, new.group_key)
        fight = fight.keeping_secrets(before)
        return Result(fight, Edited(old.id, tuple(changed)), targets=(old.id,))


class SetDice(_Arrangement, tag="dice", frozen=True, kw_only=True):
    """Say who throws the dice of some fighters: the table, or the app."""

    private: ClassVar[bool] = True

    targets: tuple[FighterId, ...]
    real: bool

    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        chosen = {each: referee.listed(fight, each) for each in self.targets}
        if not chosen:
            raise BadInputError("name at least one", "targets")
        for fighter in chosen.values():
            fight = arrivals.put(fight, replace(fighter, real_dice=self.real))
        everyone = len(chosen) > 1 and all(each.real_dice == self.real for each in fight.fighters)
        event = DiceAssigned(tuple(chosen), self.real, everyone)
        return Result(fight, event, targets=tuple(chosen))


class Reorder(_Arrangement, tag="reorder", frozen=True, kw_only=True):
    order: tuple[FighterId, ...]

    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        if sorted(self.order) != sorted(fighter.id for fighter in fight.fighters):
            referee.impossible("The new order must name everyone in the fight once.")
        fight = turns.arranged(fight, self.order)
        return Result(fight, Reordered(self.order))


class RollInitiative(_Arrangement, tag="initiative", frozen=True, kw_only=True):
    """Roll for everyone, or only for the `blanks`, or only for `targets`. Before play begins, it reopens round 1."""

    blanks: bool = False
    targets: tuple[FighterId, ...] = ()

    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        if not fight.fighters:
            referee.impossible("Add someone to the fight first.")
        named = {referee.fighter(fight, each).id for each in self.targets}
        chosen = initiative.blanks(fight) if self.blanks else fight.order
        chosen = [each for each in chosen if each.id in named] if named else chosen
        for_all = len(chosen) == len(fight.fighters)
        event = InitiativeRolled() if for_all else InitiativeRolledFor(tuple(each.id for each in chosen))
        return Result(initiative.rolled(fight, chosen, roller), event)


class DefineWeapon(_Arrangement, tag="weapon", frozen=True, kw_only=True):
    """Add a weapon to this fight's armoury, or change the figures of the one with its name."""

    private: ClassVar[bool] = True

    figures: Sheet

    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        weapon = read_weapon(fight.weapon_type, self.figures)
        after = with_weapon(fight, weapon)
        for fighter in fight.everyone:
            try:
                after = arrivals.put(after, after.admit(fighter, fighter, frozenset()))
            except BadInputError as error:
                referee.impossible(f"{fighter.name} could not carry that: {error.problem}.")
        return Result(after, WeaponDefined(weapon.name, len(after.armoury) > len(fight.armoury)), weapon=weapon.name)
