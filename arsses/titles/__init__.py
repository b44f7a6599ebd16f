"""The games. Each is rules and content on top of the engine, found through `registry`."""
