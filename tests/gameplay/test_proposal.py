from msgspec.structs import replace

from fracas.gameplay.proposal import first_choice, propose
from fracas.games import game_of
from support.arenas import land, secret


def test_a_legal_deed_is_proposed_as_it_is_and_an_illegal_one_as_its_override():
    fight = land({"weapons": ["Knife"]}, {"weapons": ["Knife"]})
    own, out_of_turn = (game_of(fight).options(fight, *pair)[0].deed for pair in (("c1", "c2"), ("c2", "c1")))
    legal, illegal = propose(fight, own), propose(fight, out_of_turn)
    assert (legal.deed, legal.refusal, legal.rolls) == (own, None, True)
    assert illegal.deed == replace(out_of_turn, force=True)
    assert illegal.refusal.overridable and illegal.explanation.sums


def test_a_half_typed_field_is_a_refusal():
    fight = secret({"weapons": ["Knife"]}, {})
    proposal = propose(fight, replace(next(game_of(fight).attacks(fight)).deed, precision="1d"))
    assert not proposal.refusal.overridable
    assert proposal.explanation is None


def test_the_option_offered_is_the_one_asked_for_or_the_first_legal_one():
    fight = land({"weapons": ["Knife", "Sling"]}, {})
    fight = fight.put(replace(fight.fighter("c1"), dropped=("Knife",)))
    options = game_of(fight).options(fight, "c1", "c2")
    assert options[first_choice(fight, options)].deed.weapon == "Sling"
    for index, option in enumerate(options):
        assert first_choice(fight, options, replace(option.deed, modifier=3)) == index
