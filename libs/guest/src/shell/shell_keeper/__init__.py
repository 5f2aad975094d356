"""Keeps an agent's bash from one command to the next. It needs only the standard library, and no file."""
