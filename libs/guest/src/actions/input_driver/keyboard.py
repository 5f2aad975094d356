import time
from collections.abc import Iterator
from typing import Any

from Xlib import X
from Xlib.ext.xtest import fake_input

from .focused_app import wait_for_focused_app, wait_for_focused_dialog
from .keysyms import KEY_NAMES, UNICODE_KEYSYMS, keysym_of

KEYS_PER_BURST = 256


class Keyboard:
    """Finds a key for any keysym, and lends spare keys to those that the layout lacks."""

    def __init__(self, display: Any) -> None:
        self._display = display
        self._keys: dict[int, tuple[int, bool]] = {}
        self._spare: list[int] = []
        self._pressed: set[int] = set()
        first, last = display.display.info.min_keycode, display.display.info.max_keycode
        for keycode, keysyms in enumerate(display.get_keyboard_mapping(first, last - first + 1), first):
            # Toolkits take the lowest keycode for "no key".
            if keycode > first and (not any(keysyms) or keysyms[0] in UNICODE_KEYSYMS):
                self._spare.append(keycode)
            self._keys.setdefault(keysyms[0], (keycode, False))
            self._keys.setdefault(keysyms[1], (keycode, True))

    def set(self, keysym: int, down: bool) -> None:
        if down and keysym == KEY_NAMES["enter"] and self._pressed and keysym not in self._pressed:
            wait_for_focused_dialog(self._display)
        self._pressed.add(keysym)
        if keysym not in self._keys:
            self._provide([keysym])
        keycode, shifted = self._keys[keysym]
        keycodes = [self._keys[KEY_NAMES["shift"]][0], keycode] if shifted else [keycode]
        for code in keycodes if down else reversed(keycodes):
            fake_input(self._display, X.KeyPress if down else X.KeyRelease, code)

    def type(self, text: str, interval: float = 0) -> None:
        keysyms = [keysym_of(character) for character in text.replace("\r\n", "\n")]
        locked = self._display.screen().root.query_pointer().mask & X.LockMask
        toggle_caps_lock = [KEY_NAMES["capslock"]] if locked else []
        for burst in self._bursts(toggle_caps_lock + keysyms + toggle_caps_lock):
            self._provide(burst)
            for keysym in burst:
                self.set(keysym, True)
                self.set(keysym, False)
                if interval:
                    self._display.sync()
                    time.sleep(interval)
            self._display.sync()

    def _needs_spare(self, keysym: int) -> bool:
        return keysym not in self._keys or self._keys[keysym][0] in self._spare

    def _bursts(self, keysyms: list[int]) -> Iterator[list[int]]:
        """Runs that the spare keys suffice for."""
        burst: list[int] = []
        for keysym in keysyms:
            full = len(burst) == KEYS_PER_BURST
            if self._needs_spare(keysym):
                full |= len(set(filter(self._needs_spare, [*burst, keysym]))) > len(self._spare)
            if full:
                yield burst
                burst = []
            burst.append(keysym)
        yield burst

    def _provide(self, keysyms: list[int]) -> None:
        missing = set(keysyms) - self._keys.keys()
        if not missing:
            return
        needed = {self._keys[keysym][0] for keysym in keysyms if keysym not in missing}
        free = [keycode for keycode in self._spare if keycode not in needed]
        if len(free) < len(missing):
            raise ValueError("The keyboard layout has no spare key left")
        # An app looks a key up when it reads the event, so keys keep their meaning until it has.
        wait_for_focused_app(self._display)
        for keysym, keycode in zip(missing, free, strict=False):
            self._keys = {known: key for known, key in self._keys.items() if key[0] != keycode}
            self._keys[keysym] = (keycode, False)
            self._display.change_keyboard_mapping(keycode, [(keysym, keysym)])
