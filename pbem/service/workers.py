"""Runs slow or risky work in another process, under a limit of time and memory.

`concurrent.futures` cannot stop one task, nor say whether a limit or something else killed it.
`multiprocessing` would run the main program's imports again in each worker, which costs memory.
"""

import gc
import os
import resource
import select
import signal
import sys
import time
import traceback
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from threading import Lock, Thread
from typing import Any, Literal, NoReturn, TypeVar

import psutil

T = TypeVar("T")
StartMethod = Literal["fork", "spawn"]

TASK_MEMORY = 200_000_000
"""The bytes that a worker may take beyond its code, which keeps it under 300 MB in all."""

_STUCK_SECONDS = 60
"""When to give up on a task that uses no processor time, as one that sleeps does."""
_KEPT_MEMORY = 50_000_000
"""A worker that has grown by more than this is replaced, which gives the memory back."""
_LOWER_PRIORITY = 5
_SPAWNED_PIPE = 3
"""The file number under which a spawned worker finds its pipe."""


@dataclass
class Budget:
    """The processor time that is left. It is not clock time, so a busy machine fails no task."""

    seconds: float


class TaskFailed(Exception):
    """A task raised an exception. Only its kind and place come back, not its text."""

    def __init__(self, kind: str, where: str = "") -> None:
        super().__init__(kind, where)
        self.kind = kind
        self.where = where


class OverBudget(TaskFailed):
    """A task took too much time or memory, and was stopped."""


class WorkerDied(TaskFailed):
    """A worker was killed or crashed. The task may not be the cause."""


class Worker:
    """One process, which is started when it is first needed and again after it dies.

    A fork is ready at once, but suits only a program with no other threads.
    """

    def __init__(self, start_method: StartMethod = "fork") -> None:
        self.start_method = start_method
        self._running: _Process | None = None
        self._lock = Lock()

    def run(
        self,
        task: Callable[..., T],
        *arguments: Any,
        budget: Budget | None = None,
        meanwhile: Callable[[], object] = lambda: None,
    ) -> T:
        """Call a module's function in the worker, and take its time from the budget.

        `meanwhile` is called in this process, while the worker is busy.
        """
        if budget and budget.seconds <= 0:
            # The worker's timer ticks too seldom to stop a short task.
            raise OverBudget("too much time")
        with self._lock:
            if self._running is None or self._running.has_died():
                self.close()
                self._running = _Process(self.start_method)
            try:
                request = task, arguments, budget.seconds if budget else None
                reply = self._running.ask(request, meanwhile)
            except BaseException:
                self.close()
                raise
            if reply.has_grown:
                self.close()
        if budget:
            budget.seconds -= reply.seconds
        if reply.failure:
            raise reply.failure
        result: T = reply.result
        return result

    def load(self, task: Callable[[str], None], name: str) -> None:
        """Run a task that only imports code, unless this worker's process has run it before."""
        running = self._running
        if running is None or (task, name) not in running.loaded or running.has_died():
            self.run(task, name)
            if running := self._running:
                running.loaded.add((task, name))

    def close(self) -> None:
        """Stop the process, even in the middle of a task."""
        running, self._running = self._running, None
        if running:
            running.stop()


@dataclass
class _Reply:
    result: Any = None
    failure: TaskFailed | None = None
    seconds: float = 0
    has_grown: bool = False


class _Process:
    def __init__(self, start_method: StartMethod) -> None:
        self.pipe, far_end = Pipe()
        start = _fork if start_method == "fork" else _spawn
        with far_end:
            self.process = psutil.Process(start(far_end.fileno()))
        self.stop = weakref.finalize(self, _kill, self.process)
        self.loaded: set[tuple[Callable[[str], None], str]] = set()

    def has_died(self) -> bool:
        """Whether the idle worker has ended. Between tasks, only that makes its pipe readable."""
        return self.pipe.poll()

    def ask(self, request: object, meanwhile: Callable[[], object]) -> _Reply:
        with self._explaining_death():
            self.pipe.send(request)
        meanwhile()
        with self._explaining_death():
            if not self.pipe.poll(_STUCK_SECONDS):
                raise OverBudget("too much time")
            reply: _Reply = self.pipe.recv()
        return reply

    @contextmanager
    def _explaining_death(self) -> Iterator[None]:
        """Turn a broken pipe into the reason why the worker has ended."""
        try:
            yield
        except (EOFError, OSError):
            code = self.stop()
            if code == -signal.SIGPROF:
                raise OverBudget("too much time") from None
            raise WorkerDied(f"the death of its worker (code {code})") from None


