"""Health in words, for those who are not told the numbers."""

from fracas.core.fight import Health
from fracas.core.fighter import Fighter

HEALTH_WORDS = ("down", "badly wounded", "wounded", "hurt", "unhurt")


def health_level(fighter: Fighter) -> int:
    """Its place in HEALTH_WORDS: wounded is half its HP or less, and badly wounded a quarter."""
    if fighter.out:
        return 0
    return 1 + (fighter.hp * 4 > fighter.max_hp) + (fighter.hp * 2 > fighter.max_hp) + (fighter.hp == fighter.max_hp)


def health_text(fighter: Fighter, shown: Health) -> str:
    if shown == "numbers":
        return f"{fighter.hp}/{fighter.max_hp} HP"
    if shown == "words":
        return fighter.down if fighter.out else HEALTH_WORDS[health_level(fighter)]
    return ""
