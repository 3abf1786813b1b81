"""Getting weapons and ammunition: the random draw (19.8), supply (19.11) and looting (19.16)."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from fracas.core.command import Command, Explanation, Plan, Referee, Result, WeaponDeed
from fracas.core.schema import FighterId, WeaponName
from fracas.dice.roller import Roller
from fracas.games.ludo import loadout, sight
from fracas.games.ludo.actions import spend
from fracas.games.ludo.events import Armed, HandedBack, Looted, Supplied, SupplyCalled, WeaponsDrawn
from fracas.games.ludo.fight import LudoFight, token_of
from fracas.games.ludo.party import Party
from fracas.games.ludo.weapons import LudoWeapon
from fracas.grammar import possessive
from fracas.ids import NOBODY

LOOT_RANGE = 3


def room(fight: LudoFight, party: Party, slot: int) -> int:
    return fight.weapon(party.carried[slot]).capacity - party.ammo[slot]


def suppliable(fight: LudoFight, party: Party) -> list[str]:
    """The party's weapons that have room for ammunition."""
    return list(dict.fromkeys(name for slot, name in enumerate(party.carried) if room(fight, party, slot)))


def supply_gain(fight: LudoFight, party: Party, weapon: str) -> int:
    """What a supply would add to the first of the party's weapons of that name that has room."""
    rooms = (room(fight, party, slot) for slot, name in enumerate(party.carried) if name == weapon)
    return min(fight.weapon(weapon).regeneration, next(filter(None, rooms), 0))


def usual_supply(fight: LudoFight, party: Party) -> str:
    """The weapon that the party chose last time if that has room, else its first that has; empty if none has."""
    names = suppliable(fight, party)
    return party.last_supplied if party.last_supplied in names else next(iter(names), "")


class Supply(Command[LudoFight], tag="supply", frozen=True, kw_only=True):
    """One weapon gains its regeneration, up to its maximum. With no party named, one of every party with room does."""

    preparation: ClassVar[bool] = True

    party: FighterId = NOBODY
    weapon: WeaponName = ""

    def apply(self, fight: LudoFight, referee: Referee, roller: Roller) -> Result[LudoFight]:
        if self.party:
            fight, event = self._supplied(fight, referee.fighter(fight, self.party), referee)
            return Result(fight, event, targets=(self.party,))
        wanting = [each for each in fight.order if any(self.weapon in ("", name) for name in suppliable(fight, each))]
        if not wanting:
            referee.impossible(f"No {self.weapon or 'party'} has room for ammunition.")
        for party in wanting:
            fight, event = self._supplied(fight, party, referee)
            roller.record(event)
        ids = tuple([party.id for party in wanting])
        return Result(fight, SupplyCalled(ids), targets=ids)

    def _supplied(self, fight: LudoFight, party: Party, referee: Referee) -> tuple[LudoFight, Supplied]:
        slots = [slot for slot, name in enumerate(party.carried) if self.weapon in ("", name)]
        if not slots:
            referee.impossible(f"{party.name} has no {self.weapon or 'weapon'}.")
        slot = next((slot for slot in slots if room(fight, party, slot)), slots[0])
        weapon = fight.weapon(party.carried[slot])
        if not room(fight, party, slot):
            referee.refuse(f"{possessive(party.name)} {weapon.name} has no room for ammunition.")
        gain = supply_gain(fight, party, weapon.name)
        party = replace(
            party.with_ammo(slot, party.ammo[slot] + gain), last_supplied=self.weapon or party.last_supplied
        )
        return fight.put(party), Supplied(party.id, weapon.name, gain)


class HandBack(Command[LudoFight], tag="hand-back", frozen=True, kw_only=True):
    """The GM returns a thrown weapon to its party, wherever it lies."""

    preparation: ClassVar[bool] = True

    party: FighterId
    weapon: WeaponName = ""

    def apply(self, fight: LudoFight, referee: Referee, roller: Roller) -> Result[LudoFight]:
        party = referee.fighter(fight, self.party)
        lying = next((each for each in party.thrown if self.weapon in ("", party.carried[each.slot])), None)
        if lying is None:
            referee.impossible(f"No {self.weapon or 'weapon'} of {party.name} lies on the track.")
        after = replace(party, thrown=tuple([each for each in party.thrown if each is not lying]))
        return Result(fight.put(after), HandedBack(party.id, party.carried[lying.slot]), targets=(party.id,))


