from collections import Counter
from fractions import Fraction

import pytest
from icepool import d

from fracas.analysis import odds as odds_module
from fracas.analysis.odds import odds
from fracas.core.command import Refusal, prepare, resolve
from fracas.core.powers import Power
from fracas.core.schema import read
from fracas.core.use import Use
from fracas.dice.distribution import TooLargeError
from fracas.dice.roller import Roller
from fracas.dice.sources import Generator
from fracas.games.land_around.attack import Attack as LandAttack
from fracas.games.ludo.attack import Attack
from fracas.games.ludo.punch import Punch
from fracas.games.secret_wars.attack import Attack as SecretAttack
from fracas.games.secret_wars.manoeuvres import Trip
from fracas.ids import owner
from support import dice_models
from support.arenas import land, ludo, secret

BLOCK = [{"space": 0}, {"space": 0}]
NO_STUN = {"rulings": {"stun": "never"}}
SHOT, DOUBLE = Attack(by="c1.1", target="c2.1"), Attack(by="c1.1", target="c2.1", partner="c1.2")
BLOW, STRIKE = LandAttack(by="c1", target="c2"), SecretAttack(by="c1", target="c2")


class Odometer(Roller):
    """Gives every face of every die in turn. It merges nothing, and knows nothing of stages."""

    def __init__(self):
        self.dice, self.used, self.ways = [], 0, 1

    def throw(self, roll):
        faces = []
        for sides in roll.dice.sides:
            if self.used == len(self.dice):
                self.dice.append([1, sides])
            faces.append(self.dice[self.used][0])
            self.used, self.ways = self.used + 1, self.ways * sides
        return tuple(faces)

    def total(self, roll):
        return roll.dice.total(self.throw(roll))

    def read(self, roll, reader):
        return reader(self.throw(roll))

    def turn_over(self):
        while self.dice and self.dice[-1][0] == self.dice[-1][1]:
            self.dice.pop()
        if self.dice:
            self.dice[-1][0] += 1
        self.used, self.ways = 0, 1
        return bool(self.dice)


def brute_force(fight, deed, target, place):
    plan, roller, seen, before = prepare(fight, deed), Odometer(), Counter(), fight.fighter(owner(target))
    while True:
        result = plan.play(roller)
        after = result.fight.fighter(before.id)
        outcome = result.degrees[place] if result.degrees else result.outcome
        seen[outcome, before.hp - after.hp, result.effect, after.out, roller.ways] += 1
        if not roller.turn_over():
            break
    columns = [Counter() for _ in range(4)]
    for (*values, ways), count in seen.items():
        for column, value in zip(columns, values, strict=True):
            column[value] += Fraction(count, ways)
    del columns[2][""]
    return dict(columns[0]), dict(columns[1]), dict(columns[2]), columns[3][True]


def homebrew(**figures):
    return {"weapon": [{"name": "Own", **figures}]}


EVERY_FACE = {
    "ludo, stun on a critical hit": (
        ludo({"weapons": ["Own"]}, {"hp": 4}, rulings={"stun": "critical"}, **homebrew(melee_damage="1d2", stun=2)),
        SHOT,
    ),
    "ludo, double shot": (ludo({"weapons": ["Dagger"], "pieces": BLOCK, "attack": -2}, {"hp": 9}, **NO_STUN), DOUBLE),
    "ludo, misfire": (ludo({"weapons": ["Toy Squeaky Hammer"]}, {"armor": 3}, **NO_STUN), SHOT),
    "ludo, collateral": (ludo({"weapons": ["Sling"]}, {"pieces": [{"space": 1}, {"space": 3}]}, **NO_STUN), SHOT),
    "ludo, boomerang": (ludo({"weapons": ["Boomerang"]}, **NO_STUN), SHOT),
    "ludo, punch": (ludo({"pieces": [{"space": 0}, {"space": 2}], "attack": 1}), Punch(by="c1.1", target="c2.1")),
    "land, counter attack": (land({"weapons": ["Long spear"]}, {"hp": 5, "armor": 2}), BLOW),
    "land, dismount": (land({"weapons": ["Lasso"]}, {"hp": 6, "mounted": True}), BLOW),
    "land, unbalanced": (land({"weapons": ["Mace"], "conditions": ["unbalanced"]}, {"shield": 2}), BLOW),
    "secret, concealment and precision": (
        secret({"weapons": ["Knife"], "melee": 7, "str": -2}, {"conditions": ["concealed"], "ac": 12}),
        SecretAttack(by="c1", target="c2", precision="1d3"),
    ),
    "secret, blast": (
        secret(
            {"weapons": ["Own"], "ranged": 9},
            {"ac": 10, "hp": 5},
            {"ac": 17},
            **homebrew(kind="ranged", damage="1d4", critical="1d3", traits=["blast"]),
        ),
        SecretAttack(by="c1", targets=("c2", "c3")),
    ),
    "secret, trip": (secret({"unarmed": 5}, {"hp": 4}), Trip(by="c1", target="c2")),
}