def _fork(pipe: int) -> int:
    pid = os.fork()
    if pid == 0:
        serve(pipe)
    return pid


def _spawn(pipe: int) -> int:
    command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve({_SPAWNED_PIPE})"]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    files = [(os.POSIX_SPAWN_DUP2, pipe, _SPAWNED_PIPE)]
    # Ctrl-C is for the parent, even while the worker is still starting.
    return os.posix_spawn(
        sys.executable, command, environment, file_actions=files, setsigmask=[signal.SIGINT]
    )


def _kill(process: psutil.Process) -> int | None:
    """End a process, and give its exit code. One that has already ended keeps its own."""
    with suppress(psutil.NoSuchProcess):
        process.kill()
    code = process.wait()
    return None if code is None else int(code)


def serve(pipe: int) -> NoReturn:
    """Be a worker: run tasks until the parent closes its end of the pipe, or dies."""
    try:
        gc.freeze()  # A fork must never close a database connection that it has inherited.
        _drop_inherited_files(keep=pipe)
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        Thread(target=_exit_with_parent, args=(pipe,), daemon=True).start()
        _run_tasks(Connection(pipe))
    finally:
        os._exit(1)  # A fork must not return into its parent's code.


def _exit_with_parent(pipe: int) -> None:
    """End this process when the pipe closes, even in the middle of a task."""
    watcher = select.poll()
    watcher.register(pipe, select.POLLHUP)
    watcher.poll()
    os._exit(0)


def _run_tasks(pipe: Connection) -> None:
    itself = psutil.Process()
    start = None
    while True:
        task, arguments, seconds = pipe.recv()
        if start is None:  # The first task has now imported its code.
            start = itself.memory_info()
            _limit_memory(start.vms + TASK_MEMORY)
            with suppress(PermissionError):  # A service manager may forbid it.
                os.nice(_LOWER_PRIORITY)
        reply = _attempt(task, arguments, seconds)
        reply.has_grown |= itself.memory_info().rss > start.rss + _KEPT_MEMORY
        try:
            pipe.send(reply)
        except Exception as error:  # The result cannot be pickled.
            pipe.send(_Reply(failure=_failure(error), has_grown=True))
        del arguments, reply


def _drop_inherited_files(keep: int) -> None:
    """Let go of the parent's sockets and locks, which would stay open after it closed them."""
    nothing = os.open(os.devnull, os.O_RDWR)
    for path in list(Path("/dev/fd").iterdir()):
        if (number := int(path.name)) > 2 and number not in (keep, nothing):
            os.dup2(nothing, number)


def _limit_memory(size: int) -> None:
    with suppress(ValueError):  # The host has set a lower limit, or the system has none.
        resource.setrlimit(resource.RLIMIT_AS, (size, size))


def _attempt(task: Callable[..., Any], arguments: tuple[Any, ...], seconds: float | None) -> _Reply:
    reply = _Reply()
    began = time.process_time()
    if seconds is not None:
        # The signal ends the process, so it stops even a task that is inside a C library.
        signal.setitimer(signal.ITIMER_PROF, max(seconds, 0.001))
    try:
        reply.result = task(*arguments)
    except Exception as error:
        reply.failure = _failure(error)
        reply.has_grown = isinstance(error, MemoryError)
    signal.setitimer(signal.ITIMER_PROF, 0)
    reply.seconds = time.process_time() - began
    return reply


def _failure(error: Exception) -> TaskFailed:
    if isinstance(error, MemoryError):
        return OverBudget("too much memory")
    return TaskFailed(type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
