"""Plays input on a guest's X display. It is sent as source, and needs only what pyautogui needs."""
