"""Health in words, for those who are not told the numbers."""

from fracas.core.fight import Health
from fracas.core.fighter import Fighter

HEALTH_WORDS = ("down", "badly wounded", "wounded", "hurt", "unhurt")


def health_level(fighter: Fighter) -> int:
    """Its place in HEALTH_WORDS: wounded is half its HP or less, and badly wounded a quarter."""
    if fighter.out:
        return 0
    left, most = fighter.life, fighter.max_life
    return 1 + (left * 4 > most) + (left * 2 > most) + (left == most)


def health_text(fighter: Fighter, shown: Health) -> str:
    if shown == "numbers":
        wounds, most = fighter.wound_track
        temp = f" +{fighter.temp_hp}" if fighter.temp_hp else ""
        return f"{fighter.hp}/{fighter.max_hp}{temp} HP{f', {wounds}/{most} Wounds' if most else ''}"
    if shown == "words":
        return fighter.down if fighter.out else HEALTH_WORDS[health_level(fighter)]
    return ""


def health_share(fighter: Fighter, shown: Health) -> float | None:
    """How full to draw its bar: exactly where the numbers are known, and else by its level."""
    if shown == "numbers":
        return fighter.life / fighter.max_life
    return health_level(fighter) / (len(HEALTH_WORDS) - 1) if shown == "words" else None
