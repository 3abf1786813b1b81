"""Every word that the rules use is explained, and the docs give the same rulings as the product."""

import runpy
from functools import cache
from pathlib import Path
from typing import get_args

import pytest

from fracas.core.command import Deed, Refusal, prepare
from fracas.core.schema import fields
from fracas.formats import encounter_file
from fracas.formats.play import play
from fracas.gameplay.replay import command_of
from fracas.games import GAMES
from fracas.games.land_around.detriment import Effect
from support.cases import all_cases, document_of

DOCS = Path(__file__).parents[2] / "docs"
each_game = pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))


@cache
def words_in_play(game):
    """The modifiers, outcomes and effects that the worked cases of a game bring up."""
    words = set()
    for _, case in all_cases():
        if case.get("system") != game.id or "error" in case["expect"]:
            continue
        for entry in play(encounter_file.read(document_of(case)), seed=0).encounter.history.log:
            modifiers = [modifier for rolled in entry.rolls for modifier in rolled.modifiers]
            if isinstance(deed := command_of(game, entry.record), Deed):
                plan = prepare(entry.before, deed)
                assert not isinstance(plan, Refusal)
                modifiers += [modifier for each in plan.explain().sums for modifier in each.modifiers]
            own = {each.name for body in entry.before.bodies() for each in body.conditions if each.own}
            words |= {entry.record.outcome, entry.record.effect, *(each.label for each in modifiers)} - own - {""}
    return words


@each_game
def test_the_glossary_explains_every_word(game):
    fight = game.fight_type
    listed = [field for struct in (fight.fighter_type, fight.weapon_type) for field in fields(struct).values()]
    words = {*fight.condition_names, *words_in_play(game)}
    words |= {choice for field in listed if field.kind == "list" for choice in field.choices}  # feats and traits
    words |= {term for weapon in game.weapons for term in weapon.terms()}
    assert "GM" in words
    assert words - set(game.handbook.terms) == set()
    for term in game.handbook.terms.values():
        assert term.text.endswith(".")
        assert 0 < len(term.source) <= 20  # it stands beside each modifier


def test_the_glossary_explains_the_tables():
    assert set(get_args(Effect)) <= set(GAMES["land-around"].handbook.terms)
    assert {"wounded", "annustar", "wind", "weather"} <= set(GAMES["ludo"].handbook.terms)


@each_game
def test_each_setting_has_one_ruling(game):
    settings = [ruling.setting for ruling in game.handbook.ruling if ruling.setting]
    assert sorted(settings) == sorted(fields(type(game.blank().rulings)))


@each_game
def test_the_docs_give_the_same_rulings_and_credit(game):
    page = (DOCS / f"{game.id}.md").read_text(encoding="utf-8")
    assert page == runpy.run_path(str(DOCS / "make_rulings.py"))["updated"](page, game), "run docs/make_rulings.py"
    assert game.handbook.credit
    assert game.handbook.credit in page


def test_nothing_of_ours_is_passed_off_as_the_book_s():
    ludo, secret = GAMES["ludo"].handbook, GAMES["secret-wars"].handbook
    assert ludo.terms["dexterity"].source == "appendix G"
    assert {secret.terms[word].source for word in ("loose-grip", "target's loose grip")} == {"our ruling"}
    assert not [each for game in GAMES.values() for each in game.handbook.ruling if "book does not say" in each.text]
