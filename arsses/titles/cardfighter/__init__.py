"""Cardfighter: counter a fighter to stun it, then flip its card to seal it."""
