"""What OSWorld's getters know as `env`."""

from typing import Any

from desktop_env.controllers.python import PythonController


class Guest:
    """Its address is only a name, to which the runner answers. Chrome would refuse any other."""

    vm_ip = "127.0.0.1"
    server_port, chromium_port, vlc_port = "5000", "9222", "8080"
    vm_platform = "Linux"
    current_use_proxy = False

    def __init__(self, cache_dir: str) -> None:
        self.cache_dir = cache_dir
        self.controller: Any = PythonController(self.vm_ip, self.server_port)
        # The runner repeats what may be repeated.
        self.controller.retry_times, self.controller.retry_interval = 1, 0
