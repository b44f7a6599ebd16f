"""Wiring: sources, trackers, matches and outputs, joined into things that people run."""
