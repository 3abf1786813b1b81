"""A fighter's weapons, powers and manoeuvres in a fixed order, each with its attack bonus and damage."""

from msgspec import Struct
from msgspec.structs import replace

from fracas.core.command import AnyDeed, Refusal, Sum, prepare, resolve
from fracas.core.fight import AnyFight
from fracas.core.fighter import Fighter
from fracas.core.options import Option
from fracas.core.roster import Edit
from fracas.core.use import Use
from fracas.dice.roller import bonus, signed
from fracas.dice.sources import Generator
from fracas.errors import BadInputError
from fracas.gameplay.proposal import refusal_of
from fracas.gameplay.selection import Selection
from fracas.games import game_of
from fracas.narration.power_text import power_figures


class ListedOption(Struct, frozen=True):
    option: Option[AnyFight]
    figures: str  # such as “+7 · 1d10+2”
    refusal: Refusal | None = None  # against the present target


def mode_of(deed: AnyDeed) -> str:
    """The way of attacking, in the game's word, if it has one."""
    return next((part for part in deed.variant[1:] if isinstance(part, str)), "")


def on_offer(selection: Selection) -> list[ListedOption]:
    """The attacker's options: against the target if there is one, and otherwise against anybody."""
    fight = selection.fight
    fighter = fight.find(selection.attacker_id)
    if fighter is None:
        return []
    if selection.ready and not selection.using:
        options = _ordered(fighter, game_of(fight).options(fight, selection.by, selection.target))
        listed = [_against_the_target(fight, each) for each in options]
    else:
        listed = options_of(fight, fighter)
    return sorted([*listed, *powers_on_offer(selection)], key=lambda each: each.option.kind == "manoeuvre")


def _against_the_target(fight: AnyFight, option: Option[AnyFight]) -> ListedOption:
    """One that cannot be used from where it stands has the figures of being in reach, as it will be after a walk."""
    refusal = refusal_of(fight, option.deed)
    return ListedOption(option, _figures(fight.elsewhere() if refusal else fight, option.deed), refusal)


def powers_on_offer(selection: Selection) -> list[ListedOption]:
    fight = selection.fight
    fighter = fight.find(selection.attacker_id)
    if fighter is None or not fighter.powers:
        return []
    user = selection.usual_user
    uses = ((power, Use(by=user, power=power.name)) for power in filter(None, map(fight.power, fighter.powers)))
    return [
        ListedOption(Option(power.name, use, "power"), power_figures(power, fighter), refusal_of(fight, use))
        for power, use in uses
    ]


def options_of(fight: AnyFight, fighter: Fighter) -> list[ListedOption]:
    """Its weapons and manoeuvres against an enemy within reach."""
    game, fight = game_of(fight), fight.elsewhere()
    other = next((each for each in fight.fighters if each.team != fighter.team), fighter)
    # Of the keys that bring two face to face, the lists are where their bodies stand.
    for each, keys in ((fighter, game.practice.attacker), (other, game.practice.target)):
        fight = _placed(fight, each, {key: value for key, value in keys.items() if isinstance(value, list)})
    options = game.options(fight, fighter.bodies()[0].id, other.bodies()[0].id)
    own = [each for each in options if each.kind != "manoeuvre" or each.deed.weapon_name in ("", *fighter.carried)]
    return [ListedOption(each, _figures(fight, each.deed)) for each in _ordered(fighter, own)]


def _placed(fight: AnyFight, fighter: Fighter, keys: dict[str, object]) -> AnyFight:
    if not keys:
        return fight
    result = resolve(fight, Edit(target=fighter.id, changes=keys), Generator())
    return fight if isinstance(result, Refusal) else result.fight


def _ordered(fighter: Fighter, options: list[Option[AnyFight]]) -> list[Option[AnyFight]]:
    """Weapons as they are carried, whichever is in hand, so that each keeps its number. Manoeuvres come last."""

    def place(option: Option[AnyFight]) -> tuple[bool, int, str]:
        if option.kind == "manoeuvre":
            return True, 0, option.label
        name = option.deed.weapon_name
        return False, fighter.carried.index(name) if name in fighter.carried else len(fighter.carried), ""

    return sorted(options, key=place)


def _figures(fight: AnyFight, deed: AnyDeed) -> str:
    try:
        plan = prepare(fight, replace(deed, force=True))
    except BadInputError:
        return ""
    sums = () if isinstance(plan, Refusal) else plan.explain().sums
    if not sums:
        return ""
    damage = [total_text(each) for each in sums[1:] if each.title == "Damage"]
    return " · ".join([signed(bonus(sums[0].modifiers)) if "d20" in sums[0].base else total_text(sums[0]), *damage])


def total_text(total: Sum) -> str:
    """A sum with its modifiers added up, such as 15 or 1d20+7."""
    added = bonus(total.modifiers)
    if total.base.isdecimal():
        return str(int(total.base) + added)
    return f"{total.base}{signed(added)}" if added else total.base
