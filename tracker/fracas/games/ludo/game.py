"""Ludicrous Ludo, as the rest of Fracas sees it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from fracas.core.command import AnyCommand
from fracas.core.fighter import Fighter, Weapon
from fracas.core.game import Game, Practice
from fracas.core.options import Option
from fracas.core.outcomes import HITS, MISSES, OutcomeKind, Outcomes
from fracas.core.schema import Sheet
from fracas.core.tactic import Turn
from fracas.event import Event
from fracas.games.ludo import import_columns, options, sight, tactic
from fracas.games.ludo.attack import Attack
from fracas.games.ludo.contest import GRAZE, MISFIRE
from fracas.games.ludo.events import Moved
from fracas.games.ludo.fight import LudoFight
from fracas.games.ludo.movement import Face, Move, Place, RollMove
from fracas.games.ludo.punch import Punch
from fracas.games.ludo.supplies import DrawWeapons, HandBack, Loot, Supply
from fracas.ids import Id


class Ludo(Game[LudoFight]):
    id = "ludo"
    title = "Ludicrous Ludo"
    whole_game = "Ludo game"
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
    outcomes: ClassVar[Outcomes] = HITS | {GRAZE: OutcomeKind(True)} | MISSES | {MISFIRE: OutcomeKind(False, "awful")}
    own_commands: ClassVar[tuple[type[AnyCommand], ...]] = (
        Attack,
        Punch,
        Loot,
        Supply,
        HandBack,
        DrawWeapons,
        Face,
        RollMove,
        Move,
        Place,
    )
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
        "save": 20,
        "draw": None,
    }

    def newcomer(self, fight: LudoFight) -> Sheet:
        colour = next(iter(fight.free_colours()), "red")
        return {"name": colour.capitalize(), "colour": colour}

    def fighter_from_row(self, row: Sheet) -> Sheet:
        return import_columns.party(row)

    def weapon_from_row(self, row: Sheet, written: Mapping[str, str]) -> Sheet:
        return import_columns.weapon(row, written)

    def options(self, fight: LudoFight, by: Id, target: Id) -> list[Option[LudoFight]]:
        return options.deeds(fight, by, target)

    def variants(self, fight: LudoFight, option: Option[LudoFight]) -> list[Option[LudoFight]]:
        return options.double_shots(fight, option)

    def targets(self, fight: LudoFight, by: Id) -> list[Id]:
        return [each.id for each in sight.in_sight(fight, token)] if (token := fight.token(by)) else []

    def untargeted_options(self, fight: LudoFight, by: Id) -> Iterator[Option[LudoFight]]:
        return options.untargeted(fight, by)

    def turn_options(self, fight: LudoFight) -> list[Option[LudoFight]]:
        return options.of_the_turn(fight)

    def simple_turn(self, fight: LudoFight) -> Turn[LudoFight]:
        return tactic.simple_turn(fight)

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

    def scores(self, fight: LudoFight, fighter: Fighter, headlines: Sequence[Event]) -> dict[str, int]:
        captures = sum(len(event.captured) for event in headlines if isinstance(event, Moved))
        return {"captures": captures, "pieces_home": party.home if (party := fight.find(fighter.id)) else 0}

    def reminder(self, fight: LudoFight) -> str:
        party = fight.fighter(fight.turn)
        if party.spent.phase == "done" or fight.sits_out(party):
            return ""
        earned = party.spent.rolls[-1:] == (6,) and not party.spent.roll
        return f"{party.name} has not made {'the extra move that its 6 earned' if earned else 'its move'}."

    def report(self, fight: LudoFight) -> dict[str, Any]:
        who: dict[str, Any] = {}
        for party in fight.order:
            thrown = sorted(each.space for each in party.thrown)
            who[party.name] = {
                "hp": party.hp,
                "weapons": party.carried,
                "ammo": party.ammo,
                "thrown": thrown,
                "home": party.home,
            }
        for token in fight.tokens():
            conditions = sorted(condition.name for condition in token.piece.conditions)
            who[token.name] = {"space": token.piece.space, "facing": token.piece.facing, "conditions": conditions}
        return {
            "annustar": fight.annustar,
            "wind": fight.wind,
            "weather": fight.weather,
            "standings": fight.standings(),
            "who": who,
        }
