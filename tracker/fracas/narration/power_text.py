"""A power's figures in the words that the GM types. `gameplay.power_line` reads them back."""

from fracas.core.fight import AnyFight
from fracas.core.fighter import Fighter
from fracas.core.powers import Effect, Marker, Power


def effect_text(effect: Effect) -> str:
    """Such as “Burning 1d6 fire 2 rounds”."""
    modifiers = {"attack": effect.attack, "defense": effect.defense, "damage": effect.damage, "saves": effect.saves}
    parts = [effect.name, *(f"{value:+} {key}" for key, value in modifiers.items() if value)]
    if effect.ongoing:
        parts += ["ongoing" if effect.ongoing.isdecimal() else "", effect.ongoing, effect.damage_type]
    if effect.regain:
        parts += ["regain", effect.regain]
    if effect.rounds:
        parts.append(f"{effect.rounds} round{'s' * (effect.rounds > 1)}")
    elif effect.ends:
        parts.append(f"until {effect.ends}")
    return " ".join(filter(None, parts))


def power_text(power: Power) -> str:
    """Such as “4d6 fire, reflex 16 half, 2 actions”. It has neither the name nor the note."""
    saved = f" {power.on_save}" if power.damage else ""
    parts = (
        f"{power.damage} {power.damage_type}".strip() if power.damage else "",
        f"heal {power.heal}" if power.heal else "",
        f"temp {power.temp}" if power.temp else "",
        "wounds" if power.wounds else "",
        f"{power.save} {power.dc}{saved}" if power.save else "",
        f"{power.size} ft {power.area}" if power.area != "none" else "",
        f"range {power.range}" if power.range else "",
        power.cost if power.cost != "action" else f"{power.actions} actions" if power.actions > 1 else "",
        f"{power.uses} use{'s' * (power.uses != 1)}" if power.uses is not None else "",
        f"gives {effect_text(power.condition)}" if power.condition else "",
    )
    return ", ".join(filter(None, parts))


def power_help(power: Power) -> str:
    sample = "A sample of ours, from no book." if power.sample else ""
    return "\n".join(filter(None, (power.name, power_text(power), power.note, sample)))


def marker_help(fight: AnyFight, marker: Marker) -> str:
    power = fight.power(marker.power)
    parts = (
        power_text(power) if power else "a reminder",
        f"spares {marker.owner}" if marker.owner else "",
        "it stays" if power and not marker.once else "",
        "hidden from the players" if marker.hidden else "",
    )
    return f"{marker.name}: {'; '.join(filter(None, parts))}."


def power_figures(power: Power, user: Fighter) -> str:
    """The little that fits under its name: what it mainly does, and the uses that are left."""
    does = (
        power.damage,
        f"heals {power.heal}" if power.heal else "",
        f"+{power.temp} temp" if power.temp else "",
        f"DC {power.dc}" if power.save else "",
        power.condition.name if power.condition else "",
    )
    uses = "" if power.uses is None else f"{user.uses_left(power)}/{power.uses}"
    return " · ".join(filter(None, (next(filter(None, does), power.cost), uses)))
