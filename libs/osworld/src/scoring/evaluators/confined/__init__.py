"""Runs OSWorld's evaluators, in a process that can reach nothing but its runner."""
