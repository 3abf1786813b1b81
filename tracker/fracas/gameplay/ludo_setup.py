"""A new game of Ludo: who plays, and by which rulings."""

from collections.abc import Sequence

from msgspec import Struct

from fracas.core.command import AnyCommand
from fracas.core.fight import AnyFight
from fracas.core.fighter import IN_THE_WINDOW
from fracas.core.gm_commands import Configure
from fracas.core.roster import Join, RollInitiative, SetDice
from fracas.core.schema import Sheet
from fracas.errors import BadInputError
from fracas.games import GAMES
from fracas.games.ludo.board import COLOURS, STARTS, Colour
from fracas.games.ludo.supplies import DrawWeapons
from fracas.session import new_fight

SEATING: dict[int, tuple[Colour, ...]] = {2: ("red", "yellow"), 3: ("red", "green", "yellow"), 4: COLOURS}
"""The colours for each number of players. Two sit opposite each other."""


class Style(Struct, frozen=True):
    title: str
    summary: str
    rulings: Sheet
    piece_out: bool = False


QUICK = Style(
    "Quick game", "A piece starts out, three tries for a 6, and two pieces win.", {"tries": 3, "pieces_to_win": 2}, True
)
BY_THE_BOOK = Style(
    "By the book",
    "All four pieces must come home. Three 6s call for a Speed save; its goal of 10 is ours.",
    {"sixes_goal": 10},
)


class Player(Struct, frozen=True):
    colour: Colour
    name: str = ""  # with none, it goes by its colour
    side: str = ""
    real_dice: bool = False
    computer: bool = False  # the app plays it, and throws its dice


def new_game(players: Sequence[Player], style: Style, *, draw_weapons: bool) -> tuple[AnyFight, list[AnyCommand]]:
    """The fight to start from, and the first step of its log. The app rolls that step, whoever has real dice."""
    joins = [
        Join(
            combatant={
                **IN_THE_WINDOW,
                "name": player.name.strip() or player.colour.capitalize(),
                "colour": player.colour,
                "side": player.side,
                "autoplay": player.computer,
                "pieces": [{"space": STARTS[player.colour]}] if style.piece_out else [],
            }
        )
        for player in players
    ]
    settings = Configure(changes={"rulings": style.rulings | {"furthest_wins": True}, "players_see": "numbers"})
    start = new_fight.started(GAMES["ludo"], [settings, *joins])
    if len({party.team for party in start.fighters}) < 2:
        raise BadInputError("a race needs at least two sides")
    opening: list[AnyCommand] = [DrawWeapons(), RollInitiative()] if draw_weapons else [RollInitiative()]
    seated = zip(start.fighters, players, strict=True)
    if real := tuple(party.id for party, player in seated if player.real_dice and not player.computer):
        opening.append(SetDice(targets=real, real=True))
    return start, opening
