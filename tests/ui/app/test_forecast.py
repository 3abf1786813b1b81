"""The forecast, the tuner and the review's chances, in the real window and on real workers."""

import multiprocessing

import pytest
from PySide6.QtTest import QTest

from fracas.analysis import workers
from fracas.analysis.forecast import SEED
from fracas.core.roster import Edit, Join
from fracas.dice import sources
from fracas_ui.controller import forecaster, simulator
from support.gm import settle

PATIENCE = 60_000
FIGHTS = 60
RATS = """
system = "land-around"
weapon = [{ name = "Bite", damage = "1d4" }]
combatant = [
  { name = "Rat 1", side = "Vermin", weapons = ["Bite"], max_hp = 6, initiative = 2 },
  { name = "Rat 2", side = "Vermin", weapons = ["Bite"], max_hp = 6, initiative = 1 },
  { name = "<b>Ñu", side = "A&B", weapons = ["Axe"], max_hp = 12, player = true, initiative = 9 },
]
"""


@pytest.fixture(autouse=True)
def no_simulations(monkeypatch):
    """Here they run, but are short."""
    monkeypatch.setattr(forecaster, "FIGHTS", FIGHTS)
    monkeypatch.setattr(forecaster, "FIGHTS_IN_PLAY", FIGHTS)
    monkeypatch.setattr(workers, "usual_workers", lambda: 2)


@pytest.fixture
def dice():
    """The app's own, so that this process simulates as the workers do."""
    return []


@pytest.fixture
def high_rolls(monkeypatch):
    """A low one would stop to ask for a Detriment."""
    monkeypatch.setattr(sources.Generator, "face", lambda _, sides: sides - 1)


@pytest.fixture
def wait(qtbot, gm):
    def until(state):
        qtbot.waitUntil(lambda: bool(getattr(gm.space.forecaster, state)), timeout=PATIENCE)
        settle()

    return until


def chance(gm):
    return workers.simulate(gm.space.forecaster.latest.fight, FIGHTS, SEED).wins["A&B"] / FIGHTS


def test_a_step_of_tuning_is_one_click_and_the_last_result_stays_beside_the_new(gm, wait):
    gm.start(RATS)
    wait("finished")
    panel, first = gm.space.forecast, chance(gm)
    assert (panel.side.text().strip(), panel.chance.text(), panel.was.text()) == ("A&&B", f"{first:.0%}", "")
    assert panel.details.falls.text().split() == ["<b>Ñu", f"{1 - first:.0%}"]
    assert "60 fights, ±" in gm.reads()
    gm.press("One more: Rats")
    assert not panel.chance.isEnabled()
    wait("finished")
    assert (gm.inputs, gm.who("Rat 3").max_hp) == (1, 6)
    assert (panel.chance.text(), panel.was.text()) == (f"{chance(gm):.0%}", f"was {first:.0%}")
    assert chance(gm) < first
    gm.press("One fewer: Rats")
    gm.key("Ctrl+Z", "Ctrl+Z")
    assert gm.space.forecaster.finished
    assert panel.chance.text() == f"{first:.0%}"


def test_it_plays_everyone_smart_unless_told_to_keep_their_own_tactics(gm, wait):
    gm.start(RATS.replace("player = true", 'player = true, tactics = "smart"'))
    before = gm.fight
    for words, tactics in (("All play the smart tactic", {"smart"}), ("Each plays its own", {"smart", "simple"})):
        wait("finished")
        assert words in gm.reads()
        assert {each.tactics for each in gm.space.forecaster.latest.fight.fighters} == tactics
        gm.click(gm.space.forecast.details.all_smart)
    assert gm.fight == before


def test_tuning_shows_what_would_change_and_enter_takes_it_as_one_step(gm, wait):
    gm.start(RATS)
    before = gm.fight
    gm.press("Easy")
    assert gm.field("Tuning")
    wait("tuned")
    assert "Rats: 2 → 1" in gm.reads()
    assert gm.fight == before
    gm.key("Return")
    assert (gm.inputs, len(gm.fight.fighters), gm.controller.stack.count()) == (2, 2, 1)
    assert gm.space.forecast.verdict.text() == "Easy"
    assert gm.space.stage.hasFocus()
    gm.key("Ctrl+Z")
    assert gm.fight == before


def test_what_enter_would_take_is_in_sight_in_a_small_window_with_large_text(gm, wait):
    gm.window.resize(1280, 720)
    gm.start(RATS)
    gm.window.restyle(text_size=160)
    gm.do("Make it easy")
    wait("tuned")
    for part in (gm.space.forecast.tuner.page.changes, *gm.buttons("Take it")):
        assert part.visibleRegion().boundingRect().height() >= part.minimumSizeHint().height()
    assert gm.window.height() == 720


