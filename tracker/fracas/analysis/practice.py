"""The odds of a power on a practice target, for the editor."""

from msgspec.structs import replace

from fracas.analysis.odds import Odds, odds
from fracas.core.command import Refusal
from fracas.core.fight import AnyFight, Seat
from fracas.core.powers import Power
from fracas.core.schema import MAX_NUMBER
from fracas.core.sheets import read_fighter
from fracas.core.use import Use
from fracas.games import game_of
from fracas.ids import Id

_TARGET = Id("c1")


def practice_odds(fight: AnyFight, power: Power, save_bonus: int) -> Odds:
    """Under this fight's rulings, on one who can lose or gain all that the dice give. Raises TooLargeError."""
    blank = replace(game_of(fight).blank(), rulings=fight.rulings)
    sheet = {"name": "Target", "max_hp": MAX_NUMBER, "hp": MAX_NUMBER // 2, "saves": {"practice": save_bonus}}
    target, _ = read_fighter(blank, sheet, _TARGET)
    alone = replace(blank, fighters=(target,), seats=(Seat(_TARGET),), turn=_TARGET)
    found = odds(alone, Use(target=target.bodies()[0].id, power=replace(power, save="practice" if power.save else "")))
    assert not isinstance(found, Refusal)
    return found[0]
