"""Ludicrous Ludo, as the rest of Fracas sees it."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from msgspec.structs import replace

from fracas.core.command import AnyCommand, Command, Refusal, prepare
from fracas.core.fighter import Weapon
from fracas.core.game import Game, Option, Practice
from fracas.core.outcomes import HITS, MISSES, Outcome, Outcomes
from fracas.core.schema import Sheet
from fracas.dice.roller import Roller
from fracas.games.ludo import import_columns, sight, tactic
from fracas.games.ludo.attack import Attack
from fracas.games.ludo.fight import LudoFight
from fracas.games.ludo.movement import Face, Move, Place, RollMove
from fracas.games.ludo.party import Token
from fracas.games.ludo.punch import Punch
from fracas.games.ludo.supplies import Loot, Supply


class Ludo(Game[LudoFight]):
    id = "ludo"
    title = "Ludicrous Ludo"
    fighter_key = "party"
    fight_type = LudoFight
    exclusive = ("colour",)
    fighter_columns = import_columns.FighterColumns
    weapon_columns = import_columns.WeaponColumns
    side_details = import_columns.SIDE_DETAILS
    practice = Practice(
        "Defense (armor + dexterity)",
        low=-2,
        high=8,
        attacker={"colour": "red", "any_level": True, "item": "", "looted": "", "pieces": [{"space": 0}]},
        target={"colour": "blue", "pieces": [{"space": 1}]},
    )
    outcomes: ClassVar[Outcomes] = HITS | {"graze": Outcome(True)} | MISSES | {"misfire": Outcome(False, "awful")}
    own_commands: ClassVar[tuple[type[AnyCommand], ...]] = (Attack, Punch, Loot, Supply, Face, RollMove, Move, Place)
    purposes: ClassVar[dict[str, int | None]] = {
        "misfire": 20,
        "attack": 20,
        "defense": 20,
        "damage": None,
        "fumble": 4,
        "stun": 20,
        "resist": 20,
        "return": 6,
        "punch": 6,
        "move": 6,
    }

    def newcomer(self, fight: LudoFight) -> Sheet:
        colour = next(iter(fight.free_colours()), "red")
        return {"name": colour.capitalize(), "colour": colour}

    def fighter_from_row(self, row: Sheet, written: Mapping[str, str]) -> Sheet:
        return import_columns.party(row)

    def weapon_from_row(self, row: Sheet, written: Mapping[str, str]) -> Sheet:
        return import_columns.weapon(row, written)

    def options(self, fight: LudoFight, by: str, target: str) -> list[Option[LudoFight]]:
        attacker, victim = fight.token(by), fight.token(target)
        if attacker is None or victim is None:
            return []
        reaction = attacker.party.id != fight.turn
        armed = _weapon_options(fight, attacker, target, reaction)
        options = [
            *sorted(armed, key=lambda option: getattr(option.deed, "mode", "") == "thrown"),  # it loses the weapon
            Option("Punch", Punch(by=by, target=target, reaction=reaction)),
        ]
        return options if victim.piece.conscious else [*_loot_options(fight, by, victim), *options]

    def attacks(self, fight: LudoFight) -> Iterator[Option[LudoFight]]:
        for token in fight.tokens():
            if token.party.id != fight.turn:
                continue
            for target in sight.in_sight(fight, token):
                for option in self.legal(fight, token.id, target.id):
                    yield option
                    if isinstance(option.deed, Attack) and (partner := double_shot_partner(fight, option.deed)):
                        doubled = replace(option.deed, partner=partner)
                        if not isinstance(prepare(fight, doubled), Refusal):
                            yield Option(f"{option.label}, double shot", doubled)

    def take_turn(self, fight: LudoFight, roller: Roller) -> LudoFight:
        return tactic.take_turn(fight, roller)

    def loadouts(self, weapon: Weapon) -> dict[str, Sheet]:
        name = weapon.name
        return {
            "one of two": {"weapons": [name], "item": "the other weapon"},
            "alone, proficient": {"weapons": [name]},
            "dual-wielded": {"weapons": [name, name]},
        }

    def carrying(self, fight: LudoFight) -> set[tuple[str, str]]:
        found = {(party.looted, "one of two") for party in fight.fighters if party.looted}
        for party in fight.fighters:
            alone = party.second_slot_empty
            way = "dual-wielded" if party.dual_wielding else "alone, proficient" if alone else "one of two"
            found |= {(name, way) for name in party.weapons}
        return found

    def chores(self, fight: LudoFight, by: str) -> list[tuple[str, Command[LudoFight]]]:
        token = fight.token(by)
        return [("Turn about", Face(by=by))] if token and isinstance(token.piece.space, int) else []

    def reminder(self, fight: LudoFight) -> str:
        party = fight.fighter(fight.turn)
        return "" if party.spent.phase == "done" or party.out else f"{party.name} has not made its move."

    def report(self, fight: LudoFight) -> dict[str, Any]:
        who: dict[str, Any] = {}
        for party in fight.order:
            thrown = sorted(each.space for each in party.thrown)
            who[party.name] = {"hp": party.hp, "weapons": party.carried, "ammo": party.ammo, "thrown": thrown}
        for token in fight.tokens():
            conditions = sorted(condition.name for condition in token.piece.conditions)
            who[token.name] = {"space": token.piece.space, "facing": token.piece.facing, "conditions": conditions}
        return {"annustar": fight.annustar, "wind": fight.wind, "weather": fight.weather, "who": who}


def double_shot_partner(fight: LudoFight, attack: Attack) -> str:
    """The friend on the attacker's space that is best placed to join it; empty if it stands alone."""
    by = fight.token(attack.by)
    if by is None or not isinstance(by.piece.space, int):
        return ""
    friends = [each for each in fight.at(by.piece.space) if each.party.id == by.party.id and each.id != by.id]
    friends.sort(key=lambda friend: (bool(friend.piece.hindrance), friend.piece.facing != by.piece.facing))
    return friends[0].id if friends else ""


def _weapon_options(fight: LudoFight, by: Token, target: str, reaction: bool) -> Iterator[Option[LudoFight]]:
    party = by.party
    bonus = not reaction and party.spent.pair_piece == by.number and not party.spent.bonus
    for slot, name in enumerate(party.carried):
        if slot == 1 and party.dual_wielding:
            continue
        weapon, looted = fight.weapon(name), party.is_looted(slot)
        for mode in weapon.modes:
            details = [
                *([mode] if mode != weapon.modes[0] or weapon.kind == "hybrid" else []),
                *(["looted"] if looted else []),
            ]
            attack = Attack(
                by=by.id, target=target, weapon=name, mode=mode, looted=looted, bonus=bonus, reaction=reaction
            )
            yield Option(", ".join([name, *details]), attack)


def _loot_options(fight: LudoFight, by: str, victim: Token) -> Iterator[Option[LudoFight]]:
    for name in dict.fromkeys(victim.party.weapons):
        loot, weapon = Loot(by=by, target=victim.id, weapon=name), fight.weapon(name)
        yield Option(f"Loot {name}", loot, harms=False)
        if weapon.uses_ammo:
            yield Option(f"Loot {name}, empty", replace(loot, take="weapon"), harms=False)
            yield Option(f"Loot {weapon.ammo_type} only", replace(loot, take="ammo"), harms=False)
