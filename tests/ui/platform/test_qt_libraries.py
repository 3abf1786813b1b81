import sys

import pytest

from fracas.errors import FracasError
from fracas_ui.platform import qt_libraries

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux is checked")


@pytest.fixture
def machine(monkeypatch):
    def machine(missing=(), answers=True, **variables):
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
            monkeypatch.delenv(name, raising=False)
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr(qt_libraries, "_loads", lambda library: library not in missing)
        monkeypatch.setattr(qt_libraries, "_x_answers", lambda: answers)

    return machine


def complaint(window):
    try:
        qt_libraries.check(window)
    except FracasError as error:
        return str(error)
    return ""


def test_the_libraries_that_these_tests_run_on_are_found_and_a_made_up_one_is_not(monkeypatch):
    assert complaint(window=False) == ""
    monkeypatch.setitem(qt_libraries.DRAWING, "libfracas-absent.so.9", "libabsent9")
    assert "apt-get install libabsent9" in complaint(window=False)


def test_it_names_just_what_is_missing(machine):
    machine(["libEGL.so.1", "libxcb-icccm.so.4"], DISPLAY=":0")
    assert "apt-get install libegl1 libxcb-icccm4 " in complaint(window=True)
    assert "cursor" not in complaint(window=True)
    assert "icccm" not in complaint(window=False)


@pytest.mark.parametrize("variables", [{"QT_QPA_PLATFORM": "offscreen"}, {"WAYLAND_DISPLAY": "wayland-0"}])
def test_only_x11_needs_its_libraries(machine, variables):
    machine(qt_libraries.X11, **variables)
    assert complaint(window=True) == ""


def test_only_a_window_needs_a_display(machine):
    machine()
    assert "no display" in complaint(window=True)
    assert complaint(window=False) == ""
    machine(answers=False, DISPLAY=":7")
    assert "“:7” does not answer" in complaint(window=True)
