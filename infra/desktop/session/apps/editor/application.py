"""The editor's two programs: VS Code's server, and the Chromium that shows its page."""

import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn, TypeVar
from urllib.parse import quote, urlencode

Found = TypeVar("Found")

FOLDER = Path("/usr/share/code")
RUNTIME = Path(f"/run/user/{os.getuid()}")
PROFILE = Path.home() / ".cache/vscode-window"
# The port is above those that Linux hands out by itself.
ADDRESS = ("127.0.0.1", 61114)
ORIGIN = f"http://{ADDRESS[0]}:{ADDRESS[1]}"
LIMIT_SECONDS = 100

SERVER = (
    *(f"{FOLDER}/runtime/bin/code-server", f"{FOLDER}/app/out/server-main.js"),
    *(f"--user-data-dir={Path.home()}/.config/Code", f"--extensions-dir={Path.home()}/.vscode/extensions"),
    "--disable-telemetry",
)
SERVER_OPTIONS = (
    *(f"--host={ADDRESS[0]}", f"--port={ADDRESS[1]}", "--without-connection-token"),
    *("--disable-workspace-trust", "--disable-update-check", "--disable-getting-started-override"),
    "--without-browser-env-var",
)
UNUSED_FEATURES = (
    *("AudioServiceOutOfProcess", "AutofillServerCommunication", "BackForwardCache"),
    *("OptimizationGuideOnDeviceModel", "SpareRendererForSitePerProcess"),
)
CHROMIUM = (
    *(f"{FOLDER}/code", "--class=Code", f"--user-data-dir={PROFILE}", "--start-maximized"),
    # Its own sandbox needs namespaces, which a desktop may not make. --test-type hides the warning.
    *("--no-sandbox", "--test-type", "--disable-gpu", "--disable-dev-shm-usage"),
    *("--no-first-run", "--hide-crash-restore-bubble", "--disable-popup-blocking", "--password-store=basic"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    f"--disable-features={','.join(UNUSED_FEATURES)}",
    # Fewer processes and files.
    *("--no-zygote", "--in-process-gpu", "--disable-extensions", "--disk-cache-size=1"),
    *("--force-renderer-accessibility", "--disable-audio-output"),
)


class EditorError(Exception):
    """Said to whoever ran the command."""


def run_server_command(options: list[str]) -> NoReturn:
    os.execv(SERVER[0], [*SERVER, *options])


def show_page(project: Path | None, *, is_first: bool) -> int:
    """Asks for a new window on a folder, a workspace's file or nothing. Returns the id of the process."""
    query = {"folder" if project.is_dir() else "workspace": project} if project else {"ew": "true"}
    command = [*CHROMIUM, f"--app={ORIGIN}/?{urlencode(query, quote_via=quote)}"]
    if is_first:
        wait_for(lambda: not is_serving(), f"port {ADDRESS[1]} to be free")
        allow_clipboard()
    return os.fork() or become_chromium(command, with_server=is_first)


def become_chromium(command: list[str], *, with_server: bool) -> NoReturn:
    """As Chromium's child, the server ends with the last window, and is part of the application."""
    os.setsid()
    os.chdir(Path.home())
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    # Without VSCODE_CLI, the server would run a login shell to learn its environment.
    os.environ.update(XDG_RUNTIME_DIR=str(RUNTIME), VSCODE_CLI="1")
    if with_server:
        server = subprocess.Popen(["setpriv", "--pdeathsig=TERM", *SERVER, *SERVER_OPTIONS])
        wait_for(lambda: is_serving() or server.poll() is not None, "the server")
        if server.returncode is not None:
            sys.exit(1)
    own = {"ACCESSIBILITY_ENABLED": "1", "CHROME_CONFIG_HOME": str(PROFILE)}
    os.execve(command[0], command, {**os.environ, **own})


def allow_clipboard() -> None:
    """Chromium would ask before the first paste from a menu, or into the terminal."""
    path = PROFILE / "Default/Preferences"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        exceptions = {"clipboard": {f"{ORIGIN},*": {"setting": 1}}}
        path.write_text(json.dumps({"profile": {"content_settings": {"exceptions": exceptions}}}))


def is_serving() -> bool:
    with socket.socket() as client:
        return client.connect_ex(ADDRESS) == 0


def wait_for(find: Callable[[], Found | None], what: str) -> Found:
    deadline = time.monotonic() + LIMIT_SECONDS
    while not (found := find()):
        if time.monotonic() > deadline:
            raise EditorError(f"waited {LIMIT_SECONDS} s for {what}")
        time.sleep(0.05)
    return found
