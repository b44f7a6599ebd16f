"""Simulated Joy-Cons that speak the wire protocol. They share no parsing with the driver, so errors cannot cancel."""
