"""The hub's web server: phones join an evening, send frames and motion, and are sent what to draw."""
