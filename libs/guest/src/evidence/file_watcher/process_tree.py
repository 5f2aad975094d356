"""Which of a guest's programs are commands of the agent's, and how each ended."""

from __future__ import annotations

import os
import signal
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import cast

from explain.command_list import Command, CommandList
from process_survey.census import is_helper, role_of
from process_survey.processes import Process, list_processes

from .process_events import EXEC, EXIT, FORK, Event

# The last line of a program that plays an agent's own code. See input-programs.ts.
AGENTS_CODE = "\nrun_pyautogui("
SIGNAL_NAMES = {each.value: each.name for each in signal.Signals}
Json = dict[str, object]


@dataclass
class Node:
    # Whose doing its children are: the `agent`'s, the `harness`'s, or that of the `background`.
    actor: str
    name: str | None = None
    terminal: int = 0
    depth: int = 0
    commands: tuple[Command, ...] = ()


class ProcessTree:
    def __init__(self, proc: int, servers: Collection[int], server: Process) -> None:
        self._commands = CommandList()
        self.endings: dict[int, Json] = {}
        # Programs that had gone before even their names could be read.
        self._missed = 0
        self._proc = proc
        self._server = server
        self._nodes: dict[int, Node] = {}
        for process in list_processes(proc).values():
            is_own = process.id in servers or process.id == os.getpid()
            actor = "harness" if is_own else "background" if self._works_alone(process) else "agent"
            self._nodes[process.id] = Node(actor, process.name, process.terminal)

    def take_commands(self, users: Mapping[int, str]) -> Json:
        taken = self._commands.take(lambda id: users.get(id, str(id)))
        left_out, self._missed = cast(int, taken["commandsLeftOut"]) + self._missed, 0
        return {**taken, "commandsLeftOut": left_out}

    def running_commands(self) -> dict[int, list[str]]:
        return {id: node.commands[-1].argv for id, node in self._nodes.items() if node.commands}

    def note(self, event: Event) -> None:
        if event.thread != event.process:
            return
        if event.kind == FORK:
            self._nodes[event.process] = replace(self._nodes.get(event.detail, Node("agent")), commands=())
        elif event.kind == EXEC:
            self._note_program(event.process, self._nodes.setdefault(event.process, Node("agent")))
        elif event.kind == EXIT and (node := self._nodes.pop(event.process, None)):
            code = os.waitstatus_to_exitcode(event.detail)
            for command in node.commands:
                self._commands.end(command, code if code >= 0 else 128 - code)
            ending: Json = (
                {"exitCode": code} if code >= 0 else {"signal": SIGNAL_NAMES.get(-code, str(-code))}
            )
            self.endings.setdefault(event.process, ending)

    def _note_program(self, process_id: int, node: Node) -> None:
        try:
            process = Process(process_id, self._proc)
        except IndexError:
            self._missed += node.actor == "agent"
            return
        argv, cwd = process.arguments(), None
        with suppress(OSError):
            cwd = os.fsencode(os.readlink(f"{process_id}/cwd", dir_fd=self._proc)).decode(errors="replace")
        started_by, had_terminal = node.name, node.terminal
        node.name, node.terminal = process.name, process.terminal
        if node.actor == "harness":
            node.actor = "agent" if AGENTS_CODE in argv[-1] or process.is_agents_shell() else "harness"
            return
        # Someone has opened a terminal in it, as in tmux or over ssh.
        if process.terminal not in (0, had_terminal):
            node.actor = "agent"
        elif self._is_system_service(process):
            node.actor = "background"
        words = argv if argv[0] else [process.name]
        # `env rm` may be `rm` already when it is first looked at.
        is_repeat = bool(node.commands) and node.commands[-1].argv == words
        if node.actor == "agent" and not is_helper(process, argv) and not is_repeat:
            node.commands += (self._commands.add(words, node.depth, cwd, process.user_id(), started_by),)
            # The shell of a terminal is not above what is typed in it.
            node.depth = 0 if process.is_interactive_shell() else node.depth + 1

    def _works_alone(self, process: Process) -> bool:
        """A job that was there before starts programs by itself. An application does when it is clicked."""
        if process.is_kernel_thread or self._is_system_service(process):
            return True
        return role_of(process, process.arguments(), self._server) == "job" and not process.is_graphical()

    def _is_system_service(self, process: Process) -> bool:
        return "/system.slice/" in process.read("cgroup") and process.is_service(self._server)
