"""Each side's place in the palette. It is given once, so a side has one colour for the whole session."""

from collections import Counter

from fracas.core.fight import AnyFight
from fracas.errors import fold

COLOURS = 8


class SideColours:
    def __init__(self, places: dict[str, int] | None = None) -> None:
        self.places = dict(places or {})

    def place(self, side: str) -> int:
        """Past `COLOURS` the colours come round again, with other shapes."""
        return self.places.get(fold(side), 0)

    def learn(self, fight: AnyFight) -> None:
        """Give each new side the colour least used in this fight, and then in the session.

        A hidden side chooses last, and from the far end of the palette, so that it leaves no gap among the others.
        """
        fighters = [each for each in fight.fighters if not fight.colour(each)]
        teams = dict.fromkeys(each.team for each in sorted(fighters, key=lambda each: each.out_of_sight))
        sides = [fold(team) for team in teams]
        in_sight = {fold(each.team) for each in fighters if not each.out_of_sight}
        for side in sides:
            if side not in self.places:
                here = Counter(self.places[each] % COLOURS for each in sides if each in self.places)
                ever = Counter(place % COLOURS for place in self.places.values())
                palette = range(COLOURS) if side in in_sight else reversed(range(COLOURS))
                colour = min(palette, key=lambda each: (here[each], ever[each]))
                self.places[side] = colour + COLOURS * here[colour]
