"""The console: the page from which a host runs the evening."""
