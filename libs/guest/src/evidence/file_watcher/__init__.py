"""Runs in a guest. Keeps a manifest of its files in memory, and says what differs from last time.

It becomes root once and then stays, so it still sees everything after an agent has changed the password or
broken sudo, and it writes no file that could show up as a change.
"""
