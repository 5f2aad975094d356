from __future__ import annotations

import fcntl
import os
import select
import signal
import sys
import termios
from time import monotonic as now

from .bash import Bash
from .output import Output
from .stop_command import stop_command

AFTER_SIGNAL = 128
Json = dict[str, object]


class Running:
    # Not a dataclass, whose import would be a fifth of what the keeper costs.
    def __init__(self, earlier_processes: set[int], deadline: float, password: str) -> None:
        self.earlier_processes = earlier_processes
        self.deadline = deadline
        self.password = password


class Shell:
    """Runs one command at a time. When its bash ends, the next carries on from where that one was."""

    def __init__(self) -> None:
        # Of the last command, once it has ended.
        self.result: Json | None = None
        self._running: Running | None = None
        self._output = Output()
        self._printed, self._printed_end = os.pipe()
        self._child_ended, wake_up = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        signal.set_wakeup_fd(wake_up)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        self._bash = Bash(self._printed_end, None)

    def begin(self, command: str, limit_seconds: float, password: str) -> None:
        self.await_result(float("inf"))
        if self._bash.process.poll() is not None:
            self._replace_bash()
        self.result = None
        earlier = {int(name) for name in os.listdir("/proc") if name.isdigit()}
        self._running = Running(earlier, now() + limit_seconds, password)
        self._bash.send(command)

    def await_result(self, seconds: float) -> None:
        until = now() + seconds
        while self._running and now() < until:
            self._attend([], until)

    def await_readable(self, descriptor: int) -> None:
        """Background jobs print meanwhile, and would block on a pipe that nobody reads."""
        while descriptor not in self._attend([descriptor], float("inf")):
            pass

    def _attend(self, others: list[int], until: float) -> list[int]:
        bash, running = self._bash, self._running
        seconds = min(until, running.deadline if running else now() + 3600) - now()
        watched = [self._printed, self._child_ended, bash.reports, *others]
        readable = select.select(watched, [], [], max(seconds, 0))[0]
        if self._printed in readable:
            self._output.add(os.read(self._printed, 2**16))
        if self._child_ended in readable:
            os.read(self._child_ended, 2**16)
        code = bash.read_reports() if bash.reports in readable else None
        if not running:
            return readable
        if code is not None:
            self._finish(code)
        elif (ending := bash.process.poll()) is not None:
            self._finish(ending if ending >= 0 else AFTER_SIGNAL - ending, self._replace_bash())
        elif now() >= running.deadline:
            stop_command(bash.process.pid, running.earlier_processes, running.password)
            self._finish(None, self._replace_bash())
        return readable

    def _replace_bash(self) -> bool:
        """Whether the old one took with it what its last command had set."""
        old = self._bash
        while unread_bytes(old.reports):
            old.read_reports()
        old.process.poll()
        old.close()
        self._bash = Bash(self._printed_end, old.state)
        return not old.has_said_goodbye

    def _finish(self, code: int | None, was_rewound: bool = False) -> None:
        # Only what is there now: a background job may never stop printing.
        self._output.add(os.read(self._printed, unread_bytes(self._printed)))
        self.result = {"output": self._output.text(), "exitCode": code, "wasRewound": was_rewound}
        self._output, self._running = Output(), None


def unread_bytes(pipe: int) -> int:
    return int.from_bytes(fcntl.ioctl(pipe, termios.FIONREAD, bytes(4)), sys.byteorder)