@pytest.mark.parametrize(("fight", "deed"), EVERY_FACE.values(), ids=EVERY_FACE)
def test_odds_equal_brute_force_over_every_face(fight, deed):
    found = odds(fight, deed)
    assert len(found) == len(deed.each_target())
    for place, each in enumerate(found):
        assert (each.outcomes, each.damage, each.effects, each.drop) == brute_force(fight, deed, each.target, place)


def marginals(joint):
    return [dice_models.fractions(joint.marginals[column]) for column in range(len(joint.outcomes()[0]))]


@pytest.mark.parametrize("double", [False, True])
@pytest.mark.parametrize(
    ("weapon", "dice", "unreliable", "stun"),
    [("Pistol", 2 @ d(8), 2, 0), ("War-Sword", 2 @ d(6), 0, 2), ("Toy Squeaky Hammer", d(4), 3, 0)],
)
@pytest.mark.parametrize(("attack", "armor", "hp"), [(0, 0, 30), (-2, 5, 7), (2, -2, 19)])
def test_ludo_equals_icepool(weapon, dice, unreliable, stun, attack, armor, hp, double):
    red = {"weapons": [weapon], "attack": attack, "accuracy": 1, "pieces": BLOCK}
    (found,) = odds(ludo(red, {"armor": armor, "hp": hp, "constitution": 1}), DOUBLE if double else SHOT)
    outcomes, damage, stunned = marginals(
        dice_models.ludo(
            dice, edge=3 - armor, bonus=attack + 1, hp=hp, unreliable=unreliable, double=double, stun_edge=stun - 1
        )
    )
    assert (found.outcomes, found.damage, found.effects) == (outcomes, damage, {"stun": stunned[True]})
    assert found.drop == damage.get(hp, 0)


@pytest.mark.parametrize(
    ("kind", "effects"),
    [
        ("Slashing", ("cutting", "bleeding", "dismembering")),
        ("Crushing", ("spoil-armor", "stun", "shatter-bones")),
        ("Piercing", ("prick", "counter-attack", "impale")),
        ("Grappling", ("disarm", "dismount", "constrict")),
    ],
)
@pytest.mark.parametrize(("sides", "armor", "hp"), [(8, 3, 10), (12, 9, 5)])
def test_the_land_around_equals_icepool(kind, effects, sides, armor, hp):
    target = {"armor": armor, "hp": hp, "mounted": True}
    (found,) = odds(land({"weapons": ["Own"]}, target, **homebrew(damage=f"1d{sides}", detriment=f"{kind} 4")), BLOW)
    model = dice_models.land_around(d(sides), detriment=4, effects=effects, to_hit=10 + armor, hp=hp)
    outcomes, damage, provoked, defeated = marginals(model)
    del provoked[""]
    assert (found.outcomes, found.damage, found.effects, found.drop) == (outcomes, damage, provoked, defeated[True])


@pytest.mark.parametrize("concealed", [False, True])
@pytest.mark.parametrize(("ranks", "strength", "ac", "hp"), [(8, 2, 15, 50), (0, -3, 24, 4), (25, 0, 10, 9)])
def test_secret_wars_equals_icepool(ranks, strength, ac, hp, concealed):
    target = {"ac": ac, "max_hp": hp, "conditions": ["concealed"] * concealed}
    (found,) = odds(secret({"weapons": ["Knife"], "melee": ranks, "str": strength}, target), STRIKE)
    model = dice_models.secret_wars(
        d(4), 2 @ d(4), modifier=ranks + strength, ac=ac, bonus=strength, hp=hp, concealed=concealed
    )
    assert [found.outcomes, found.damage] == marginals(model)


def test_the_top_of_the_damage_ladder_is_still_exact():
    fight = secret({"weapons": ["Own"]}, {"max_hp": 999}, **homebrew(damage="16d6", critical="16d6"))
    (found,) = odds(fight, SecretAttack(by="c1", target="c2", precision="16d6"))
    model = dice_models.secret_wars(32 @ d(6), 16 @ d(6), modifier=0, ac=10, hp=999)
    assert [found.outcomes, found.damage] == marginals(model)


