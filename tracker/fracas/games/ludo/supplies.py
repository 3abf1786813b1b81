"""Getting weapons and ammunition: looting (19.16) and supply (19.11)."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from msgspec.structs import replace

from fracas.core.command import Command, Explanation, Plan, Referee, Result, WeaponDeed
from fracas.core.schema import FighterId, WeaponName
from fracas.dice.roller import Roller
from fracas.games.ludo import sight
from fracas.games.ludo.actions import spend
from fracas.games.ludo.events import Looted, Supplied
from fracas.games.ludo.fight import LudoFight, token_of
from fracas.games.ludo.party import Party
from fracas.games.ludo.weapons import LudoWeapon
from fracas.grammar import possessive

LOOT_RANGE = 3


def room(fight: LudoFight, party: Party, slot: int) -> int:
    return fight.weapon(party.carried[slot]).capacity - party.ammo[slot]


def suppliable(fight: LudoFight, party: Party) -> list[str]:
    """The party's weapons that have room for ammunition."""
    return list(dict.fromkeys(name for slot, name in enumerate(party.carried) if room(fight, party, slot)))


class Supply(Command[LudoFight], tag="supply", frozen=True, kw_only=True):
    """One weapon gains its regeneration, up to its maximum."""

    preparation: ClassVar[bool] = True

    party: FighterId
    weapon: WeaponName = ""

    def apply(self, fight: LudoFight, referee: Referee, roller: Roller) -> Result[LudoFight]:
        party = referee.fighter(fight, self.party)
        slots = [slot for slot, name in enumerate(party.carried) if self.weapon in ("", name)]
        if not slots:
            referee.impossible(f"{party.name} has no {self.weapon or 'weapon'}.")
        slot = next((slot for slot in slots if room(fight, party, slot)), slots[0])
        weapon = fight.weapon(party.carried[slot])
        if not room(fight, party, slot):
            referee.refuse(f"{possessive(party.name)} {weapon.name} has no room for ammunition.")
        gain = min(weapon.regeneration, room(fight, party, slot))
        event = Supplied(party.id, weapon.name, gain)
        return Result(fight.put(party.with_ammo(slot, party.ammo[slot] + gain)), event, targets=(party.id,))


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


@dataclass(eq=False)
class Haul(Plan[LudoFight]):
    result: Result[LudoFight]
    explanation: Explanation

    def play(self, roller: Roller) -> Result[LudoFight]:
        return self.result

    def explain(self) -> Explanation:
        return self.explanation
