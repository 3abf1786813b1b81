"""A Ludo turn as the GM steps through it. Enter rolls and moves; everything else has a key of its own."""

from typing import Literal

from msgspec.structs import replace

from fracas.core.command import AnyCommand
from fracas.core.fight import AnyFight
from fracas.core.gm_commands import EndTurn
from fracas.core.options import Kind
from fracas.gameplay.offers import END_TURN, NEVER_MIND, AimAt, Do, EditFighter, Guide, NextStep, Offer, add_fighter
from fracas.gameplay.selection import Selection
from fracas.games import game_of
from fracas.games.ludo import board, options
from fracas.games.ludo.fight import LudoFight
from fracas.games.ludo.movement import Face, Move, RollMove
from fracas.games.ludo.party import Party, Token
from fracas.games.ludo.preview import previews
from fracas.games.ludo.supplies import DrawWeapons
from fracas.grammar import possessive
from fracas.ids import NOBODY, Id, owner
from fracas.narration.move_text import short_move_text
from fracas.narration.shorten import brief
from fracas.session.records import Record

ROLL = Offer.of(options.ROLL_TO_MOVE)
ATTACK_KEY, LOOT_KEY, REACT_KEY = "A", "L", "R"

Aim = tuple[Id, Id]
"""A piece and its target."""


# What can be done.


def aims(fight: LudoFight, by: Id, kind: Kind) -> list[Aim]:
    """The legal attacks or lootings of a party or a piece, each pair once. Onlookers are left in peace."""
    legal = game_of(fight).legal_commands(fight, by, kinds=(kind,))
    onlookers = {party.id for party in fight.fighters if kind == "attack" and fight.is_onlooker(party)}
    pairs = dict.fromkeys((option.deed.by, option.deed.target) for option in legal)
    return [pair for pair in pairs if onlookers.isdisjoint(map(owner, pair))]


def reactions(fight: LudoFight) -> list[Aim]:
    """The legal reactions, those against the party whose turn it is first."""
    found = [aim for party in fight.order if party.id != fight.turn for aim in aims(fight, party.id, "attack")]
    return sorted(found, key=lambda aim: owner(aim[1]) != fight.turn)


def after_turning(fight: LudoFight) -> list[Aim]:
    """The attacks and lootings that the party whose turn it is could make, if it first turned that piece about."""
    party, found = fight.fighter(fight.turn), []
    for number, piece in enumerate(party.pieces if party.spent.phase == "turn" else (), 1):
        turned = fight.put(party.with_piece(number, replace(piece, facing=board.opposite(piece.facing))))
        found += [aim for kind in ("attack", "manoeuvre") for aim in aims(turned, party.piece_id(number), kind)]
    return found


def digits_mean(selection: Selection) -> Literal["faces", "pieces", "weapons"]:
    """What the number keys stand for: the face of a real die, then the piece to move, and otherwise a weapon."""
    fight = selection.fight
    assert isinstance(fight, LudoFight)
    party = fight.fighter(fight.turn)
    aiming = selection.ready or selection.using or is_reacting(selection)
    if aiming or selection.looking_back or _turn_is_over(fight, party):
        return "weapons"
    return "pieces" if party.spent.roll else "faces" if party.real_dice else "weapons"


def _turn_is_over(fight: LudoFight, party: Party) -> bool:
    return party.spent.phase == "done" or fight.sits_out(party)


# What happens by itself.


def follow_up(fight: AnyFight, done: AnyCommand) -> AnyCommand | None:
    """What comes after a roll or a move and leaves nothing to decide: a forced move, another try, the turn's end.

    The move that settles the race keeps the turn, so that the ending stays in view.
    """
    assert isinstance(fight, LudoFight)
    party = fight.fighter(fight.turn)
    if not isinstance(done, RollMove | Move) or done.force:
        return None
    if moves := previews(fight):
        alike = all(each.token.piece == moves[0].token.piece for each in moves)
        return Move(by=moves[0].token.id) if alike else None
    if _turn_is_over(fight, party):
        return None if (fight.is_over and fight.sits_out(party)) or fight.nobody_left else EndTurn()
    tries_again = party.spent.rolls[-1:] != (6,) and not party.has_piece_out
    return RollMove() if tries_again and not party.real_dice else None


# What a click means.


def clicked(selection: Selection, piece: Id) -> Move | Aim | None:
    """The move that a click on a piece makes, or the attacker and target that it selects. None: as in any game."""
    fight, by = selection.fight, selection.by
    assert isinstance(fight, LudoFight)
    own = owner(piece) == fight.turn
    if selection.using:
        return None
    if is_reacting(selection) and owner(piece) != owner(by):
        return by, piece
    if own and fight.fighter(fight.turn).spent.roll:
        return Move(by=piece)
    friend = fight.fighter(owner(piece)).team == fight.fighter(fight.turn).team
    if friend and (not own or (by and selection.like)):
        return None
    legal = [*aims(fight, fight.turn, "attack"), *aims(fight, fight.turn, "manoeuvre")]
    if own:
        return piece, selection.target if not by or (piece, selection.target) in legal else NOBODY
    attackers = [attacker for attacker, target in legal if target == piece]
    if owner(by) == fight.turn and (by in attackers or not fight.fighter(fight.turn).spent.rolls):
        return by, piece
    if attackers:
        return attackers[0], piece
    return (piece, NOBODY) if aims(fight, piece, "attack") else None


