"""Waits until the desktop has finished reacting to an action."""

import threading
import time
from typing import TYPE_CHECKING

from .messages import Reply, Request, Route, json_reply
from .pending_jobs import any_job_pending
from .processes import TICKS_PER_SECOND, Process, list_processes, now
from .timers import may_wake_within

if TYPE_CHECKING:
    from .screen_activity import ScreenActivity

POLL_SECONDS = 0.01
# Longer than toolkits put off drawing, and shorter than a caret's blink.
QUIET_SECONDS = 0.08
# Enough where no timer is running. It lets the kernel pass on what was written to a terminal.
ASLEEP_QUIET_SECONDS = 0.03
# When a key presses a dialog's button, GTK shows it pressed for 250 ms before it acts.
DIALOG_QUIET_SECONDS = 0.33
LIMIT_SECONDS = 8.0
# After a wait that ran out, the next is unlikely to fare better.
RESTLESS_LIMIT_SECONDS = 3.0
# What a process may use between two polls and still count as idle.
IDLE_CPU_SECONDS = 0.001


class Settler:
    def __init__(self, screen: "ScreenActivity | None") -> None:
        self._lock = threading.Lock()
        self._screen = screen
        self._acted_at: float | None = None
        self._limit = LIMIT_SECONDS
        # Processes that kept working through a whole wait. They are not waited for again until they rest.
        self._tireless: set[int] = set()
        self._at_rest: dict[int, Process] = {}

    def acting(self, route: Route) -> Route:
        """The same route, whose effects the next settling waits for."""

        def act(request: Request) -> Reply:
            if self._acted_at is None:
                self._acted_at = now() - 1 / TICKS_PER_SECOND
            return route(request)

        return act

    def settle(self, _request: Request) -> Reply:
        with self._lock:
            acted_at, self._acted_at = self._acted_at or now(), None
            settled = self._wait(acted_at)
            self._limit = LIMIT_SECONDS if settled else RESTLESS_LIMIT_SECONDS
        return json_reply({"settled": settled})

    def _wait(self, acted_at: float) -> bool:
        screen = self._screen
        quiet_seconds = DIALOG_QUIET_SECONDS if screen and screen.shows_dialog() else QUIET_SECONDS
        self._screen_changed()
        processes = list_processes()
        began = active_at = now()
        worked_at: dict[int, float] = {}
        while now() - began < self._limit:
            time.sleep(POLL_SECONDS)
            polled_at, before = now(), processes
            # Judged before the processes are listed, so that a job which wakes meanwhile shows up there.
            waited_out = polled_at - active_at >= quiet_seconds
            asleep = polled_at - active_at >= ASLEEP_QUIET_SECONDS and not (
                waited_out or self._timer_may_fire(before, polled_at + quiet_seconds - acted_at)
            )
            quiet = (waited_out or asleep) and not any_job_pending(before, acted_at, screen)
            processes = list_processes()
            working = {p.id for p in processes.values() if _worked(p, before.get(p.id))}
            worked_at.update(dict.fromkeys(working, polled_at))
            ended = before.keys() - processes.keys()
            if self._screen_changed() or ended or working - self._tireless:
                active_at = now()
            elif quiet and (waited_out or processes == before):
                self._at_rest = processes
                self._tireless &= worked_at.keys()
                return True
        self._tireless = {process_id for process_id, at in worked_at.items() if now() - at < QUIET_SECONDS}
        return False

    def _timer_may_fire(self, processes: dict[int, Process], seconds: float) -> bool:
        """Only a process that has run since the last settling can have set a timer for this action."""
        stirred = (p.id for p in processes.values() if p != self._at_rest.get(p.id))
        return any(may_wake_within(seconds, process_id) for process_id in stirred)

    def _screen_changed(self) -> bool:
        return self._screen is not None and self._screen.has_changed()


def _worked(process: Process, before: Process | None) -> bool:
    return before is None or process.runnable or process.cpu_seconds - before.cpu_seconds > IDLE_CPU_SECONDS
