"""Confines this process, and then scores one check after another for the runner."""

import math
import os
import shutil
import sys
import tempfile
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from .browser import start_driver
from .confine import confine, limit_memory
from .faults import Faults, describe
from .libraries import load_evaluators
from .rehearse import COMPILED_AUDIO_CODE
from .system_calls import restrict_calls


def serve(memory_bytes: int, file_bytes: int, browser_sockets: list[int], time_zone: str) -> NoReturn:
    scratch, faults = Path.cwd(), Faults()
    try:
        confine(scratch, file_bytes)
        if browser_sockets:
            # A getter that finds no Chrome starts one, and tries again.
            start_driver(browser_sockets, memory_bytes, faults.of_browser.clear)
        restrict_calls()
    except OSError as error:
        sys.exit(f"It could not be confined, and so did not run: {error}")

    # numba reads a cache only where it could also write one.
    shutil.copytree(COMPILED_AUDIO_CODE, scratch / "numba", copy_function=shutil.copyfile)
    os.environ.update(NUMBA_CACHE_DIR=str(scratch / "numba"), NUMBA_CPU_NAME="generic")
    metrics, getters = load_evaluators()
    import requests

    from .guest import Guest
    from .runner import Runner

    runner, guest = Runner(), Guest(str(scratch / "files"))
    os.mkdir(guest.cache_dir)
    requests.Session.send = runner.fetch
    # It would ask a service on the web where this machine is.
    getters.misc.get_timezone_from_ip = lambda: time_zone
    limit_memory(memory_bytes)

    while True:
        check = runner.hear()
        for name, text in check.pop("saved").items():
            Path(guest.cache_dir, name).write_text(text)
        with faults:
            try:
                outcome: dict[str, Any] = {"score": score(metrics, getters, guest, **check)}
            except (Exception, SystemExit) as error:
                outcome = {"crash": describe(error)}
        reasons = faults.certain + ([] if outcome.get("score") == 1 else faults.of_browser)
        runner.tell(**({"fault": reasons[0]} if reasons else outcome))


def score(
    metrics: ModuleType, getters: ModuleType, guest: Any, func: str, result: Any, expected: Any, options: Any
) -> float:
    values = []
    for settings in filter(None, (result, expected)):
        if settings["type"] == "cache_file" and not Path(guest.cache_dir, settings["path"]).exists():
            return 0
        if settings["type"] == "cloud_file":
            settings = without_taken_names(settings, guest.cache_dir)
        value = getattr(getters, f"get_{settings['type']}")(guest, settings)
        if value is None:
            return 0
        values.append(value)
    # Some metrics return nothing when they find nothing to pass.
    given = float(getattr(metrics, func)(*values, **options) or 0)
    if math.isnan(given):
        raise ValueError("its score is not a number")
    # The similarity of two pictures may be negative.
    return min(max(given, 0), 1)


def without_taken_names(download: dict[str, Any], folder: str) -> dict[str, Any]:
    """Their getter keeps a file that has its name, even the guest's, which is then compared with itself."""
    names = download["dest"] if isinstance(download["dest"], list) else [download["dest"]]
    if not any(Path(folder, name).exists() for name in names):
        return download
    apart = tempfile.mkdtemp(dir=folder)
    paths = [os.path.join(apart, name) for name in names]
    return {**download, "dest": paths if isinstance(download["dest"], list) else paths[0]}
