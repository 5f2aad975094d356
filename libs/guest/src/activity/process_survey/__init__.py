"""Runs in a guest. Lists the processes that were started since some moment and may have more to do.

It only looks, needs only the standard library, and writes no file.
"""