def test_cancel_or_an_edit_drops_the_tuning_and_the_forecast_goes_on(gm, wait):
    gm.window.resize(1920, 1080)  # with room for the foes' numbers beside the tuner
    gm.start(RATS)
    for act, what in ((gm.press, "Cancel"), (gm.key, "Esc"), (gm.press, "One more")):
        gm.do("Make it hard")
        assert gm.space.forecaster.tuning.goal == 0.6
        act(what)
        wait("finished")
        assert not gm.buttons("Cancel") + gm.buttons("Take it")
    assert gm.controller.stack.count() == 1


def test_choosing_another_side_shows_its_chance_and_drops_the_tuning(gm, wait):
    gm.start(RATS)
    wait("finished")
    panel, vermin = gm.space.forecast, gm.space.forecaster.latest.chance("Vermin")
    gm.press("Easy")
    panel.side.menu().popup(panel.mapToGlobal(panel.side.pos()))
    gm.choose(panel.side.menu(), "Vermin")
    assert (panel.side.text().strip(), panel.chance.text()) == ("Vermin", f"{vermin:.0%}")
    assert not gm.buttons("Cancel") + gm.buttons("Take it")


def test_an_offer_does_not_take_enter_from_an_attack_that_was_aimed_meanwhile(gm, wait, high_rolls):
    gm.start(RATS)
    gm.press("Easy")
    gm.pick("Rat 1")
    wait("tuned")
    gm.key("Return")
    assert (gm.fight.begun, len(gm.fight.fighters), gm.space.forecaster.tuning) == (True, 3, None)


def test_a_typed_goal_that_is_out_of_reach_gets_a_clear_answer(gm, wait):
    gm.start(RATS.replace('weapons = ["Axe"], ', ""))
    gm.field("Chance to win, in percent").setFocus()
    gm.type("75%")
    gm.key("Return")
    wait("tuned")
    assert "gives A&B 75%. The nearest gives <1%." in gm.reads()
    gm.press("Leave it")
    assert (gm.log, "nearest" in gm.reads()) == ([], False)


def test_in_play_it_is_shown_only_when_asked_for_and_rests_when_nothing_changes(gm, wait, high_rolls):
    gm.start(RATS.replace("max_hp = 6", "max_hp = 26"))
    gm.pick("Rat 1")
    gm.key("Return")
    panel, running = gm.space.forecast, gm.window.tools.simulator
    QTest.qWait(2 * forecaster.WAIT_MS)
    assert not (panel.isVisible() or running.busy)
    gm.key("Ctrl+Shift+M")
    wait("finished")
    assert panel.chance.isVisible()
    assert not (panel.details.isVisible() or running.busy)
    gm.key("N")
    gm.type("Squeak")
    gm.key("Return")
    assert gm.space.forecaster.finished
    gm.key("E")
    assert not gm.space.forecaster.current
    wait("finished")
    first = gm.space.forecaster.previous
    gm.key("E")
    wait("finished")
    assert gm.space.forecaster.previous is first  # for the whole round
    gm.press("Open or fold")
    assert panel.details.isVisible()


def test_hidden_it_starts_no_workers_and_that_is_remembered(gm):
    gm.start(RATS)
    gm.press("Hide the forecast")
    gm.window.tools.simulator.stop()
    gm.controller.mark_saved()
    gm.example("ludo")
    QTest.qWait(3 * forecaster.WAIT_MS)
    assert not (gm.space.forecast.isVisible() or gm.window.tools.simulator.busy)


def test_with_one_side_it_says_what_it_needs(gm):
    gm.start(RATS.replace("Vermin", "A&B"))
    gm.do("Make it fair")
    QTest.qWait(3 * forecaster.WAIT_MS)
    assert "A forecast needs two sides" in gm.reads()
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("asked", [False, True])
def test_an_empty_encounter_has_no_forecast_until_it_is_asked_for_or_somebody_comes(gm, asked):
    gm.start('system = "land-around"\nsetting_up = true')
    assert not gm.space.forecast.isVisible()
    if asked:
        gm.press("Forecast")
    else:
        gm.controller.submit(Join(combatant={"name": "Ana"}))
    settle()
    assert "A forecast needs two sides" in gm.reads()


def test_sixty_wins_in_sixty_are_not_called_a_walkover(gm, wait):
    gm.start(RATS.replace("max_hp = 12", "max_hp = 900"))
    wait("finished")
    assert (gm.space.forecast.chance.text(), gm.space.forecast.verdict.text()) == (">93%", "Easy at worst")


def test_workers_end_after_a_rest_and_with_the_window(qtbot, monkeypatch, new_gm):
    monkeypatch.setattr(simulator, "REST_MS", 10)
    gm = new_gm()
    gm.start(RATS)
    qtbot.waitUntil(lambda: gm.space.forecaster.finished and not multiprocessing.active_children(), timeout=PATIENCE)
    gm.press("Hard")
    qtbot.waitUntil(lambda: len(multiprocessing.active_children()) == 2, timeout=PATIENCE)
    gm.controller.mark_saved()
    gm.window.close()
    assert not multiprocessing.active_children()


