import os
import signal
import subprocess
import time
from collections.abc import Collection
from contextlib import suppress

from process_survey.processes import Process, list_processes, open_proc

GRACE_SECONDS = 2.0
POLL_SECONDS = 0.02
# A command that forks as fast as it is frozen is not chased for ever.
MAX_ROUNDS = 10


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
    send(signal.SIGTERM, frozen, password)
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


def send(which: signal.Signals, process_ids: Collection[int], password: str) -> None:
    privileged = []
    for process_id in process_ids:
        try:
            os.kill(process_id, which)
        except PermissionError:
            privileged.append(str(process_id))
        except ProcessLookupError:
            pass
    if privileged:
        # If the agent has broken sudo, what is left shows as still running.
        with suppress(OSError, subprocess.TimeoutExpired):
            command = ["sudo", "-S", "-k", "kill", f"-{which.value}", *privileged]
            subprocess.run(command, input=f"{password}\n".encode(), timeout=5, check=False)
