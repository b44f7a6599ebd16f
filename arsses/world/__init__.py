"""Fuses sightings and samples into players, wands, gestures and cards."""
