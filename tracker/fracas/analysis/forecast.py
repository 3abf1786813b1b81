"""What a tally of simulated fights means for one side: its chance, the cost, who falls, and a verdict."""

from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from fracas.analysis.simulation import Tally
from fracas.core.fight import AnyFight, Secrets
from fracas.core.fighter import Fighter
from fracas.core.skirmish import Skirmish

SEED = 1  # always the same, so that a figure moves only when the fight does
DIFFICULTIES = {"easy": 95, "fair": 80, "hard": 60, "deadly": 30}
"""Our own scale: the percentage of the fights that the players win."""
_VERDICTS = ((0.99, "A walkover"), (0.88, "Easy"), (0.7, "Fair"), (0.45, "Hard"), (0.1, "Deadly"), (0, "Hopeless"))
_FOR_A_VERDICT, _FOR_A_WALKOVER = 50, 400  # fights
_EVEN = 0.1  # the most that lies between the first side and the last, in an even match


def essentials(fight: AnyFight) -> AnyFight:
    """The fight without what concerns only the table: who rolls and who plays, notes, the picture, what is shown."""

    def bare(fighters: tuple[Fighter, ...]) -> tuple[Fighter, ...]:
        return tuple([replace(each, real_dice=False, autoplay=False, alias="", note="") for each in fighters])

    if isinstance(fight, Skirmish) and fight.map and (fight.map.picture or fight.map.picture_width):
        fight = replace(fight, map=replace(fight.map, picture="", picture_width=0))
    fight = replace(fight, players_see="words", players_see_own="numbers", players_see_defences=False)
    return replace(fight, fighters=bare(fight.fighters), reserves=bare(fight.reserves), secrets=Secrets())


def sides_of(fight: AnyFight) -> list[str]:
    """Those that are still in the fight. The players' come first, and the rest as they joined."""
    standing = sorted((each for each in fight.fighters if not each.out), key=lambda each: not each.player)
    return list(dict.fromkeys(each.team for each in standing))


def objection(fight: AnyFight) -> str:
    """Why there is nothing to forecast, if that is so."""
    if (winner := fight.winner()) is not None:
        return f"This fight is over: victory to {winner}."
    return "" if sides_of(fight)[1:] else "A forecast needs two sides. Add an opponent, or give someone another side."


def assumptions(fight: AnyFight) -> str:
    """What the figures take for granted."""
    used = {each.tactics for each in fight.fighters if not each.out}
    tactic = f"All play the {used.pop()} tactic" if len(used) == 1 else "Each plays its own tactic"
    left_out = "reactions, reserves" if fight.reserves else "reactions"
    said = f"{tactic} to the end, with no {left_out} or help from the GM."
    if not isinstance(fight, Skirmish) or fight.map:
        return said
    areas = " and an area catches two" if any(power.area != "none" for power in fight.powers) else ""
    return f"{said} With no map, all are in reach{areas}."


def share_text(share: float, margin: float = 0) -> str:
    """A sample never shows a certainty. Near one, it shows the bound that its margin of error leaves."""
    if 0.005 <= share < 0.995:
        return f"{share:.0%}"
    doubt = max(1, ceil(100 * (min(share, 1 - share) + margin)))
    return f"<{doubt}%" if share < 0.5 else f">{100 - doubt}%"


class Forecast(Struct, frozen=True):
    """Its figures follow the tally, which may still be growing."""

    fight: AnyFight
    tally: Tally

    def chance(self, side: str) -> float:
        return self.tally.per_fight(self.tally.wins.get(side, 0))

    def margin(self, side: str) -> float:
        return self.tally.margin(self.tally.wins.get(side, 0))

    def text(self, share: float) -> str:
        """Any share of these fights, in words that their number bears out."""
        return share_text(share, self.tally.margin(round(share * self.tally.fights)))

    def chance_text(self, side: str) -> str:
        return self.text(self.chance(side))

    @property
    def undecided(self) -> float:
        return self.tally.per_fight(self.tally.undecided)

    def hp(self, side: str) -> int:
        return sum(each.life for each in self.fight.fighters if each.team == side and not each.out)

    def cost(self, side: str) -> float:
        """The HP and Wounds that the side ends with less than it has now, on average. One who falls loses all."""
        left = sum(self.tally.hp[each.id] for each in self.fight.fighters if each.team == side)
        return max(0, self.hp(side) - self.tally.per_fight(left))

    def falls(self, side: str) -> list[tuple[str, float]]:
        """Each name on the side with its chance to end the fight out of it, the likeliest first."""
        members = (each for each in self.fight.fighters if each.team == side and not each.out)
        chances = [(each.name, 1 - self.tally.per_fight(self.tally.standing[each.id])) for each in members]
        return sorted(chances, key=lambda pair: -pair[1])

    def verdict(self, side: str) -> str:
        """How hard the fight is for the side or, where all the sides are alike the players', who is the favourite.

        It is empty while the fights are too few to tell.
        """
        if self.tally.fights < _FOR_A_VERDICT:
            return ""
        if self.undecided > 0.5:
            return "A stalemate"
        sides = sides_of(self.fight)
        players = {each.team for each in self.fight.fighters if each.player}
        if len(players) == 1 or not (players or self.fight.all_play or sides[2:]):
            word = next(word for least, word in _VERDICTS if self.chance(side) >= least)
            return "Easy at worst" if word == "A walkover" and self.tally.fights < _FOR_A_WALKOVER else word
        best = max(sides, key=self.chance)
        even = self.chance(best) - min(map(self.chance, sides)) <= _EVEN
        return "An even match" if even else f"Favourite: {best}"
