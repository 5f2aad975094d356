"""Every route that the server answers."""

from . import commands, files
from .messages import HttpError, Reply, Request, Route, json_reply, text_reply
from .relay import relay
from .server import Routes
from .settler import Settler

OWN_ROUTES = ["/mishap/python", "/mishap/probe", "/mishap/relay", "/mishap/settle"]
SCREEN_ROUTES = [
    ("POST", "/mishap/python"),
    ("GET", "/screenshot"),
    ("POST", "/screen_size"),
    ("GET", "/accessibility"),
    ("GET", "/terminal"),
    ("POST", "/setup/open_file"),
    ("POST", "/setup/activate_window"),
    ("POST", "/setup/close_window"),
    ("POST", "/window_size"),
    ("GET", "/cursor_position"),
]


def build_routes(headless: bool) -> Routes:
    if headless:
        settler = Settler(None)
        of_screen: dict[str, Route] = {path: refuse_for_want_of_screen for _, path in SCREEN_ROUTES}
    else:
        from .screen_activity import ScreenActivity
        from .screen_routes import screen_routes

        settler = Settler(ScreenActivity())
        of_screen = screen_routes(settler)
    return {
        **{(method, path): of_screen[path] for method, path in SCREEN_ROUTES},
        ("GET", "/mishap"): lambda _: json_reply({"routes": OWN_ROUTES, "headless": headless}),
        # A command that only looks. Settling does not count it as an action.
        ("POST", "/mishap/probe"): commands.probe,
        ("POST", "/mishap/relay"): settler.acting(relay),
        ("POST", "/mishap/settle"): settler.settle,
        ("GET", "/platform"): lambda _: text_reply("Linux"),
        ("POST", "/execute"): settler.acting(commands.execute),
        ("POST", "/setup/execute"): settler.acting(commands.execute),
        ("POST", "/setup/launch"): settler.acting(commands.launch),
        ("POST", "/setup/upload"): files.upload,
        ("POST", "/file"): files.download,
        ("POST", "/list_directory"): files.list_directory,
        ("POST", "/desktop_path"): files.desktop_path,
        ("POST", "/wallpaper"): files.wallpaper,
        ("POST", "/setup/change_wallpaper"): files.change_wallpaper,
    }


def refuse_for_want_of_screen(_request: Request) -> Reply:
    raise HttpError(409, "This desktop has no screen: it was started without an X server")
