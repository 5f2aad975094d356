"""Covers the screen, and writes each pointer and key event that it gets to /tmp/events."""

import tkinter


def record(line: str) -> None:
    with open("/tmp/events", "a") as events:
        print(line, file=events)


window = tkinter.Tk()
window.title("Event recorder")
window.attributes("-fullscreen", True)
window.bind("<ButtonPress>", lambda event: record(f"down {event.num} {event.x_root},{event.y_root}"))
window.bind("<ButtonRelease>", lambda event: record(f"up {event.num} {event.x_root},{event.y_root}"))
window.bind("<KeyPress>", lambda event: record(f"+{event.keysym}"))
window.bind("<KeyRelease>", lambda event: record(f"-{event.keysym}"))
window.mainloop()