def is_reacting(selection: Selection) -> bool:
    """Whether the selected attacker is outside its own turn. No click or key moves a piece then."""
    return bool(selection.by) and owner(selection.by) != selection.fight.turn


# What to do next.


def next_step(selection: Selection, last: Record | None) -> NextStep:
    fight = selection.fight
    assert isinstance(fight, LudoFight)
    party, token = fight.fighter(fight.turn), fight.token(selection.by)
    if fight.setting_up and not token and not all(each.weapons for each in fight.fighters):
        return _setting_up(fight)
    if token and is_reacting(selection):
        return NextStep(
            f"Click the piece that {token.name} reacts against.", None, (*keyed(fight, selection), NEVER_MIND)
        )
    if fight.nobody_left:
        return NextStep("Nobody is left to take a turn. An unconscious party plays again once it is healed.")
    others = keyed(fight, selection)
    if party.spent.roll:
        return _moving(fight, party.spent.roll, others)
    if _turn_is_over(fight, party):
        return NextStep(f"{possessive(party.name)} turn is done.", END_TURN, others)
    return NextStep(_hint(fight, party, selection), ROLL, (*others, *_turning(fight, token)))


def keyed(fight: LudoFight, selection: Selection) -> tuple[Offer, ...]:
    """The attack, the looting and the reaction that are on offer. Taking one again steps on to the next of its kind."""
    party, offers = fight.fighter(fight.turn), []
    if aim := _following(aims(fight, party.id, "attack"), selection):
        attack = "Bonus attack on" if party.spent.action else "Attack"
        offers.append(Offer(f"{attack} {_name(fight, aim[1])}", AimAt(*aim), ATTACK_KEY))
    elif aim := _following(after_turning(fight), selection):
        offers.append(Offer(f"Turn to face {_name(fight, aim[1])}", Do(Face(by=aim[0])), ATTACK_KEY))
    if aim := _following(aims(fight, party.id, "manoeuvre"), selection):
        offers.append(Offer(f"Loot {_name(fight, aim[1])}", AimAt(*aim), LOOT_KEY))
    if aim := _following(reactions(fight), selection):
        offers.append(Offer(f"{_name(fight, aim[0])} reacts", AimAt(*aim), REACT_KEY))
    return tuple(offers)


def _following(choices: list[Aim], selection: Selection) -> Aim | None:
    """The one after the selected aim; else the first of the selected piece; else the first."""
    if (now := (selection.by, selection.target)) in choices:
        return choices[(choices.index(now) + 1) % len(choices)]
    return min(choices, key=lambda aim: aim[0] not in (selection.by, selection.focus), default=None)


def _name(fight: LudoFight, piece: Id) -> str:
    return f"{brief(fight.fighter(owner(piece)).name, 22)} {piece[-1]}"


def _hint(fight: LudoFight, party: Party, selection: Selection) -> str:
    roll = "Press the number that the die shows." if party.real_dice else "Roll to move."
    if party.spent.rolls:
        left = fight.rulings.tries - party.spent.tries
        earned = "Roll again" if party.spent.rolls[-1] == 6 else f"Tries left: {left}"
        return f"{earned}. {roll}" if party.real_dice else f"{earned}."
    if selection.legal_targets:
        return "Click a marked target. The move comes last."
    if aims(fight, party.id, "attack"):
        return f"An attack is possible, and comes before the move. {roll if party.real_dice else ''}".strip()
    if aims(fight, party.id, "manoeuvre"):
        return f"Looting is possible, and comes before the move. {roll if party.real_dice else ''}".strip()
    return (
        roll if party.real_dice else "No target is in line." if party.spent.phase == "turn" else "The move comes last."
    )


def _turning(fight: LudoFight, token: Token | None) -> list[Offer]:
    legal = game_of(fight).legal_commands(fight, token.id, kinds=("untargeted",)) if token else ()
    return [Offer(option.label, Do(option.command), "F") for option in legal if isinstance(option.command, Face)]


def _setting_up(fight: LudoFight) -> NextStep:
    arm = [Offer(f"Arm {brief(each.name)}…", EditFighter(each.id)) for each in fight.order if not each.weapons]
    add = (add_fighter(fight),) if len(fight.fighters) < fight.most else ()
    draw = Offer("Draw weapons for all", Do(DrawWeapons()))
    return NextStep(
        "Give each party its weapons, or roll to move and play without.", arm[0], (*arm[1:], draw, *add, ROLL)
    )


def _moving(fight: LudoFight, roll: int, others: tuple[Offer, ...]) -> NextStep:
    moves = previews(fight)
    if not moves:  # the GM has changed the board since the roll
        return NextStep(f"No piece can use the {roll}.", Offer.of(options.SPEND_THE_MOVE), others)
    best = max(moves, key=lambda each: each.merit)
    move = Offer(f"Piece {best.token.number} {short_move_text(best)}", Do(Move(by=best.token.id)))
    return NextStep(f"Move {roll}: click a piece or its landing, or press its number.", move, others)


GUIDE = Guide(next_step, follow_up)
