import os
from collections.abc import Iterator
from functools import cached_property

from .processes import DAEMONS, HELPERS, SHELL_KEEPER, Process, list_processes, open_proc
from .terminals import awaits_keys


class Survey:
    def __init__(self, since: float) -> None:
        self._since = since
        self._processes = list_processes(open_proc())
        self._parents = {process.parent for process in self._processes.values()}
        self._self = self._processes[os.getpid()]
        self._own = {self._self.id, *(process.id for process in self._self.ancestors(self._processes))}

    def unfinished(self) -> Iterator[Process]:
        for process in self._processes.values():
            # A shell that was open before runs what is typed later.
            is_new = process.started >= self._since or process.is_interactive_shell()
            if is_new and not (self._rests(process) or self._is_furniture(process)):
                yield process

    def _rests(self, process: Process) -> bool:
        # A parent is taken to wait for its children, which are looked at in their turn.
        is_waiting_parent = process.id in self._parents and process.activity() == "waiting"
        return process.is_stopped() or is_waiting_parent or awaits_someone(process)

    def _is_furniture(self, process: Process) -> bool:
        """Whether it belongs to the system, to this survey, to an application or to what ran before."""
        if process.id in self._own or process.is_kernel_thread or process.name in DAEMONS | HELPERS:
            return True
        if process.name == SHELL_KEEPER or process.is_agents_shell():
            return True
        if process.is_service(self._self) or process.id in self._window_owners:
            return True
        child = process
        for parent in process.ancestors(self._processes):
            if parent.id in self._own:
                # The guest's server started it: for a task, for the agent, or to play input.
                return process is child and process.name == "mishap-input"
            if parent.is_agents_shell():
                return False
            if parent.is_interactive_shell() or child.terminal not in (0, parent.terminal):
                return False
            if parent.id in self._window_owners:
                # A script that a file manager runs is no part of it.
                return process.activity() != "sleeping"
            if parent.started < self._since:
                return parent.group == child.group
            child = parent
        return False

    @cached_property
    def _window_owners(self) -> set[int]:
        with os.popen("wmctrl -lp 2>/dev/null | awk '/^0x/ { print $3 }'") as owners:
            return set(map(int, owners))


def awaits_someone(process: Process) -> bool:
    """A prompt, or a server, whose port the evidence lists."""
    return awaits_keys(process) or (process.activity() == "waiting" and process.is_listening())


def report_unfinished(since: str) -> None:
    """Prints a line for each. `since` is the text of /proc/uptime."""
    for process in Survey(float(since.split()[0])).unfinished():
        import json  # Slow to import, and most surveys find nothing.

        facts = {
            "id": process.id,
            "command": " ".join(process.arguments())[:200] or process.name,
            "state": process.activity(),
            "onBus": "gdbus" in process.thread_names(),
            "graphical": process.is_graphical(),
            "private": process.is_private(),
        }
        print(json.dumps(facts))


def report_awaiting_someone() -> None:
    for process in filter(awaits_someone, list_processes(open_proc()).values()):
        print(process.id)