class DrawWeapons(Command[LudoFight], tag="draw", frozen=True, kw_only=True):
    """Fill the slots of one party, or of all, with new weapons drawn at random (19.8)."""

    preparation: ClassVar[bool] = True

    party: FighterId = NOBODY

    def apply(self, fight: LudoFight, referee: Referee, roller: Roller) -> Result[LudoFight]:
        parties = [referee.fighter(fight, self.party)] if self.party else fight.order
        for party in parties:
            drawn: list[str] = []
            for _ in range(loadout.free_slots(0, party.item)):
                beside = drawn[0] if drawn else ""
                drawn.append(loadout.draw(fight.armoury, party.level, party.any_level, beside, roller).name)
            roller.record(Armed(party.id, tuple(drawn)))
            fight = fight.put(fight.admit(replace(party, weapons=tuple(drawn)), party, frozenset()))
        ids = tuple([party.id for party in parties])
        return Result(fight, WeaponsDrawn(ids), targets=ids)


class Loot(WeaponDeed[LudoFight], tag="loot", frozen=True, kw_only=True):
    take: Literal["both", "weapon", "ammo"] = "both"

    @property
    def variant(self) -> tuple[object, ...]:
        return self.weapon, self.take

    def plan(self, fight: LudoFight, referee: Referee) -> "Haul":
        by, target = token_of(fight, self.by, referee), token_of(fight, self.target, referee)
        owner = target.party
        slots = [slot for slot, name in enumerate(owner.carried) if self.weapon in ("", name)]
        if not slots:
            referee.impossible(f"{owner.name} has no {self.weapon or 'weapon'}.")
        if owner.is_looted(slots[0]):
            referee.refuse(f"{owner.name} looted its {owner.looted}: only its own weapons are looted (our ruling).")
        party = replace(by.party, spent=spend(fight, by, "action", referee))
        distance = sight.check_line(fight, by, target, referee)
        if target.piece.conscious:
            referee.refuse(f"{target.name} is conscious: only the unconscious are looted (19.16).")
        sight.check_range(target, distance, LOOT_RANGE, "looting", referee)
        if party.colour in target.piece.looted_by:
            referee.refuse(f"{party.name} has looted {target.name}, and no enemy has fallen since (19.16).")

        weapon = fight.weapon(owner.carried[slots[0]])
        ammo = 0 if self.take == "weapon" else min(weapon.capacity // 2, owner.ammo[slots[0]])
        if self.take == "ammo":
            party, ammo = _stow(fight, party, weapon, ammo, referee)
            haul = f"{ammo} {weapon.ammo_type or 'ammunition'}"
        else:
            slot = len(party.weapons)
            thrown = tuple(each for each in party.thrown if each.slot != slot)
            party = replace(party, looted=weapon.name, ammo=(*party.ammo[:slot], ammo), thrown=thrown)
            haul = f"the {weapon.name}" + (f" and {ammo} {weapon.ammo_type}" if ammo else "")
        fight = fight.put(party)
        marked = replace(target.piece, looted_by=tuple(sorted({*target.piece.looted_by, party.colour})))
        fight = fight.put(fight.fighter(owner.id).with_piece(target.number, marked))
        event = Looted(by.id, target.id, "" if self.take == "ammo" else weapon.name, ammo, weapon.ammo_type)
        result = Result(fight, event, actor=by.id, targets=(target.id,))
        lost = (f"It replaces the looted {by.party.looted}.",) if by.party.looted and self.take != "ammo" else ()
        return Haul(result, Explanation(sight.spaces(distance), notes=(f"Takes {haul}, with no roll",), warnings=lost))


def _stow(fight: LudoFight, party: Party, source: LudoWeapon, ammo: int, referee: Referee) -> tuple[Party, int]:
    """Ruling: ammunition alone goes to the first weapon of its type that has room."""
    for slot, name in enumerate(party.carried):
        if fight.weapon(name).shares_ammo(source) and room(fight, party, slot):
            ammo = min(ammo, room(fight, party, slot))
            return party.with_ammo(slot, party.ammo[slot] + ammo), ammo
    referee.refuse(f"{party.name} has no weapon with room for the {possessive(source.name)} ammunition.")
    return party, 0


class Haul(Plan[LudoFight]):
    result: Result[LudoFight]
    explanation: Explanation

    def play(self, roller: Roller) -> Result[LudoFight]:
        return self.result

    def explain(self) -> Explanation:
        return self.explanation
