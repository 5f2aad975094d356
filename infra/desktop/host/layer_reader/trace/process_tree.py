"""Whose each process is. That follows from its ancestry, which it cannot choose as it can its name."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from explain.command_list import Command

MAX_PROCESSES = 16_384
# A process may be heard of after its parent's end, or after its own.
MAX_ENDED = 2048
MAX_ANCESTORS = 32


class Origin(Enum):
    # Mishap's probes, and all that they start.
    HARNESS = auto()
    # The session, and the applications and terminals that were open. What they start is the agent's.
    DESKTOP = auto()
    # What the task's setup left running, and what that goes on to start.
    BACKGROUND = auto()
    # An installed agent's program. The commands that it runs for its model are the agent's.
    PROGRAM = auto()
    AGENT = auto()


@dataclass(eq=False, slots=True)
class Process:
    pid: int
    parent: int = 0
    origin: Origin = Origin.DESKTOP
    # Until it starts a program, these are its parent's.
    argv: list[str] = field(default_factory=list)
    uid: int | None = None
    session: int | None = None
    group: int | None = None
    # The depth of a command that it starts.
    depth: int = 0
    has_display: bool = False
    # It reads a terminal, and not as a script that merely has one.
    awaits_keys: bool = False
    has_started_program: bool = False
    # The program that it has asked for, until that speaks for itself.
    awaited_path: str | None = None
    # Several, if one program has replaced another. They end together.
    commands: list[Command] = field(default_factory=list)
    failed_command: Command | None = None
    # The last that it ran without starting a program.
    shell_command: Command | None = None
    # The words of a shell's own `kill`, until its signal has been told.
    kill_command: list[str] | None = None
    has_ended: bool = False
    exit_code: int | None = None
    signal: int | None = None
    signalled_by: list[str] | None = None
    signal_origin: Origin | None = None

    @property
    def acts_for_agent(self) -> bool:
        return self.origin in (Origin.AGENT, Origin.DESKTOP)


class ProcessTree:
    def __init__(self) -> None:
        self.has_overflowed = False
        self._processes: dict[int, Process] = {}
        self._ended: deque[Process] = deque()
        self._at_snapshot: dict[int, Process] = {}

    def find(self, pid: int) -> Process | None:
        return self._processes.get(pid)

    def find_earliest(self, pid: int) -> Process | None:
        """The one that had this id at the snapshot, however many have come and gone since."""
        return self._at_snapshot.get(pid) or self.find(pid)

    def get(self, pid: int, parent: int = 0) -> Process:
        return self.find(pid) or self.add(pid, parent)

    def add(self, pid: int, parent: int) -> Process:
        """One whose parent is unknown began before the reader listened, and so is the desktop's."""
        process = Process(pid, parent)
        if known := self.find(parent):
            process.origin, process.depth, process.argv = known.origin, known.depth, known.argv
            process.uid, process.session, process.group = known.uid, known.session, known.group
        self._processes.pop(pid, None)
        self._processes[pid] = process
        if len(self._processes) > MAX_PROCESSES:
            del self._processes[next(iter(self._processes))]
            self.has_overflowed = True
        return process

    def note_end(self, process: Process) -> None:
        if not process.has_ended:
            process.has_ended = True
            self._ended.append(process)
        if len(self._ended) > MAX_ENDED and self.find((oldest := self._ended.popleft()).pid) is oldest:
            del self._processes[oldest.pid]

    def living(self) -> list[Process]:
        return [process for process in self._processes.values() if not process.has_ended]

    def snapshot(self) -> None:
        """What has been the agent's so far was the setup's."""
        living = self.living()
        origins = {each: self._origin_after_setup(each) for each in living if each.origin is Origin.AGENT}
        for process in living:
            process.origin = origins.get(process, process.origin)
            process.commands, process.shell_command, process.depth = [], None, 0
            process.signal = process.signalled_by = None
        self._at_snapshot = {process.pid: process for process in living}

    def is_in_application(self, process: Process) -> bool:
        return any(each.has_display for each in self._lineage(process))

    def _origin_after_setup(self, process: Process) -> Origin:
        # A terminal's window is the desktop's, and does not make an application of the loop that runs in it.
        has_window = any(each.has_display and each.origin is Origin.AGENT for each in self._lineage(process))
        return Origin.DESKTOP if process.awaits_keys or has_window else Origin.BACKGROUND

    def _lineage(self, process: Process) -> Iterator[Process]:
        """It and its ancestors, short of the prompt at which it was typed."""
        for _ in range(MAX_ANCESTORS):
            yield process
            parent = self.find(process.parent)
            if not parent or parent.awaits_keys or not parent.argv:
                return
            process = parent
