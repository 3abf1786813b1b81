"""A game of Ludo played in the window, by keys alone."""

from fracas.gameplay.ludo import digits_mean
from fracas.games.ludo.preview import previews


def race_to_second_place(gm, table, attacks=False):
    """`table` throws the real dice. With `attacks`, every attack on offer is made, and the night's supply is called."""
    while len(gm.fight.standings()) < 2 and not gm.fight.nobody_left:
        if gm.controller.pending:
            gm.type(str(sum(table.randint(1, sides) for sides in gm.controller.pending.question.dice.sides)))
            gm.key("Return")
        elif attacks and gm.buttons("Supply everyone") and gm.fight.round % 5 == 0:
            gm.key("S")
        elif attacks and (gm.buttons("Attack ") or gm.buttons("Bonus attack on")):
            gm.key("A", "Return")
        elif moves := previews(gm.fight):
            gm.key(str(max(moves, key=lambda each: each.merit).token.number))
        else:
            gm.key(str(table.randint(1, 6)) if digits_mean(gm.window.context.selection) == "faces" else "Return")
