"""Simulated rooms, paper, people and cameras, behind the same seams as the real ones."""
