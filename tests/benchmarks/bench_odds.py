"""Exact odds beside icepool, and one resolved attack beside d20. Run: python tests/benchmarks/bench_odds.py

Each figure is the least CPU time of many batches, taken in turn with the peer's so that both meet the same noise.

The odds are of a Ludo Pistol's double shot, with nothing cached: its outcomes, damage and stun. Icepool works out the
same three, and they are asserted equal first. One attack is `resolve` with a bare generator, so with no history or log
text, against d20 rolling an attack, a defence and damage. The last three lines have no peer: they are the worst waits.
"""

import sys
from pathlib import Path
from random import Random
from time import process_time

import d20
import icepool

from fracas.analysis.odds import odds
from fracas.core.command import resolve
from fracas.core.powers import Power
from fracas.core.use import Use
from fracas.dice.distribution import TooLargeError
from fracas.dice.sources import Generator
from fracas.formats.encounter_file import read
from fracas.gameplay.autoplay import suggestion
from fracas.games.land_around.attack import Attack as LandAttack
from fracas.games.ludo.attack import Attack
from fracas.games.secret_wars.attack import Attack as SecretAttack

sys.path.insert(0, str(Path(__file__).parents[1]))
from support import dice_models


def milliseconds(*works, calls, batches=25):
    best = [float("inf")] * len(works)
    for _ in range(batches):
        for index, work in enumerate(works):
            start = process_time()
            for _ in range(calls):
                work()
            best[index] = min(best[index], (process_time() - start) / calls * 1000)
    return best


def ludo(weapon="Pistol", **top):
    red = {"name": "Red", "weapons": [weapon, "Sling"], "pieces": [{"space": 0}, {"space": 0}]}
    return read({"system": "ludo", "party": [red, {"name": "Blue", "pieces": [{"space": 1}]}], **top}).start


def duel(system, carried, count=2, **top):
    combatants = [{"name": f"N{n}", "weapons": [carried], "max_hp": 999, "side": str(n % 2)} for n in range(count)]
    return read({"system": system, "combatant": combatants, **top}).start


def double_shot():
    fight, deed = ludo(), Attack(by="c1.1", target="c2.1", weapon="Pistol", partner="c1.2")

    def peer():
        joint = dice_models.ludo(2 @ icepool.d8, unreliable=2, double=True)
        return [dice_models.fractions(joint.marginals[column]) for column in range(3)]

    (found,), (outcomes, damage, stun) = odds(fight, deed), peer()
    assert (found.outcomes, found.damage, found.effects["stun"]) == (outcomes, damage, stun[True])
    ours, theirs = milliseconds(lambda: odds(fight, deed), peer, calls=5)
    print(f"Odds of a Pistol double shot: {ours:.2f} ms, icepool {theirs:.2f} ms, ratio {ours / theirs:.2f}")


def one_attack():
    table = Generator(Random(1))
    attacks = {
        "Ludo": (ludo("War-Sword"), Attack(by="c1.1", target="c2.1", weapon="War-Sword")),
        "The Land Around": (duel("land-around", "Axe"), LandAttack(by="c1", target="c2")),
        "Secret Wars": (duel("secret-wars", "Pistol"), SecretAttack(by="c1", target="c2")),
    }
    for game, (fight, deed) in attacks.items():
        assert resolve(fight, deed, table).weapon
        ours, theirs = milliseconds(
            lambda fight=fight, deed=deed: resolve(fight, deed, table),
            lambda: (d20.roll("1d20+3").total, d20.roll("1d20+1").total, d20.roll("2d6+2").total),
            calls=300,
        )
        print(f"One attack, {game}: {ours:.4f} ms, d20 {theirs:.4f} ms, ratio {ours / theirs:.2f}")


def fireball():
    """No two targets have the same HP or the same save. The attack is a Pistol's, in the same fight."""
    foes = [{"name": f"N{n}", "weapons": ["Pistol"], "max_hp": 20 + n, "dex": n % 7, "side": str(n)} for n in range(11)]
    fight = read({"system": "secret-wars", "combatant": foes}).start
    blast = Power(name="Fireball", damage="8d6", damage_type="fire", save="dexterity", dc=15)
    use, shot = (
        Use(by="c1", power=blast, targets=tuple(f"c{n}" for n in range(2, 12))),
        SecretAttack(by="c1", target="c2"),
    )
    assert len(odds(fight, use)) == 10
    ours, one = milliseconds(lambda: odds(fight, use), lambda: odds(fight, shot), calls=5)
    print(f"Odds of 8d6 with a save on 10 targets: {ours:.2f} ms, one attack {one:.2f} ms, ratio {ours / one:.2f}")


def extremes():
    def cannon(dice):
        return duel("secret-wars", "Cannon", weapon=[{"name": "Cannon", "damage": dice, "critical": dice}])

    def refused(fight, deed):
        try:
            odds(fight, deed)
        except TooLargeError:
            return
        raise AssertionError("these dice were meant to be too large")

    largest, huge, crowd = cannon("16d6"), cannon("20d100"), duel("secret-wars", "Knife", 40)
    works = {
        "Odds of 16d6 with 16d6 critical and 16d6 precision dice": lambda: odds(
            largest, SecretAttack(by="c1", target="c2", precision="16d6")
        ),
        "Refusing 20d100 with 20d100 critical dice": lambda: refused(huge, SecretAttack(by="c1", target="c2")),
        "A suggestion among 40 combatants": lambda: suggestion(crowd),
    }
    for name, time in zip(works, milliseconds(*works.values(), calls=1, batches=5), strict=True):
        print(f"{name}: {time:.1f} ms")


if __name__ == "__main__":
    double_shot()
    one_attack()
    fireball()
    extremes()
