"""What settling needs to know of the screen."""

from Xlib.display import Display
from Xlib.ext.damage import DamageReportNonEmpty

from .x_server import dialog_is_active, list_windows


class ScreenActivity:
    def __init__(self) -> None:
        self._display = Display()
        self._display.damage_query_version()
        self._damage = self._display.screen().root.damage_create(DamageReportNonEmpty)

    def has_changed(self) -> bool:
        """Since this was last asked."""
        events = [self._display.next_event() for _ in range(self._display.pending_events())]
        if events:
            self._display.damage_subtract(self._damage)
            self._display.flush()
        return bool(events)

    def shows_dialog(self) -> bool:
        return dialog_is_active()

    def window_owners(self) -> set[int | None]:
        return {window.process_id for window in list_windows()}
