"""Loads OSWorld's evaluators without the dependencies that are not installed, and without the web."""

import importlib
import mimetypes
import sys
from collections.abc import Callable
from types import ModuleType
from typing import NoReturn

# Imported with the rest, but used by no metric or getter that the catalogue offers.
LEFT_OUT = ("acoustid", "borb", "borb.pdf", "easyocr", "pydrive", "pydrive.auth", "pydrive.drive")


class LeftOut(ModuleType):
    def __getattr__(self, name: str) -> Callable[..., NoReturn]:
        if name.startswith("__"):
            raise AttributeError(name)

        def refuse(*_arguments: object, **_options: object) -> NoReturn:
            raise ImportError(f"{self.__name__} is not installed")

        return refuse


def load_evaluators() -> tuple[ModuleType, ModuleType]:
    """Their metrics and their getters."""
    sys.modules.update({name: LeftOut(name) for name in LEFT_OUT})
    # The machine's own lists may not be read.
    mimetypes.knownfiles.clear()
    import tldextract

    tldextract.extract = tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None)
    metrics, getters = (f"desktop_env.evaluators.{part}" for part in ("metrics", "getters"))
    return importlib.import_module(metrics), importlib.import_module(getters)
