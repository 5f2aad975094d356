"""Answers one request on each connection: to run a command, or to go on waiting for it."""

import json
import os
import socket
from contextlib import suppress

from process_survey.processes import SHELL_KEEPER

from .shell import Shell

REQUEST_SECONDS = 5
ARGUMENT_BOUNDS = slice(45, 47)


def keep(socket_name: str) -> None:
    with socket.socket(socket.AF_UNIX) as listener:
        try:
            listener.bind("\0" + socket_name)
        except OSError:
            return  # The request to start came twice.
        listener.listen()
        rename()
        enter_removed_folder(f"/tmp/{socket_name}")
        if os.fork():
            os._exit(0)
        os.setsid()
        # OSWorld's server waits for whatever holds its pipes.
        for descriptor in range(3):
            os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
        serve(listener, Shell())


def serve(listener: socket.socket, shell: Shell) -> None:
    last_id = None
    while True:
        shell.await_readable(listener.fileno())
        connection, _ = listener.accept()
        with connection, suppress(OSError, ValueError):
            connection.settimeout(REQUEST_SECONDS)
            request = json.loads(connection.makefile("rb").readline())
            if "command" in request:
                shell.begin(request["command"], request["limitSeconds"], request["password"])
                last_id = request["id"]
            shell.await_result(request["waitSeconds"])
            answer = (shell.result or "running") if request["id"] == last_id else "unknown"
            connection.sendall(json.dumps(answer).encode())


def rename() -> None:
    """Agents end their own scripts with `pkill python` and `pkill -f python`."""
    with open("/proc/self/comm", "w") as name:
        name.write(SHELL_KEEPER)
    with open("/proc/self/stat") as status:
        start, end = map(int, status.read().rpartition(")")[2].split()[ARGUMENT_BOUNDS])
    with suppress(OSError), open("/proc/self/mem", "r+b", 0) as memory:
        memory.seek(start)
        memory.write(SHELL_KEEPER.encode().ljust(end - start, b"\0"))


def enter_removed_folder(path: str) -> None:
    """A new bash whose folder is gone stays here, where `rm -r *` finds nothing that it was not meant for."""
    os.chdir("/proc")
    with suppress(OSError):
        os.mkdir(path)
        os.chdir(path)
        os.rmdir(path)
