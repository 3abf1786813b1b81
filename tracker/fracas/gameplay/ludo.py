"""A Ludo turn as the GM steps through it: what a click on a piece means, and what to do next."""

from fracas.gameplay.offers import END_TURN, NEVER_MIND, Do, EditFighter, NextStep, Offer, add_fighter, next_attack
from fracas.gameplay.selection import Selection
from fracas.games import game_of
from fracas.games.ludo import options
from fracas.games.ludo.board import Space, place_name
from fracas.games.ludo.fight import LudoFight
from fracas.games.ludo.movement import Move, route
from fracas.grammar import possessive
from fracas.ids import Id, owner
from fracas.narration.shorten import brief
from fracas.session.records import Record

ROLL = Offer.of(options.ROLL_TO_MOVE)


def landings(fight: LudoFight) -> dict[Id, Space]:
    """Where each piece that can use the waiting movement roll would land."""
    legal = (option.command for option in game_of(fight).legal_commands(fight, fight.turn, kinds=("move",)))
    tokens = (fight.token(command.by) for command in legal if isinstance(command, Move))
    return {token.id: route(token, token.party.spent.roll)[-1] for token in tokens if token}


def move_by_click(fight: LudoFight, piece: Id) -> Move | None:
    """A click moves a piece of the party that has rolled to move. On any other piece it only selects."""
    return Move(by=piece) if owner(piece) == fight.turn and fight.fighter(fight.turn).spent.roll else None


def next_step(fight: LudoFight, selection: Selection, last: Record | None) -> NextStep:
    party, token = fight.fighter(fight.turn), fight.token(selection.by)
    if fight.setting_up and not token:
        return _setting_up(fight, selection, last)
    if token and token.party.id != party.id:
        return NextStep(f"Click the piece that {token.name} reacts against.", None, (NEVER_MIND,))
    if party.spent.roll:
        return _moving(fight, party.spent.roll)
    if party.spent.phase == "done" or party.out:
        return NextStep(f"{possessive(party.name)} turn is done.", END_TURN)
    if party.spent.phase == "move":
        return NextStep("A 6 earns another move.", ROLL, (END_TURN,))
    turning: tuple[Offer, ...] = ()
    if token:
        legal = game_of(fight).legal_commands(fight, token.id, kinds=("untargeted",))
        turning = tuple(Offer(f"Turn {brief(token.name)} about", Do(option.command)) for option in legal)
    if attack := next_attack(selection, last):
        lit = selection.legal_targets
        hint = (
            "Click a lit target." if lit else f"Click one of {possessive(party.name)} ringed pieces, then its target."
        )
        return NextStep(hint, attack, (*turning, ROLL))
    if party.spent.phase == "turn":
        return NextStep(f"{party.name} has no target. Double-click a piece to turn it about, or move.", ROLL, turning)
    return NextStep(f"{party.name} has acted. Its move comes last.", ROLL)


def _setting_up(fight: LudoFight, selection: Selection, last: Record | None) -> NextStep:
    arm = [Offer(f"Arm {brief(each.name)}…", EditFighter(each.id)) for each in fight.order if not each.weapons]
    add = (add_fighter(fight),) if len(fight.fighters) < fight.most else ()
    if arm:
        return NextStep("Give each party its name, figures and weapons.", arm[0], (*arm[1:], *add))
    hint = "Drag pieces onto the track if they start there, and drag the first party to the top of the list."
    return NextStep(hint, next_attack(selection, last) or ROLL, add)


def _moving(fight: LudoFight, roll: int) -> NextStep:
    names = {token.id: brief(token.name, 18) for token in fight.tokens()}
    moves = [
        Offer(f"{names[piece]} to {place_name(space)}", Do(Move(by=piece))) for piece, space in landings(fight).items()
    ]
    if not moves:  # the GM has changed the board since the roll
        return NextStep(f"No piece can use the {roll}.", Offer.of(options.SPEND_THE_MOVE))
    hint = f"Move {roll}: click a lit piece or where it lands, or press its number."
    return NextStep(hint, moves[0], tuple(moves[1:]))
