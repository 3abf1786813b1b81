"""A Ludo turn as the GM steps through it: what a click on a piece means, and what to do next."""

from functools import partial

from fracas.core.fighter import owner
from fracas.games.ludo.board import Space, place_name
from fracas.games.ludo.fight import LudoFight
from fracas.games.ludo.movement import Face, Move, RollMove, legal_moves
from fracas_ui.actions import fighter_actions
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.games.base import next_attack
from fracas_ui.widgets.notice import Offer, Prompt
from fracas_ui.widgets.plain import brief


def moves(fight: LudoFight) -> dict[str, Space]:
    """The legal moves, while a movement roll waits for a piece."""
    roll = fight.fighter(fight.turn).spent.roll
    return legal_moves(fight, roll) if roll else {}


def choose(context: EncounterContext, piece: str) -> None:
    """A piece of the party that has rolled to move is moved; any other is picked."""
    if owner(piece) == context.fight.turn and context.fight.fighter(context.fight.turn).spent.roll:
        context.do(Move(by=piece))
    else:
        context.aim.pick(piece)


def prompt(context: EncounterContext, fight: LudoFight) -> Prompt:
    party, token = fight.fighter(fight.turn), fight.token(context.aim.by)
    end: Offer = ("End turn", partial(fighter_actions.end_turn, context))
    roll = context.offer("Roll to move", RollMove())
    if fight.setting_up and not token:
        return _setting_up(context, fight, roll)
    if token and token.party.id != party.id:
        return Prompt(
            f"Click the piece that {token.name} reacts against.", None, (("Never mind", context.aim.release),)
        )
    if party.spent.roll:
        return _moving(context, fight, party.spent.roll)
    if party.spent.phase == "done" or party.out:
        return Prompt(f"{party.name}'s turn is done.", end)
    if party.spent.phase == "move":
        return Prompt("A 6 earns another move.", roll, (end,))
    turning: tuple[Offer, ...] = ()
    if token and isinstance(token.piece.space, int) and party.spent.phase == "turn":
        turning = (context.offer(f"Turn {brief(token.name)} about", Face(by=token.id)),)
    if attack := next_attack(context):
        hint = (
            "Click a lit target."
            if context.aim.legal
            else f"Click one of {party.name}'s ringed pieces, then its target."
        )
        return Prompt(hint, attack, (*turning, roll))
    if party.spent.phase == "turn":
        return Prompt(f"{party.name} has no target. Double-click a piece to turn it about, or move.", roll, turning)
    return Prompt(f"{party.name} has acted. Its move comes last.", roll)


def _setting_up(context: EncounterContext, fight: LudoFight, roll: Offer) -> Prompt:
    arm: list[Offer] = [
        (f"Arm {brief(each.name)}…", partial(fighter_actions.edit, context, each.id))
        for each in fight.order
        if not each.weapons
    ]
    add: list[Offer] = [("Add a party…", partial(fighter_actions.add, context))] * (len(fight.fighters) < fight.most)
    if arm:
        return Prompt("Give each party its name, figures and weapons.", arm[0], (*arm[1:], *add))
    hint = "Drag pieces onto the track if they start there, and drag the first party to the top of the list."
    return Prompt(hint, next_attack(context) or roll, tuple(add))


def _moving(context: EncounterContext, fight: LudoFight, roll: int) -> Prompt:
    names = {token.id: brief(token.name, 18) for token in fight.tokens()}
    offers = [
        context.offer(f"{names[piece]} to {place_name(space)}", Move(by=piece)) for piece, space in moves(fight).items()
    ]
    if not offers:  # the GM's hand has changed the board since the roll
        return Prompt(f"No piece can use the {roll}.", context.offer("Spend the move", Move()))
    return Prompt(
        f"Move {roll}: click a lit piece or where it lands, or press its number.", offers[0], tuple(offers[1:])
    )
