"""Frames to sightings and camera poses."""
