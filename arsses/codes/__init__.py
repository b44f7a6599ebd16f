"""QR payloads and patterns."""
