"""Real dice as players call them: what fell, the total with everything added, or both."""

from msgspec.structs import replace

from fracas.dice.formula import Dice
from fracas.dice.roller import Modifiers, Roll, bonus, listed
from fracas.dice.sources import Given
from fracas.errors import BadInputError

MOST_OWN = 999


def together(roll: Roll) -> Roll:
    """The roll with the dice that are thrown along with it, such as a critical hit's."""
    if not (roll.call and roll.call.more):
        return roll
    parts = [roll.dice, *(dice for _, dice in roll.call.more)]
    pools = tuple(pool for dice in parts for pool in dice.pools)
    return replace(roll, dice=Dice(pools, sum(dice.constant for dice in parts)))


def apart(roll: Roll, whole: Given) -> list[Given]:
    """An answer to each of the rolls that were asked for `together`. They share its total by the size of their dice."""
    if not (roll.call and roll.call.more) or whole.dice == roll.dice:
        return [whole]
    answers: list[Given] = []
    faces = whole.faces
    above, room = (whole.total or 0) - whole.dice.lowest, whole.dice.highest - whole.dice.lowest
    for purpose, dice in ((roll.purpose, roll.dice), *roll.call.more):
        span, count = dice.highest - dice.lowest, len(dice.sides)
        share = above * span // room if room else 0
        total = None if whole.total is None else dice.lowest + share
        answers.append(Given(purpose, dice, faces[:count], total, whole.real, 0 if answers else whole.own))
        above, room, faces = above - share, room - span, faces[count:]
    return answers


def additions(roll: Roll) -> Modifiers:
    """All that is added to what fell."""
    return listed(("flat", roll.dice.constant)) + roll.modifiers + (roll.call.added if roll.call else ())


def has_total(roll: Roll) -> bool:
    """Whether a total can stand for this roll, and can differ from what fell."""
    one_counts = sum(pool.kept for pool in roll.dice.pools) == 1
    return (roll.summed or one_counts) and bool(roll.call or additions(roll))


def total_of(roll: Roll, fell: int) -> int:
    """The total for dice that show this much together."""
    return roll.counted(fell) * _factor(roll) + bonus(additions(roll))


def fell_for(roll: Roll, total: int) -> int | None:
    """What the dice showed, if they can give this total. A natural may be called as it counts or as it fell."""
    counted, rest = divmod(total - bonus(additions(roll)), _factor(roll))
    fell = next((face for face, value in roll.naturals if value == counted), counted)
    return fell if not rest and roll.dice.lowest <= fell + roll.dice.constant <= roll.dice.highest else None


def answer(roll: Roll, dice: Given, total: int | None) -> Given:
    """The answer for the dice that were typed and the total that was called. Raises BadInputError if more is needed."""
    if total is None:
        return dice
    fell, implied = what_fell(dice), fell_for(roll, total)
    if fell is None:
        if implied is None:
            raise BadInputError(f"no roll comes to {total}: type what fell too", roll.purpose)
        return _from_total(roll, implied)
    own = 0 if implied == fell else total - total_of(roll, fell)
    if own and (roll.call is None or abs(own) > MOST_OWN):
        raise BadInputError(f"{fell} comes to {total_of(roll, fell)}, not {total}", roll.purpose)
    return replace(dice, own=own)


def what_fell(dice: Given) -> int | None:
    """What the dice that count show together, once all have been typed."""
    if dice.total is not None:
        return dice.total - dice.dice.constant
    faces = [face for face in dice.faces if face is not None]
    return dice.dice.total(faces) - dice.dice.constant if faces and len(faces) == len(dice.dice.sides) else None


def _from_total(roll: Roll, fell: int) -> Given:
    sides = roll.dice.sides
    if len(sides) == 1:
        return Given(roll.purpose, roll.dice, (fell,), real=True)
    if not roll.summed and fell == sides[0]:  # a rule may ask whether both dice showed their best
        raise BadInputError(f"that is a natural {fell}: type both dice", roll.purpose)
    return Given(roll.purpose, roll.dice, total=fell + roll.dice.constant, real=True)


def _factor(roll: Roll) -> int:
    return 2 if roll.call and roll.call.doubled else 1