def test_the_review_charts_the_chance_and_names_the_turning_point_to_the_gm_alone(qtbot, gm):
    blows = [("<b>Ñu", "Rat 1", 1), ("Rat 1", "<b>Ñu", 1), ("Rat 2", "<b>Ñu", 1), ("<b>Ñu", "Rat 1", 19)]
    steps = "".join(
        f'{{ do = "attack", by = "{by}", target = "{target}", dice = {{ attack = [{face + 1}], damage = [6] }} }},'
        '{ do = "end-turn" },'
        for by, target, face in blows
    ).replace("attack = [20]", "attack = [19]")
    gm.start(RATS.replace("max_hp = 6", "max_hp = 6, armor = 3").replace("12", "7, armor = 3") + f"step = [{steps}]")
    gm.do("After the fight")
    review = gm.dialog
    qtbot.waitUntil(lambda: review.chances.swings.done, timeout=PATIENCE)
    assert len(review.chances.swings.positions) == 5
    (point,) = [each for each in review.chances.swings.turning_points() if each.index == 4]
    assert point.after.chance("A&B") > point.before.chance("A&B") + 0.2
    assert "Round 2: A&B" in gm.reads()
    assert "Rat 1 falls" in gm.reads()
    gm.click(review.players)
    assert "A&B" not in gm.reads()
    assert not review.chances.panel.chart.isVisible()
    gm.press("Close")
    assert not multiprocessing.active_children()


def test_a_long_search_is_ended_with_the_best_so_far(gm, qtbot, monkeypatch):
    monkeypatch.setattr("fracas.analysis.tuning._LEAST_FIGHTS", 100_000)
    gm.start(RATS)
    gm.press("Deadly")
    tuning = gm.space.forecaster.tuning
    qtbot.waitUntil(lambda: bool(tuning.nearest_so_far and tuning.nearest_so_far.commands), timeout=PATIENCE)
    qtbot.waitUntil(lambda: any(each.isEnabled() for each in gm.buttons("Best so far")), timeout=PATIENCE)
    gm.press("Best so far")
    assert "to win, going by" in gm.reads()
    offered = gm.space.forecaster.tuning.best.fight
    gm.press("Take")
    assert [each.max_hp for each in gm.fight.fighters] == [each.max_hp for each in offered.fighters]
    assert gm.controller.stack.count() == 1


def test_what_concerns_only_the_table_leaves_the_tuning_alone(gm, wait):
    gm.start(RATS)
    gm.press("Deadly")
    tuning = gm.space.forecaster.tuning
    rats = gm.who("Rat 1").id, gm.who("Rat 2").id
    table = {"autoplay": True, "alias": "Shape", "note": "Flees", "real_dice": True}
    gm.space.context.do(*(Edit(target=each, changes=table | {"alias": f"Shape {each}"}) for each in rats))
    gm.do("Players know their foes")
    wait("tuned")
    assert gm.space.forecaster.tuning is tuning
    gm.key("Return")
    assert gm.who("Rat 3").autoplay
    assert gm.space.forecaster.finished
    assert "not tuned" not in gm.reads()


def test_a_change_that_drops_the_tuning_says_so_and_offers_it_again(gm):
    gm.start(RATS)
    gm.press("Hard")
    assert "With no map, all are in reach." in gm.space.forecast.chance.toolTip()
    gm.key("M")
    assert "the foes are not tuned" in gm.reads()
    assert "no map" not in gm.space.forecast.chance.toolTip()
    gm.press("Tune again")
    assert (gm.space.forecaster.tuning.goal, bool(gm.space.forecaster.tuning.fight.map)) == (0.6, True)


def test_the_card_says_what_enter_does_while_the_offer_stands(gm, wait):
    gm.start(RATS)
    usual = gm.card.result.main.text()
    gm.press("Easy")
    wait("tuned")
    assert gm.card.result.main.text() == "Change the foes as offered (Enter)"
    gm.key("Esc")
    assert gm.card.result.main.text() == usual
    gm.press("Easy")
    wait("tuned")
    gm.click(gm.card.result.main)
    assert (len(gm.fight.fighters), gm.card.result.main.text()) == (2, usual)


def test_the_card_names_a_tuning_and_not_its_last_edit(gm, wait):
    gm.start(RATS.replace("Rat 1", "Rat").replace("Rat 2", "Bat"))  # with no numbered kind, only HP can change
    gm.press("Easy")
    wait("tuned")
    gm.key("Return")
    assert any(entry.record.hp for entry in gm.controller.encounter.history.log)
    assert gm.card.result.details.toPlainText().startswith("Done: Tune the foes")
