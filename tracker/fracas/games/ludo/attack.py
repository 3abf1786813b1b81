"""Declaring a weapon attack: what makes it legal, what it costs, and what modifies it."""

from typing import ClassVar, Literal

from msgspec import field
from msgspec.structs import replace

from fracas.core.command import Adjustment, Referee, WeaponDeed
from fracas.core.conditions import own_modifiers
from fracas.core.schema import BodyId, Score
from fracas.dice.roller import Modifiers, listed
from fracas.games.ludo import board, sight
from fracas.games.ludo.actions import check_able, spend
from fracas.games.ludo.events import Cost
from fracas.games.ludo.fight import LudoFight, token_of
from fracas.games.ludo.party import Party, Spent, Token
from fracas.games.ludo.shot import Shot
from fracas.games.ludo.weapons import LudoWeapon, Mode
from fracas.grammar import possessive
from fracas.ids import NOBODY

PROFICIENT_ATTACK, PROFICIENT_DAMAGE = 2, 1
LOOTED_PENALTY = -4
GRANTED = "granted by the GM"


class Attack(WeaponDeed[LudoFight], tag="attack", frozen=True, kw_only=True):
    adjustments: ClassVar[tuple[Adjustment, ...]] = ("modifier", "damage_modifier")

    mode: Mode | None = None
    modifier: Score = 0
    damage_modifier: Score = 0
    partner: BodyId = field(default=NOBODY, name="with")
    bonus: bool = False
    reaction: bool = False
    looted: bool = False
    edge: Literal["advantage", "disadvantage"] | None = None  # granted by the GM, as one more source

    def plan(self, fight: LudoFight, referee: Referee) -> Shot:
        by, target = token_of(fight, self.by, referee), token_of(fight, self.target, referee)
        distance = board.distance(sight.track_space(by, referee), sight.track_space(target, referee))
        slot = self._slot(by, referee)
        weapon = fight.weapon(by.party.carried[slot])
        mode = self.mode or weapon.default_mode(distance)
        if mode not in weapon.modes:
            referee.impossible(f"The {weapon.name} has no {mode} attack.")

        spent = self._spend(fight, by, slot, weapon, referee)
        sight.check_line(fight, by, target, referee)
        sight.check_conscious(target, referee)
        sight.check_range(target, distance, weapon.reach(mode), f"the {weapon.name}", referee)
        if mode == "melee":
            sight.check_same_height(by, target, referee)
        if self.partner:
            self._check_double_shot(by, token_of(fight, self.partner, referee), target, weapon, mode, referee)
        shots = (2 if self.partner else 1) if mode == "ranged" and weapon.uses_ammo else 0
        ammo = _draw_ammo(fight, by.party, slot, shots, referee)

        prone = target.piece.has("prone")
        advantages = {
            "double shot": bool(self.partner),
            "prone target": prone and mode == "melee",
            "surrounding": mode == "melee" and sight.surrounds(by, target),
            GRANTED: self.edge == "advantage",
        }
        disadvantages = ("prone target",) if prone and mode != "melee" else ()
        return Shot(
            fight=fight.put(replace(by.party, spent=spent, ammo=ammo)),
            by=by,
            target=target,
            weapon=weapon,
            slot=slot,
            mode=mode,
            distance=distance,
            double=bool(self.partner),
            cost=self.cost,
            shots=shots,
            advantages=tuple([source for source, holds in advantages.items() if holds]),
            disadvantages=(*disadvantages, GRANTED) if self.edge == "disadvantage" else disadvantages,
            to_hit=self._to_hit(fight, by, slot, weapon, mode),
            to_damage=self._to_damage(by, slot),
        )

    @property
    def variant(self) -> tuple[object, ...]:
        return self.weapon, self.mode, self.looted

    @property
    def cost(self) -> Cost:
        return "reaction" if self.reaction else "bonus" if self.bonus else "action"

    def _slot(self, by: Token, referee: Referee) -> int:
        """The first slot in hand with the weapon asked for; for a bonus attack, the other of the pair."""
        party = by.party
        slots = [slot for slot, name in enumerate(party.carried) if self.weapon in ("", name)]
        if self.looted:
            slots = [slot for slot in slots if party.is_looted(slot)]
        if not slots:
            referee.impossible(f"{party.name} has no {'looted ' if self.looted else ''}{self.weapon or 'weapon'}.")
        if self.bonus and party.spent.pair_piece and party.spent.pair_slot in slots:
            slots = [party.spent.pair_slot]
        for slot in slots:
            if party.lying_at(slot) is None:
                return slot
        referee.refuse(
            f"The {party.carried[slots[0]]} lies on space {party.lying_at(slots[0])}, where it was thrown (19.12)."
        )
        return slots[0]

    def _spend(self, fight: LudoFight, by: Token, slot: int, weapon: LudoWeapon, referee: Referee) -> Spent:
        party = by.party
        spent = spend(fight, by, self.cost, referee)
        paired = party.dual_wielding and not party.is_looted(slot)
        if self.bonus:
            if self.reaction:
                referee.refuse("An attack is a bonus attack or a reaction, not both.")
            elif not paired:
                referee.refuse("A bonus attack needs the same one-handed weapon in both slots (19.10).")
            elif spent.pair_piece != by.number:
                referee.refuse(
                    f"A bonus attack follows {possessive(by.name)} own attack with the other {weapon.name} (19.10)."
                )
        elif paired and spent.action and not party.spent.action:
            spent = replace(spent, pair_piece=by.number, pair_slot=1 - slot)
        if "slow" in weapon.traits:
            if weapon.name in spent.slow:
                referee.refuse(
                    f"The {weapon.name} is Slow: it is spent until {possessive(party.name)} next turn (19.12)."
                )
            else:
                spent = replace(spent, slow=(*spent.slow, weapon.name))
        return spent

    def _check_double_shot(
        self, by: Token, partner: Token, target: Token, weapon: LudoWeapon, mode: Mode, referee: Referee
    ) -> None:
        """Two pieces of a block, with the same weapon (19.4). The other limits are rulings."""
        sight.track_space(partner, referee)
        if partner.party.id != by.party.id or partner.id == by.id or partner.piece.space != by.piece.space:
            referee.refuse(
                f"A double shot needs another piece of {by.party.name} on {possessive(by.name)} space (19.4)."
            )
        check_able(partner, referee)
        if partner.piece.facing != by.piece.facing:
            referee.refuse(f"{partner.name} faces the other way.", partner.id)
        if mode == "melee":
            sight.check_same_height(partner, target, referee)
        if "slow" in weapon.traits or mode == "thrown" or self.bonus:
            what = "A bonus attack" if self.bonus else "A throw" if mode == "thrown" else "A Slow weapon's attack"
            referee.refuse(f"{what} is never a double shot (our ruling).")

    def _gain(self, value: int) -> int:
        """The bonus attack drops what is positive, and keeps what is negative (19.10)."""
        return min(value, 0) if self.bonus else value

    def _to_hit(self, fight: LudoFight, by: Token, slot: int, weapon: LudoWeapon, mode: Mode) -> Modifiers:
        party, looted = by.party, by.party.is_looted(slot)
        wielder = replace(party, dexterity=self._gain(party.dexterity)) if self.bonus else party
        others = listed(
            ("proficiency", self._gain(PROFICIENT_ATTACK if party.is_proficient(slot) else 0)),
            ("looted weapon", LOOTED_PENALTY if looted else 0),
            ("adaptability", party.adaptability if looted else 0),
            ("wind", fight.wind if mode != "melee" and "bullets" not in weapon.traits else 0),
            ("weather", fight.weather),
            ("GM", self.modifier),
        )
        return wielder.offense + others + own_modifiers(by.piece.conditions, "attack")

    def _to_damage(self, by: Token, slot: int) -> Modifiers:
        return listed(
            ("attack", self._gain(by.party.attack)),
            ("proficiency", self._gain(PROFICIENT_DAMAGE if by.party.is_proficient(slot) else 0)),
            ("GM", self.damage_modifier),
        ) + own_modifiers(by.piece.conditions, "damage")


def _draw_ammo(fight: LudoFight, party: Party, slot: int, wanted: int, referee: Referee) -> tuple[int, ...]:
    """Each weapon has its own supply (19.11). Ruling: it takes what it lacks from others of its type, in slot order."""
    if party.ammo[slot] >= wanted:
        return (*party.ammo[:slot], party.ammo[slot] - wanted, *party.ammo[slot + 1 :])
    weapon, ammo, lacking = fight.weapon(party.carried[slot]), list(party.ammo), wanted
    for source in (slot, *range(len(ammo))):
        if fight.weapon(party.carried[source]).shares_ammo(weapon):
            taken = min(lacking, ammo[source])
            ammo[source] -= taken
            lacking -= taken
    if lacking:
        too_few = "has no" if lacking == wanted else "needs two"
        referee.refuse(
            f"{party.name} {too_few} {weapon.ammo_type} for the {weapon.name} ({'19.1' if wanted == 1 else '19.4'})."
        )
    return tuple(ammo)
