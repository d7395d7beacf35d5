"""Calls a function in other Python processes, for work that one interpreter can't do side by side.

`multiprocessing` would run the caller's main script again in each process, which breaks every
script that lacks a `__main__` guard. These processes import only what the function needs.
"""

import _thread
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import suppress
from typing import IO, Any, TypeVar

from tilefolio.common import scope
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError, InputWarning, warn
from tilefolio.common.interpreter import tune_process

Task = TypeVar("Task")
Value = TypeVar("Value")

_START = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    "from tilefolio.common.processes import serve; serve()"
)
_TICK = 0.1  # seconds between looks at whether the job is cancelled
_GRACE = 2.0  # seconds in which a process that is stopped may delete its temporary files


def _send(stream: IO[bytes] | None, message: object) -> None:
    assert stream
    data = pickle.dumps(message)
    with suppress(BrokenPipeError):  # whoever reads from the other process sees its end
        stream.write(data)
        stream.flush()


def _relay(stream: IO[bytes], deliver: Callable[[Any], None]) -> None:
    """Deliver each message, until the other process closes the stream."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            deliver(pickle.load(stream))


class _Process:
    """A process that runs `serve`, and the tasks that it has yet to answer."""

    def __init__(self, function: object, answers: "queue.Queue[tuple[_Process, Any]]") -> None:
        self.tasks: deque[Any] = deque()
        # In a session of its own, it is stopped by us alone, and not by the terminal as it starts.
        self.popen = subprocess.Popen(
            [sys.executable, "-P", "-c", _START],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        self.send(sys.path)
        self.send(function)
        threading.Thread(target=self._listen, args=[answers], daemon=True).start()

    def send(self, message: object) -> None:
        _send(self.popen.stdin, message)

    def _listen(self, answers: "queue.Queue[tuple[_Process, Any]]") -> None:
        assert self.popen.stdout
        try:
            with self.popen.stdout as stream:
                _relay(stream, lambda answer: answers.put((self, answer)))
        finally:
            answers.put((self, InputError("a worker process was ended, perhaps for its memory.")))

    def stop(self) -> None:
        assert self.popen.stdin
        with suppress(BrokenPipeError):
            self.popen.stdin.close()

    def wait(self) -> None:
        with suppress(subprocess.TimeoutExpired):
            self.popen.wait(_GRACE)
        self.popen.kill()
        self.popen.wait()


def in_processes(
    function: Callable[[Task], Value],
    batches: Iterable[Sequence[Task]],
    processes: int,
    context: Context,
    starting: Callable[[Task], None],
) -> Generator[tuple[Task, Value], None, None]:
    """Each task with its result, as they finish. Closing the generator stops the work.

    Batches begin in order, and one process does all the tasks of a batch, with its own copy of
    `function`. Errors and warnings come back to the calling thread.
    """
    answers, waiting = queue.Queue[tuple[_Process, Any]](), iter(batches)
    started: list[_Process] = []

    def go_on(process: _Process) -> None:
        process.tasks = process.tasks or deque(next(waiting, ()))
        if process.tasks:
            starting(process.tasks[0])
            process.send(process.tasks[0])

    try:
        for _ in range(processes):
            started.append(_Process(function, answers))
            go_on(started[-1])
        while any(process.tasks for process in started):
            context.check()
            try:
                process, answer = answers.get(timeout=_TICK)
            except queue.Empty:
                continue
            if isinstance(answer, InputWarning):
                warn(answer.cause, answer.file, answer.place)
            elif isinstance(answer, Exception):
                raise answer
            else:
                yield process.tasks.popleft(), answer
                go_on(process)
    finally:
        for process in started:
            process.stop()
        for process in started:
            process.wait()


def serve() -> None:
    """Answer tasks until standard input closes, which interrupts the one in hand as Ctrl-C does."""
    import traceback

    tune_process()
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    messages = queue.Queue[Any]()

    def listen() -> None:
        try:
            _relay(sys.stdin.buffer, messages.put)
        finally:
            _thread.interrupt_main()
            messages.put(None)  # wakes the main thread, if it is waiting

    try:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        scope.enter(warning=lambda warning: _send(answers, warning))
        threading.Thread(target=listen, daemon=True).start()
        function = messages.get()
        for task in iter(messages.get, None):
            try:
                _send(answers, function(task))
            except Exception as error:
                error.add_note(traceback.format_exc())
                _send(answers, error)
    finally:
        os._exit(0)  # an ordinary exit would wait for every thread
