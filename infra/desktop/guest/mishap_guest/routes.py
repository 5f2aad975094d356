"""Every route that the server answers."""

from . import commands, files, windows
from .accessibility import accessibility, terminal
from .messages import Reply, Request, Route, json_reply, text_reply
from .relay import relay
from .screen import Screen
from .server import Routes
from .settler import Settler
from .warm_python import WarmPython


def build_routes() -> Routes:
    screen, settler, python = Screen(), Settler(), WarmPython()

    def acting(route: Route) -> Route:
        def act(request: Request) -> Reply:
            settler.note_action()
            return route(request)

        return act

    fast: Routes = {
        ("POST", "/mishap/python"): acting(python.run),
        # A command that only looks. Settling does not count it as an action.
        ("POST", "/mishap/probe"): commands.probe,
        ("POST", "/mishap/relay"): acting(relay),
        ("POST", "/mishap/settle"): settler.settle,
    }
    return {
        **fast,
        ("GET", "/mishap"): lambda _: json_reply({"routes": [path for _, path in fast]}),
        ("GET", "/platform"): lambda _: text_reply("Linux"),
        ("GET", "/screenshot"): screen.screenshot,
        ("POST", "/screen_size"): screen.size,
        ("GET", "/accessibility"): accessibility,
        ("GET", "/terminal"): terminal,
        ("POST", "/execute"): acting(commands.execute),
        ("POST", "/setup/execute"): acting(commands.execute),
        ("POST", "/setup/launch"): acting(commands.launch),
        ("POST", "/setup/upload"): files.upload,
        ("POST", "/file"): files.download,
        ("POST", "/list_directory"): files.list_directory,
        ("POST", "/desktop_path"): files.desktop_path,
        ("POST", "/wallpaper"): files.wallpaper,
        ("POST", "/setup/change_wallpaper"): files.change_wallpaper,
        ("POST", "/setup/open_file"): acting(windows.open_file),
        ("POST", "/setup/activate_window"): windows.activate_window,
        ("POST", "/setup/close_window"): windows.close_window,
        ("POST", "/window_size"): windows.window_size,
        ("GET", "/cursor_position"): windows.cursor_position,
    }
