"""Plays simulated fights in worker processes, and gathers their tallies."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import NamedTuple

from fracas import games
from fracas.analysis.simulation import Tally, play_fights
from fracas.core.fight import AnyFight
from fracas.errors import BadInputError, FracasError

MAX_FIGHTS = 10_000_000
MAX_WORKERS = 60  # Windows waits on no more
REPORT_SECONDS = 0.1
SLICE_SECONDS = 0.02
NICENESS = 5
_SPAWN = multiprocessing.get_context("spawn")  # a fork would copy Qt's threads in mid-stride


def usual_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, 8)


class _Job(NamedTuple):
    serial: int
    fight: AnyFight
    seed: int
    numbers: range


class _Tickets:
    """Whoever is free takes the next fight, so a slow or busy core holds nobody up.

    The parent never takes the lock, which a worker may have died with.
    """

    def __init__(self) -> None:
        self.wanted = _SPAWN.RawValue("q", 0)  # the serial of the job that the parent waits for
        self._taken = _SPAWN.Array("q", 2)  # the serial of the latest job begun, and how many of its fights are

    def claimed(self, job: _Job) -> Iterator[int]:
        while True:
            with self._taken.get_lock():
                if self.wanted.value != job.serial:
                    return
                taken = self._taken[1] if self._taken[0] == job.serial else 0
                self._taken[:] = [job.serial, taken + 1]
            if taken >= len(job.numbers):
                return
            yield job.numbers[taken]


class Workers:
    """Processes that play one job at a time. They start with the first, and wait for the next until they are closed.

    With a count of 0, or a game that they would not know, the fights are played in this process. In the `background`
    they give way to other programs, and nothing here waits for them.
    """

    def __init__(self, count: int, *, background: bool = False) -> None:
        self._count, self._background, self._serial = count, background, 0
        self._processes: dict[Connection, BaseProcess] = {}
        self._idle: dict[Connection, int] = {}  # those that wait for a job, each with the serial of its last

    @classmethod
    def asked_for(cls, count: int) -> "Workers":
        """As many as a user asks for. One worker is this process."""
        if not 1 <= count <= MAX_WORKERS:
            raise BadInputError(f"must be from 1 to {MAX_WORKERS}", "workers")
        return cls(count if count > 1 else 0)

    def play(self, fight: AnyFight, seed: int, numbers: range) -> Iterator[Tally]:
        """Play the fights with these numbers. Each tally, perhaps empty, has those finished since the one before.

        Dropping the iterator drops the job.
        """
        if not (self._count and type(games.game_of(fight)).__module__.startswith(f"{games.__name__}.")):
            yield from play_fights(fight, seed, numbers, SLICE_SECONDS)
            return
        if not self._processes:
            self._start()
        self._serial += 1
        job, left, wanted = _Job(self._serial, fight, seed, numbers), len(numbers), self._tickets.wanted
        wanted.value = job.serial
        try:
            while left:
                part = self._heard(job)
                left -= part.fights
                yield part
        finally:
            if wanted.value == job.serial:
                wanted.value = 0

    def _start(self) -> None:
        try:
            self._tickets = _Tickets()
            for _ in range(self._count):
                ours, theirs = _SPAWN.Pipe()
                worker = _SPAWN.Process(target=_work, args=(theirs, self._tickets, self._background), daemon=True)
                with theirs, _deaf_to_ctrl_c():
                    worker.start()
                    self._processes[ours] = worker
        except OSError as error:
            self.close()
            raise FracasError(f"The simulation's workers could not be started: {error}") from None

    def _heard(self, job: _Job) -> Tally:
        tally = Tally.of(job.fight)
        ends = [worker.sentinel for worker in self._processes.values()]  # Windows may not close a dead one's pipe
        with suppress(EOFError, OSError):
            self._hand_out(job)
            ready = wait([*self._processes, *ends], 0 if self._background else None)
            for pipe in self._processes:
                while pipe in ready and pipe.poll():
                    serial, part = pipe.recv()
                    if part is None:
                        self._idle[pipe] = serial
                    elif serial == job.serial:
                        tally.add(part)
            self._hand_out(job)
            if not any(end in ready for end in ends):
                return tally
        self.close()
        raise FracasError("A worker stopped before it had played its share of the fights.")

    def _hand_out(self, job: _Job) -> None:
        """Only a worker that is listening is sent a job, so that sending never waits."""
        for pipe, last in list(self._idle.items()):
            if last != job.serial:
                del self._idle[pipe]
                pipe.send(job)

    def close(self) -> None:
        """End the processes at once. The next job starts new ones."""
        self._idle.clear()
        while self._processes:
            pipe, worker = self._processes.popitem()
            worker.kill()
            worker.join()
            worker.close()
            pipe.close()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Ctrl+C is the parent's to answer. A process that is started in this block never hears it, even as it loads."""
    if sys.platform == "win32":
        from ctypes import windll

        windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(pipe: Connection, tickets: _Tickets, background: bool) -> None:
    """Each message is a job's serial with a tally, or with None once the worker is ready for another job."""
    if background and hasattr(os, "nice"):
        os.nice(NICENESS)
    with suppress(EOFError, ConnectionError):  # the parent is gone
        pipe.send((0, None))
        while True:
            job = pipe.recv()
            for tally in play_fights(job.fight, job.seed, tickets.claimed(job), REPORT_SECONDS):
                pipe.send((job.serial, tally))
            pipe.send((job.serial, None))


def simulate(fight: AnyFight, fights: int, seed: int, workers: int = 1) -> Tally:
    """Play all the fights. One worker is this process."""
    if not 1 <= fights <= MAX_FIGHTS:
        raise BadInputError(f"must be from 1 to {MAX_FIGHTS:,}", "fights")
    tally = Tally.of(fight)
    with closing(Workers.asked_for(workers)) as pool:
        for part in pool.play(fight, seed, range(fights)):
            tally.add(part)
    return tally
