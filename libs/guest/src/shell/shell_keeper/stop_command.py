import os
import signal
import subprocess
import time
from collections.abc import Collection
from contextlib import suppress

from process_survey.processes import SHELLS, Process, list_processes, open_proc

GRACE_SECONDS = 2.0
SUDO_SECONDS = 10
POLL_SECONDS = 0.02
# A command that forks as fast as it is frozen is not chased for ever.
MAX_ROUNDS = 10
# A script that traps SIGTERM would go on to its next line. Bash ends on this, and runs its trap on EXIT.
SHELL_SIGNAL = signal.SIGVTALRM


def stop_command(shell: int, earlier: Collection[int], password: str) -> None:
    """Ends a shell, with all that it has started but the `earlier` processes, which are background jobs."""
    proc = open_proc()
    # All are frozen first. Else, in `cp a b; rm a`, the end of `cp` would be the start of `rm`.
    frozen: list[int] = []
    for _ in range(MAX_ROUNDS):
        found = [id for id in working_for(shell, earlier, list_processes(proc)) if id not in frozen]
        if not found:
            break
        send(signal.SIGSTOP, found, password)
        frozen += found
    shells = [id for id, process in list_processes(proc).items() if id in frozen and is_shell(process)]
    send(SHELL_SIGNAL, shells, password)
    send(signal.SIGTERM, [id for id in frozen if id not in shells], password)
    # Children first: sudo stops again if it finds its command stopped.
    send(signal.SIGCONT, frozen[::-1], password)
    deadline = time.monotonic() + GRACE_SECONDS
    while (living := list_processes(proc).keys() & frozen) and time.monotonic() < deadline:
        time.sleep(POLL_SECONDS)
    send(signal.SIGKILL, [id for id in frozen if id in living], password)
    os.close(proc)


def working_for(shell: int, earlier: Collection[int], processes: dict[int, Process]) -> list[int]:
    """Parents come before their children."""
    family = [shell]
    for parent in family:
        children = (each for each in processes.values() if each.parent == parent)
        family.extend(child.id for child in children if child.id not in earlier)
    return family


def is_shell(process: Process) -> bool:
    """By its first argument, since a script gives the process its own name."""
    return any(os.path.basename(program) in SHELLS for program in process.arguments()[:1])


def send(which: signal.Signals, process_ids: list[int], password: str) -> None:
    """In their order, so sudo takes over from the first that is not the user's."""
    has_tried_sudo = False
    for index, process_id in enumerate(process_ids):
        try:
            os.kill(process_id, which)
        except PermissionError:
            if not has_tried_sudo:
                send_as_root(which, process_ids[index:], password)
            has_tried_sudo = True
        except ProcessLookupError:
            pass


def send_as_root(which: signal.Signals, process_ids: list[int], password: str) -> None:
    """If the agent has broken sudo, what is left shows as still running."""
    with suppress(OSError, subprocess.TimeoutExpired):
        command = ["sudo", "-S", "-k", "kill", f"-{which.value}", *map(str, process_ids)]
        subprocess.run(command, input=f"{password}\n".encode(), timeout=SUDO_SECONDS, check=False)
