"""Wands: from a controller's motion sensors, a bare hand or a pointer. Their world has z up."""
