"""Crowded fights with long names, for the tests of what the players are shown."""

from random import Random

from fracas.core.gm_commands import EndTurn
from fracas.games.ludo.movement import Move, RollMove, legal_moves
from support.logs import do, played

PARTIES = (
    ("Anna's Ravens", ["Axe", "Axe"], [3, 9, 48, "home-3"]),
    ("Ben's Bog Goblins", ["Pistol"], [13, 16, 7]),
    ("Cleo's Suns of the Far Desert", ["Longbow"], [26, 22, 29, "home"]),
    ("Dev", ["Dart", "Whip"], [39, 43, 33, 1]),
)


def ludo_evening(rounds, seed=4):
    """Four parties that attack when they can, and move at random."""
    parties = [{"name": n, "weapons": w, "pieces": [{"space": each} for each in spaces]} for n, w, spaces in PARTIES]
    encounter, rng = played({"system": "ludo", "title": "Friday night", "party": parties}), Random(seed)
    while encounter.fight.round <= rounds and not encounter.fight.winner():
        if attacks := list(encounter.game.attacks(encounter.fight)):
            do(encounter, rng.choice(attacks).deed, rng)
        for _ in range(4):
            do(encounter, RollMove(), rng)
            if roll := encounter.fight.fighter(encounter.fight.turn).spent.roll:
                do(encounter, Move(by=rng.choice(list(legal_moves(encounter.fight, roll)))), rng)
        do(encounter, EndTurn(), rng)
    return encounter
