from fracas.games import GAMES
from fracas.session import file
from fracas.session.session import Session


def fight_of(*sides):
    kind = GAMES["land-around"].fight_type
    return kind(fighters=tuple(kind.fighter_type(name=side, hp=1) for side in sides))


def test_a_side_keeps_its_colour_in_any_order_and_after_saving():
    session = Session()
    session.side_colours.learn(fight_of("Wanderers", "Raiders"))
    session.side_colours.learn(fight_of("Wolves", "WANDERERS"))
    colours = file.decode(file.encode(session)).side_colours
    assert [colours.place(side) for side in ("Wanderers", "Raiders", "Wolves")] == [0, 1, 2]


def test_a_newcomer_never_takes_a_colour_in_its_fight_while_one_is_free():
    colours = Session().side_colours
    for number in range(30):
        colours.learn(fight_of("Party", f"Foes {number}"))
        assert colours.place(f"Foes {number}") % 8 != colours.place("Party")
