"""The Detriment table, and what each effect does (Detriment). Durations are our rulings."""

from typing import Literal

from msgspec.structs import replace

from fracas.core import turns
from fracas.core.conditions import Condition, until
from fracas.core.events import Dropped
from fracas.core.grid import away_from
from fracas.core.map_events import KnockedBack
from fracas.core.placement import holders
from fracas.dice.formula import Dice
from fracas.dice.roller import Roller
from fracas.games.land_around.events import ArmorLost, EffectTaken
from fracas.games.land_around.fight import LandFight, Wanderer
from fracas.games.land_around.weapons import Kind

Effect = Literal[
    "cutting", "bleeding", "dismembering",
    "spoil-armor", "knockback", "stun", "break-armor", "shatter-bones",
    "prick", "counter-attack", "impale",
    "disarm", "unbalance", "prone", "dismount", "constrict",
]  # fmt: skip
Severity = Literal["mild", "moderate", "severe"]
Part = Literal["armor", "shield"]

TABLE: dict[Kind, dict[Severity, tuple[Effect, ...]]] = {
    "slashing": {"mild": ("cutting",), "moderate": ("bleeding",), "severe": ("dismembering",)},
    "crushing": {
        "mild": ("spoil-armor", "knockback"),
        "moderate": ("stun", "break-armor"),
        "severe": ("shatter-bones",),
    },
    "piercing": {"mild": ("prick",), "moderate": ("counter-attack",), "severe": ("impale",)},
    "grappling": {"mild": ("disarm", "unbalance"), "moderate": ("prone", "dismount"), "severe": ("constrict",)},
}
ARMOR_LOSS = {"spoil-armor": 1, "break-armor": 2}
LASTING = {"cutting": "cut", "bleeding": "bleeding", "stun": "stunned", "prone": "prone"}
FALLING_DAMAGE = 6
DIE_SIZES = (2, 4, 6, 8, 10, 12)


def severity(rolled: int) -> Severity:
    return "mild" if rolled <= 4 else "moderate" if rolled <= 6 else "severe"


def on_offer(kind: Kind, grade: Severity, target: Wanderer) -> tuple[Effect, ...]:
    """The effects of one cell, the default first."""
    effects = TABLE[kind][grade]
    if "dismount" in effects:
        return ("dismount", "prone") if target.mounted else ("prone",)
    return effects[::-1] if "knockback" in effects and not (target.armor or target.shield) else effects


def parts_on_offer(target: Wanderer) -> tuple[Part, ...]:
    """What it has left to spoil or break, the default first."""
    points: dict[Part, int] = {"shield": target.shield, "armor": target.armor}
    return tuple([part for part, left in points.items() if left])


def lesser(dice: Dice) -> Dice:
    """Unbalanced: each die is a size smaller, and a d2 stays."""
    sizes = (max((size for size in DIE_SIZES if size < pool.sides), default=pool.sides) for pool in dice.pools)
    return replace(dice, pools=tuple(replace(pool, sides=size) for pool, size in zip(dice.pools, sizes, strict=True)))


def take_effect(fight: LandFight, target: Wanderer, effect: str, part: str, roller: Roller) -> LandFight:
    """Every effect but the counter attack, which is an attack."""
    if effect in ARMOR_LOSS and part:
        left = max(0, (target.shield if part == "shield" else target.armor) - ARMOR_LOSS[effect])
        roller.record(ArmorLost(target.id, part, left))
        return fight.put(replace(target, **{part: left}))
    if effect in ARMOR_LOSS or (effect == "disarm" and not target.holds(target.in_hand)):
        roller.record(EffectTaken(target.id, effect, wasted=True))
        return fight
    if effect == "disarm":
        roller.record(Dropped(target.id, target.in_hand))
        return fight.put(target.disarmed())
    roller.record(EffectTaken(target.id, effect, FALLING_DAMAGE if effect == "dismount" else 0))
    if effect in LASTING:
        return fight.put(target.suffering(Condition(name=LASTING[effect])))
    match effect:
        case "knockback":
            return fight
        case "prick":
            return turns.sent_last(fight, target.id)
        case "unbalance":
            return fight.put(target.suffering(until("unbalanced", "end", target.id)))
        case "dismount":
            fallen = replace(target, mounted=False).suffering(Condition(name="prone"))
            return fight.put(fallen).change_hp(target.id, -FALLING_DAMAGE, roller)
    return fight.put(target.suffering(Condition(name=target.down)))


def knocked_back(fight: LandFight, by: Wanderer, target: Wanderer, roller: Roller) -> LandFight:
    """Ruling: on a map it goes one square straight away from the attacker, if that square is free."""
    if not (fight.map and by.at and target.at):
        return fight
    behind = away_from(by.at, target.at)
    free = fight.map.is_floor(behind) and behind not in holders(fight.fighters)
    roller.record(KnockedBack(target.id, free))
    return fight.put(fight.fighter(target.id).put_on(behind)) if free else fight
