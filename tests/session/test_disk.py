"""What Windows and macOS need of a write."""

import os
import sys
from types import SimpleNamespace

import pytest

from fracas.errors import FracasError
from fracas.session import disk


@pytest.fixture
def held(tmp_path, monkeypatch):
    """A file that another program has open. Other systems are made to refuse it as Windows does."""
    path, replace = tmp_path / "log.csv", os.replace
    path.write_bytes(b"old")

    def refusing(*paths):
        if not stream.closed:
            raise PermissionError(13, "Access is denied")
        replace(*paths)

    if sys.platform != "win32":
        monkeypatch.setattr(disk, "LOCKS_OPEN_FILES", True)
        monkeypatch.setattr(os, "replace", refusing)
    with path.open("rb") as stream:
        yield path, stream


def test_a_write_waits_for_a_program_that_lets_go(held, monkeypatch):
    path, stream = held
    monkeypatch.setattr(disk.time, "sleep", lambda _: stream.close())
    disk.write_atomic(path, b"new")
    assert path.read_bytes() == b"new"


def test_a_file_that_stays_open_elsewhere_is_said_to_be(held, monkeypatch):
    path, _ = held
    monkeypatch.setattr(disk.time, "sleep", lambda _: None)
    with pytest.raises(FracasError, match="another program has it open"):
        disk.write_atomic(path, b"new")
    assert [each.read_bytes() for each in path.parent.iterdir()] == [b"old"]


@pytest.mark.parametrize(("supported", "expected"), [(True, ["full"]), (False, ["fsync"])])
def test_macos_flushes_the_drive_where_it_can(supported, expected, monkeypatch):
    calls = []

    def fcntl(_, command):
        if not supported:
            raise OSError
        calls.append(command)

    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full"))
        patch.setattr(os, "fsync", lambda _: calls.append("fsync"))
        disk.sync(3)
    assert calls == expected