def test_a_double_shot_down_the_longest_line_is_still_exact():
    red = {"weapons": ["Pistol"], "pieces": [{"space": 5}, {"space": 5}]}
    blue = {"max_hp": 99, "pieces": [{"space": space} for space in range(6, 10)]}
    (found,) = odds(ludo(red, blue, {"name": "Last", "pieces": [{"space": 10}]}), DOUBLE)
    (alone,) = odds(ludo(red, {"max_hp": 99, "pieces": [{"space": 6}]}), DOUBLE)
    assert sum(found.damage.values()) == 1
    assert found.outcomes == alone.outcomes
    assert found.expected_damage > alone.expected_damage


@pytest.mark.parametrize("dice", ["1000d1000", "100d100", "10d1000", "20d100", "30d20kh15"])
def test_dice_too_large_are_refused_after_little_work_and_still_roll(dice, monkeypatch):
    fight, plays = ludo({"weapons": ["Own"], "pieces": BLOCK}, **homebrew(melee_damage=dice)), []
    advance = odds_module._Fork.advance
    monkeypatch.setattr(odds_module._Fork, "advance", lambda fork: plays.append(1) or advance(fork))
    with pytest.raises(TooLargeError):
        odds(fight, DOUBLE)
    assert len(plays) < odds_module.MAX_PLAYS / 2
    assert not isinstance(resolve(fight, DOUBLE, Generator()), Refusal)


def test_an_illegal_attack_has_no_odds():
    refusal = odds(ludo({"weapons": ["War-Sword"]}, {"pieces": [{"space": 3}]}), SHOT)
    assert "3 spaces away" in refusal.reason


BURNING = {"name": "Burning", "ongoing": "1d6", "rounds": 2}
POWERS = {
    "half": {"damage": "2d4+1", "damage_type": "fire", "save": "dexterity", "dc": 12, "condition": BURNING},
    "none": {"damage": "1d6-2", "save": "will", "dc": 9, "on_save": "none"},
    "no save": {"damage": "2d6", "damage_type": "cold"},
    "wounds": {"damage": "1d4", "wounds": True, "save": "will", "dc": 15},
}
HARDY = {"max_hp": 5, "resist": ["fire"], "temp_hp": 2, "saves": {"will": 4}}
FRAIL = {"max_hp": 9, "hp": 6, "vulnerable": ["fire"], "immune": ["cold"]}
TARGETS = {
    "ludo": (ludo(HARDY, FRAIL), ("c1.1", "c2.1")),
    "land-around": (land(HARDY, FRAIL | {"dex": 2, "conditions": ["cut"]}), ("c1", "c2")),
    "secret-wars": (secret(HARDY | {"max_wounds": 3}, FRAIL | {"dex": 2}), ("c1", "c2")),
}


@pytest.mark.parametrize("game", TARGETS)
@pytest.mark.parametrize("power", POWERS)
def test_a_powers_odds_on_each_target_equal_brute_force(game, power):
    (fight, targets), figures = TARGETS[game], read(Power, {"name": "Blast"} | POWERS[power])
    for found in odds(fight, Use(power=figures, targets=targets)):
        alone, before, roller = Use(power=figures, target=found.target), fight.fighter(owner(found.target)), Odometer()
        outcomes, damage, effects, drop = Counter(), Counter(), Counter(), 0
        while True:
            result = resolve(fight, alone, roller)
            after, chance = result.fight.fighter(before.id), Fraction(1, roller.ways)
            outcomes[result.degrees[0] if result.degrees else result.outcome] += chance
            damage[before.life + before.temp_hp - after.life - after.temp_hp] += chance
            effects.update({each.name: chance for each in result.fight.body(found.target).conditions if each.own})
            drop += chance * after.out
            if not roller.turn_over():
                break
        assert (found.outcomes, found.damage, found.effects, found.drop) == (outcomes, damage, effects, drop)


def test_the_odds_of_healing_stop_at_the_maximum():
    (found,) = odds(secret({"max_hp": 9, "hp": 6}), Use(power=Power(name="Mend", heal="1d4"), target="c1"))
    assert found.healing == {1: Fraction(1, 4), 2: Fraction(1, 4), 3: Fraction(1, 2)}
    assert found.expected_healing == Fraction(9, 4)
