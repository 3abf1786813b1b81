"""What Ludo's own keys do: the digits, and the keys for an attack, looting and a reaction."""

from fracas.dice.formula import D6
from fracas.dice.roller import Roll
from fracas.dice.sources import Given
from fracas.gameplay.ludo import ATTACK_KEY, LOOT_KEY, REACT_KEY, digits_mean, keyed
from fracas.gameplay.offers import AimAt, Do
from fracas.gameplay.option_list import powers_on_offer
from fracas.games.ludo.fight import LudoFight
from fracas.games.ludo.movement import Move, RollMove
from fracas.games.ludo.party import PIECES
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.widgets.notice import Notice

FIRST_POWER_KEY = D6.highest + 1
"""While the lower numbers stand for a real die's faces."""
NOT_POSSIBLE = {
    ATTACK_KEY: "No attack is possible. Click a piece and then a target to see why, or to override.",
    LOOT_KEY: "There is nothing to loot: it takes the action, and an unconscious enemy in line within 3 spaces.",
    REACT_KEY: "No reaction is possible. To see why, or to override, right-click the piece and react with it.",
}


def fight_of(context: EncounterContext) -> LudoFight:
    assert isinstance(context.fight, LudoFight)
    return context.fight


def take_offer(context: EncounterContext, key: str) -> None:
    match next((each.intent for each in keyed(fight_of(context), context.selection) if each.key == key), None):
        case AimAt(by, target):
            context.selector.aim(by, target)
        case Do(command):
            context.do(command)
        case _:
            context.notice_posted.emit(Notice(NOT_POSSIBLE[key]))


def digit(context: EncounterContext, number: int) -> bool:
    """False where the number is left to pick a weapon."""
    fight, meaning = fight_of(context), digits_mean(context.selection)
    if meaning == "faces" and number < FIRST_POWER_KEY:
        roll_real_die(context, number)
    elif meaning == "faces" and (powers := powers_on_offer(context.selection)[number - FIRST_POWER_KEY :]):
        context.selector.pick_option(powers[0].option.deed)
    elif meaning == "pieces" and number <= PIECES:
        context.do(Move(by=fight.fighter(fight.turn).piece_id(number)))
    return meaning != "weapons"


def asks_to_move(context: EncounterContext) -> bool:
    """Whether the card is waiting for the movement die."""
    pending = context.controller.pending
    return pending is not None and isinstance(pending.question, Roll) and pending.question.purpose == "move"


def roll_real_die(context: EncounterContext, face: int) -> None:
    """It is also the answer, if the card is already asking for that die."""
    controller, die = context.controller, Given("move", D6, (face,), real=True)
    if asks_to_move(context):
        context.attempt(lambda: controller.answer(die))
    else:
        context.attempt(lambda: controller.submit(RollMove(), dice=[die]))
