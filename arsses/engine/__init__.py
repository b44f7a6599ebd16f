"""Runs any title: the fixed tick, phases, menus, pause, bots, snapshots and the journal."""
