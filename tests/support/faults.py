"""Makes the nth call to the file system fail, so that a test can fail each one in turn."""

import errno
import io
import os
from contextlib import contextmanager

import pytest

CALLS = ("chmod", "fsync", "mkdir", "open", "replace", "unlink", "utime")


class PowerCut(BaseException):
    """Nothing reaches the disk after this, so no clean-up runs either."""


class Fault:
    def __init__(self, number, fatal):
        self.number, self.fatal, self.calls = number, fatal, []

    @property
    def struck(self):
        return len(self.calls) > self.number

    def step(self, name, partly=lambda: None):
        self.calls.append(name)
        if len(self.calls) - 1 == self.number:
            partly()
            raise PowerCut if self.fatal else OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        if self.struck and self.fatal:
            raise PowerCut

    def guarded(self, name, call):
        def guarded(*args, **kwargs):
            self.step(name)
            return call(*args, **kwargs)

        return guarded


class _Stream:
    def __init__(self, stream, fault):
        self._stream, self._fault = stream, fault
        self.flush = fault.guarded("flush", stream.flush)

    def write(self, data):
        self._fault.step("write", partly=lambda: self._stream.write(bytes(data)[: len(data) // 2]))
        return self._stream.write(data)

    def __getattr__(self, name):
        return getattr(self._stream, name)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._stream.close()
        self._fault.step("close")


@contextmanager
def failing(number, fatal=False):
    fault, real_open = Fault(number, fatal), io.open
    with pytest.MonkeyPatch.context() as patch:
        for name in CALLS:
            patch.setattr(os, name, fault.guarded(name, getattr(os, name)))
        patch.setattr(io, "open", fault.guarded("open", lambda *args, **kw: _Stream(real_open(*args, **kw), fault)))
        yield fault
