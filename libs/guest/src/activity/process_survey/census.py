from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from .processes import HELPERS, Process, list_processes

MAX_PROCESSES = 5000
MAX_COMMAND_BYTES = 2048
# What the screen is made of. None of them ends by itself.
SESSION = {"Xvfb", "Xorg", "openbox", "tint2", "xfdesktop", "dunst", "gnome-shell"}
HELPER_PROGRAMS = (
    *("/usr/libexec/", "/lib/systemd/", "/usr/lib/systemd/"),
    *("/usr/lib/x86_64-linux-gnu/", "/usr/lib/aarch64-linux-gnu/"),
)
OSWORLD_RECORDING = "/tmp/recording.mp4"

Json = dict[str, object]


class Program(NamedTuple):
    """What stays the same until a process runs another program."""

    argv: list[str]
    user_id: int | None
    role: str


class Census:
    """Lists a guest's processes. It needs only those files of /proc that anyone may read."""

    def __init__(self, proc: int, ending: Callable[[int], Json], servers: Collection[int] = ()) -> None:
        """`ending` tells what is known of a process's end. `servers` run the harness's commands."""
        self._proc = proc
        self._ending = ending
        self._servers = servers
        self._programs: dict[tuple[int, float, str, bool], Program] = {}

    def take(self, users: Mapping[int, str], asker: int | None = None) -> Json:
        """The `asker` is left out, with whatever the server started it through."""
        processes = list_processes(self._proc)
        while asker in processes and asker not in self._servers and not processes[asker].adopts_orphans():
            asker = processes.pop(asker).parent
        ordinary = sorted((p for p in processes.values() if not p.is_kernel_thread), key=lambda p: p.started)
        server = processes.get(max(self._servers & processes.keys(), default=1))
        earlier, self._programs = self._programs, {}
        rows: list[Json] = []
        for process in ordinary[:MAX_PROCESSES]:
            key = (process.id, process.started, process.name, process.is_bare_fork)
            program = self._programs[key] = earlier.get(key) or self._identify(process, server or process)
            rows.append(describe(process, program, users))
        gone = {key[:2] for key in earlier} - {key[:2] for key in self._programs}
        halted = [process_id for process_id, _ in gone] + [p.id for p in ordinary if p.state == "T"]
        return {
            "running": rows,
            "endings": {process_id: self._ending(process_id) for process_id in halted},
            "leftOut": len(ordinary) - len(rows),
        }

    def _identify(self, process: Process, server: Process) -> Program:
        argv = process.arguments(MAX_COMMAND_BYTES)
        role = "server" if process.id in self._servers else role_of(process, argv, server)
        return Program(argv if argv[0] else [process.name], process.user_id(), role)


def role_of(process: Process, argv: list[str], server: Process) -> str:
    if process.name == "mishap-guest":
        return "server"
    is_session_script = process.name == "bash" and argv[-1].startswith("/opt/mishap/")
    is_recorder = process.name == "ffmpeg" and OSWORLD_RECORDING in argv
    if process.adopts_orphans() or process.name.startswith("mishap-") or is_session_script or is_recorder:
        return "harness"
    if process.name in SESSION:
        return "session"
    # A fork of a shell runs a loop or a list, and has the shell's arguments.
    if process.is_agents_shell() or (
        process.terminal and process.is_bare_shell() and not process.is_bare_fork
    ):
        return "shell"
    return "helper" if is_helper(process, argv) or process.is_service(server) else "job"


def is_helper(process: Process, argv: list[str]) -> bool:
    return process.name in HELPERS or argv[0].startswith(HELPER_PROGRAMS) or "--gapplication-service" in argv


def describe(process: Process, program: Program, users: Mapping[int, str]) -> Json:
    user = "" if program.user_id is None else users.get(program.user_id, str(program.user_id))
    return {
        "pid": process.id,
        "started": process.started,
        "parent": process.parent,
        "group": process.group,
        "terminal": process.terminal,
        "stopped": process.state == "T",
        "name": process.name,
        "argv": program.argv,
        "user": user,
        "role": program.role,
    }
