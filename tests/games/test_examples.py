import pytest

from fracas.formats import encounter_file
from fracas.gameplay.power_stock import stock
from fracas.games import GAMES, game_of
from support.commands import EXAMPLES


def test_every_game_has_an_example():
    assert all(game.examples() for game in GAMES.values())


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_is_described_and_ready_for_an_attack(path):
    file = encounter_file.load(path)
    game = game_of(file.start)
    assert path in game.examples()
    assert path.read_text(encoding="utf-8").startswith("# ")
    assert file.title != path.stem
    assert not file.steps
    assert file.start.winner() is None
    assert list(game.attacks(file.start))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_games_examples_use_the_sample_powers_as_they_are(game):
    samples = stock(game.blank())["Samples"]
    used = {power for path in game.examples() for power in encounter_file.load(path).start.powers}
    assert len(samples) == 12
    assert all(each.sample for each in samples)
    assert used
    assert used <= set(samples)
