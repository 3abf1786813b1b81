"""Runs a simulation in worker processes, and gathers their tallies."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from multiprocessing.sharedctypes import Synchronized

from fracas import games
from fracas.analysis.simulation import Tally, play_fights
from fracas.core.fight import AnyFight
from fracas.errors import BadInputError, FracasError

MAX_FIGHTS = 10_000_000
MAX_WORKERS = 60  # Windows waits on no more
REPORT_SECONDS = 0.1
SLICE_SECONDS = 0.02


def usual_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, 8)


class Simulation:
    """A run under way. With no workers, or a game that they would not know, `advance` plays the fights itself."""

    def __init__(self, fight: AnyFight, fights: int, seed: int, workers: int) -> None:
        if not 1 <= fights <= MAX_FIGHTS:
            raise BadInputError(f"must be from 1 to {MAX_FIGHTS:,}", "fights")
        self.fights = fights
        self.tally = Tally.of(fight)
        self._own: Iterator[Tally] | None = None
        self._workers: dict[Connection, BaseProcess] = {}
        if workers and type(games.game_of(fight)).__module__.startswith(f"{games.__name__}."):
            self._start(fight, seed, min(workers, fights))
        else:
            self._own = play_fights(fight, seed, range(fights), SLICE_SECONDS)

    def _start(self, fight: AnyFight, seed: int, workers: int) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would copy Qt's threads in mid-stride
        try:
            self._begun = context.Value("q", 0)  # kept here, since it is gone once nothing refers to it
            for _ in range(workers):
                receiver, sender = context.Pipe(duplex=False)
                worker = context.Process(
                    target=_work, args=(sender, fight, seed, self._begun, self.fights), daemon=True
                )
                with sender, _deaf_to_ctrl_c():
                    worker.start()
                    self._workers[receiver] = worker
        except OSError as error:
            self.close()
            raise FracasError(f"The simulation's workers could not be started: {error}") from None
        except KeyboardInterrupt:
            self.close()
            raise

    @property
    def running(self) -> bool:
        return self._own is not None or bool(self._workers)

    def advance(self, timeout: float | None = 0) -> None:
        """Add to `tally` what has been played since the last call, waiting this long for a worker to report."""
        if self._own is not None:
            self.tally.add(next(self._own))
        elif self._workers:
            # On Windows, the pipe of a worker that dies as it starts is never closed.
            ends = {worker.sentinel: receiver for receiver, worker in self._workers.items()}
            ready = wait([*self._workers, *ends], timeout)
            for sentinel, receiver in ends.items():
                if receiver in ready or sentinel in ready:
                    self._hear(receiver, ended=sentinel in ready)
        if self.tally.fights == self.fights:
            self.close()

    def _hear(self, receiver: Connection, ended: bool) -> None:
        try:
            while receiver.poll():
                if (part := receiver.recv()) is None:
                    self._dismiss(receiver)
                    return
                self.tally.add(part)
        except (EOFError, OSError):
            ended = True
        if ended:
            self.close()
            raise FracasError("A worker stopped before it had played its share of the fights.")

    def _dismiss(self, receiver: Connection) -> None:
        worker = self._workers.pop(receiver)
        worker.kill()
        worker.join()
        worker.close()
        receiver.close()

    def close(self) -> None:
        """End the workers at once. The tally so far stands."""
        self._own = None
        for receiver in list(self._workers):
            self._dismiss(receiver)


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


def _work(sender: Connection, fight: AnyFight, seed: int, begun: "Synchronized[int]", fights: int) -> None:
    with suppress(BrokenPipeError):  # the parent is gone
        for tally in play_fights(fight, seed, _claimed(begun, fights), REPORT_SECONDS):
            sender.send(tally)
        sender.send(None)


def _claimed(begun: "Synchronized[int]", fights: int) -> Iterator[int]:
    """Whoever is free takes the next fight, so a slow or busy core holds nobody up."""
    while True:
        with begun.get_lock():
            number = begun.value
            begun.value = number + 1
        if number >= fights:
            return
        yield number


def simulate(fight: AnyFight, fights: int, seed: int, workers: int = 1) -> Tally:
    """Play all the fights. One worker is this process."""
    if not 1 <= workers <= MAX_WORKERS:
        raise BadInputError(f"must be from 1 to {MAX_WORKERS}", "workers")
    with closing(Simulation(fight, fights, seed, workers if workers > 1 else 0)) as run:
        while run.running:
            run.advance(None)
    return run.tally
