from random import Random

import pytest

from fracas.dice import sources
from fracas_ui.controller.simulator import Simulator
from fracas_ui.platform import theme
from support.gm import Gm


@pytest.fixture(autouse=True)
def no_simulations(monkeypatch):
    """The forecast is shown, but starts no workers. A module that tests it overrides this fixture."""
    monkeypatch.setattr(Simulator, "run", lambda *_: None)


@pytest.fixture
def dice(monkeypatch):
    """The faces that the app's dice show next. Once they are used up, it throws seeded ones."""
    faces, rng = [], Random(1)
    monkeypatch.setattr(sources.Generator, "face", lambda _, sides: faces.pop(0) if faces else rng.randint(1, sides))
    return faces


@pytest.fixture
def new_gm(qtbot, qapp, tmp_path, dice):
    theme.apply(qapp, "light")
    made = []

    def make():
        made.append(Gm(tmp_path))
        return made[-1]

    yield make
    for each in made:
        each.leave()
    theme.apply(qapp, "light")


@pytest.fixture
def gm(new_gm):
    return new_gm()
